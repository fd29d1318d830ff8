from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from classroom.people import access, password_links, taken_emails
from classroom.people.actions.sign_ins import end_sign_ins
from classroom.people.models import District, Role, School, User
from classroom.people.names import tidy
from classroom.people.signals import reclaimed, shut_out

DETAILS = ("given_name", "family_name", "email", "role", "school")


def create_staff(
    district: District,
    school: School | None,
    *,
    role: Role,
    given_name: str,
    family_name: str,
    email: str,
    password: str | None = None,
    by: User | None = None,
) -> User:
    """Without a password they need a link. An administrator without a school has them all."""
    user = User(
        role=role,
        district=district,
        school=school,
        given_name=tidy(given_name),
        family_name=tidy(family_name),
        email=email.lower(),
        password=make_password(password),
    )
    _save(user, by)
    return user


def lock_staff(district_id: int) -> None:
    """Make changes to a district's staff take turns, until the transaction ends."""
    District.objects.select_for_update(no_key=True).get(pk=district_id)


@contextmanager
def acting_on(person: User, *, by: User) -> Iterator[User]:
    """A transaction in which `by`, who is yielded afresh, still has the right to manage `person`.

    So of two administrators who demote or deactivate each other at once, one remains.
    """
    with transaction.atomic():
        lock_staff(person.district_id)
        actor = User.objects.filter(pk=by.pk, role=Role.ADMINISTRATOR, is_active=True).first()
        if actor is None or not access.staff_wholly_under(actor).filter(pk=person.pk).exists():
            raise ValidationError(_("You can’t change this account."))
        person.refresh_from_db(from_queryset=User.objects.select_for_update(no_key=True))
        yield actor


def change(
    person: User,
    *,
    by: User,
    given_name: str,
    family_name: str,
    email: str,
    role: str,
    school: School | None,
    proven_password: str = "",
) -> bool:
    """True if they now need a new password link: what they had was for the account as it was.

    Whoever has the email can get the account, so changing one's own takes `proven_password`.
    """
    with acting_on(person, by=by) as actor:
        is_moving = (role, school) != (person.role, person.school)
        if is_moving and actor == person:
            raise ValidationError(_("Only another administrator can change your role or school."))
        within_reach = (
            access.schools_for(actor).contains(school) if school else actor.administers_district
        )
        if not within_reach:
            raise ValidationError(_("You can’t change this account."))
        has_new_email = email.lower() != (person.email or "").lower()
        if has_new_email and actor == person and not proven_password:
            raise ValidationError(_("You can’t change this account."))
        lost_a_link = (is_moving or has_new_email) and password_links.withdraw_all(person)
        person.given_name, person.family_name = tidy(given_name), tidy(family_name)
        person.email, person.role, person.school = email.lower() or None, role, school
        _save(person, actor, DETAILS)
        if not has_new_email:
            return lost_a_link
        if actor == person:
            change_password(person, proven_password)  # its new salt ends their other sign-ins
            reclaimed.send(None, user=person)
            return False
        reclaim(person)
        # Nobody has come in with this email, so they are to be invited like any newcomer.
        User.objects.filter(pk=person.pk).update(last_login=None)
        return person.is_active


def change_password(user: User, password: str) -> None:
    user.set_password(password)
    user.save(update_fields=["password"])
    password_links.withdraw_all(user)


@transaction.atomic
def deactivate(user: User) -> None:
    user.is_active = False
    user.save(update_fields=["is_active"])
    _end_every_way_in(user)


@transaction.atomic
def reactivate(user: User) -> bool:
    """True if they were inactive. Of their ways in, only a linked school account comes back."""
    if was_inactive := User.objects.filter(pk=user.pk, is_active=False).update(is_active=True):
        _end_every_way_in(user)
    user.is_active = True
    return bool(was_inactive)


@transaction.atomic
def reactivate_by_hand(user: User) -> None:
    """Unlike a roster's, this may be a remedy for a stranger in the account."""
    if reactivate(user):
        reclaimed.send(None, user=user)


@transaction.atomic
def reclaim(user: User) -> None:
    """Put out whoever is in the account, and leave them no way back."""
    _end_every_way_in(user)
    reclaimed.send(None, user=user)


def _end_every_way_in(user: User) -> None:
    password_links.withdraw_all(user)
    user.known_devices.all().delete()
    end_sign_ins(user)
    shut_out.send(None, user=user)


def _save(user: User, by: User | None, fields: tuple[str, ...] | None = None) -> None:
    try:
        with transaction.atomic():
            user.save(update_fields=fields)
    except IntegrityError:
        if not User.objects.filter(email__iexact=user.email or "").exclude(pk=user.pk).exists():
            raise
        raise ValidationError({"email": taken_emails.refusal(user.email or "", by)}) from None

"""A teacher sharing their class with someone who has no account yet."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from classroom.people import access, password_links, staff_list, taken_emails
from classroom.people.actions import classes, staff
from classroom.people.mail import outbox
from classroom.people.models import Role, SchoolClass, User

MOST_UNANSWERED = 10


@transaction.atomic
def invite(
    school_class: SchoolClass, *, by: User, given_name: str, family_name: str, email: str
) -> tuple[User, bool]:
    """The teacher, and whether they are being emailed.

    Only ever by email. A teacher who saw the link could hold an account under someone else's
    address, and would get whatever classes a roster or an administrator later gave it.
    """
    staff.lock_staff(school_class.school.district_id)
    person = User.objects.filter(email__iexact=email).first()
    if person is None:
        person = staff.create_staff(
            school_class.school.district,
            school_class.school,
            role=Role.TEACHER,
            given_name=given_name,
            family_name=family_name,
            email=email,
        )
    elif not (
        access.teachers_to_add(by, school_class).contains(person)
        or access.teachers_of(school_class).contains(person)
    ):
        refusal = _("This email can’t be invited from here. Ask an administrator.")
        raise ValidationError({"email": taken_emails.naming_holder(email, by) or refusal})
    classes.add_teacher(school_class, person)
    return person, _send_invitation(person, by=by)


def _send_invitation(person: User, *, by: User) -> bool:
    """Unless they can sign in already, or have been invited. True if an email is on its way."""
    them = User.objects.filter(password_links.may_have_a_link(), pk=person.pk)
    if not outbox.is_available() or not staff_list.newcomers(them).exists():
        return False
    if them.filter(password_mail__due_at__isnull=False).exists():
        return True
    if password_links.live().filter(user=person).exists():
        return False
    unanswered = staff_list.newcomers(User.objects.filter(password_mail__asked_by=by))
    if not by.is_administrator and unanswered.exclude(pk=person.pk).count() >= MOST_UNANSWERED:
        raise ValidationError(
            _("Too many of your invitations are still unanswered. Ask an administrator.")
        )
    outbox.send_links(them, asked_by=by)
    return True

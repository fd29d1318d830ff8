from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.people import throttle, tokens
from classroom.people.actions.sign_ins import end_sign_ins
from classroom.people.models import District, PasswordLink, Role, School, User
from classroom.people.names import tidy

LINK_LASTS = timedelta(days=7)


def create_staff(
    district: District,
    school: School | None,
    *,
    role: Role,
    given_name: str,
    family_name: str,
    email: str,
    password: str | None = None,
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
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:
        if not User.objects.filter(email__iexact=email).exists():
            raise
        raise ValidationError({"email": _("Someone already signs in with this email.")}) from None
    return user


def issue_password_link(user: User) -> str:
    """The path of a new link. Any earlier link stops working; the password doesn't, yet."""
    token = tokens.new_token()
    PasswordLink.objects.update_or_create(
        user=user,
        defaults={"token_digest": tokens.digest(token), "expires_at": timezone.now() + LINK_LASTS},
    )
    return reverse("people:choose_password", args=[token])


def _live_link(token: str) -> QuerySet[PasswordLink]:
    return PasswordLink.objects.filter(
        token_digest=tokens.digest(token), expires_at__gt=timezone.now()
    )


def holder_of_link(token: str) -> User | None:
    return User.objects.filter(password_links__in=_live_link(token), is_active=True).first()


def use_password_link(token: str, password: str) -> User | None:
    """Set the password, or return None if the link no longer works."""
    hashed = make_password(password)  # slow, so not while the database is locked
    with transaction.atomic():
        user = holder_of_link(token)
        # Of two simultaneous uses, only one deletes the row.
        if user is None or not _live_link(token).delete()[0]:
            return None
        user.password = hashed
        user.save(update_fields=["password"])
        throttle.unlock(user)
    return user


def change_password(user: User, password: str) -> None:
    user.set_password(password)
    user.save(update_fields=["password"])
    PasswordLink.objects.filter(user=user).delete()


@transaction.atomic
def deactivate(user: User) -> None:
    user.is_active = False
    user.save(update_fields=["is_active"])
    PasswordLink.objects.filter(user=user).delete()
    end_sign_ins(user)


def reactivate(user: User) -> None:
    user.is_active = True
    user.save(update_fields=["is_active"])

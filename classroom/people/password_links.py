"""One-time links with which staff choose a password. A child never has one."""

from collections.abc import Iterable
from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from classroom.people import throttle, tokens
from classroom.people.models import PasswordLink, PasswordMail, Role, User

LINK_LASTS = timedelta(days=7)
FORGOTTEN_LINK_LASTS = timedelta(hours=2)


def may_have_a_link() -> Q:
    return Q(is_active=True, email__gt="") & ~Q(role=Role.STUDENT)


def lock_holder(user_id: int) -> User | None:
    """Holds off changes to the account until the transaction ends."""
    return User.objects.select_for_update(no_key=True).filter(may_have_a_link(), pk=user_id).first()


def path_of(token: str) -> str:
    return reverse("people:choose_password", args=[token])


@transaction.atomic
def issue(user: User) -> str:
    """The path of a link to hand over. Earlier links stop working; the password doesn't, yet."""
    if (holder := lock_holder(user.pk)) is None:
        raise ValueError("Only active staff who have an email can have a password link.")
    withdraw_all(holder)
    return path_of(add_token(holder, LINK_LASTS))


def add_token(user: User, lasts: timedelta) -> str:
    """Beside any earlier link, so that a stranger's "forgot password" can't spoil an invitation."""
    return add_tokens([user], lasts)[user]


def add_tokens(people: Iterable[User], lasts: timedelta) -> dict[User, str]:
    made, expires_at = {user: tokens.new_token() for user in people}, timezone.now() + lasts
    PasswordLink.objects.bulk_create(
        PasswordLink(
            user=user,
            email=user.email or "",
            token_digest=tokens.digest(token),
            expires_at=expires_at,
        )
        for user, token in made.items()
    )
    return made


def withdraw_token(token: str) -> None:
    PasswordLink.objects.filter(token_digest=tokens.digest(token)).delete()


def withdraw_all(user: User) -> bool:
    """Including one that is waiting to be emailed. False if there was none."""
    had_one = live().filter(user=user).exists() or (
        PasswordMail.objects.filter(user=user, sent_at=None).exists()
    )
    PasswordLink.objects.filter(user=user).delete()
    PasswordMail.objects.filter(user=user).delete()
    return had_one


def live() -> QuerySet[PasswordLink]:
    return PasswordLink.objects.filter(expires_at__gt=timezone.now(), email=F("user__email"))


def holder_of(token: str) -> User | None:
    links = live().filter(token_digest=tokens.digest(token))
    return User.objects.filter(may_have_a_link(), password_links__in=links).first()


def use(token: str, password: str) -> User | None:
    """Set the password, or return None if the link no longer works."""
    hashed = make_password(password)  # slow, so not while the database is locked
    with transaction.atomic():
        holder = holder_of(token)
        # Of two simultaneous uses, the second waits for the lock and then finds no link.
        user = holder and lock_holder(holder.pk) and holder_of(token)
        if user is None:
            return None
        withdraw_all(user)
        user.password = hashed
        user.save(update_fields=["password"])
        throttle.unlock(user)
    return user


def forget_old_links() -> None:
    PasswordLink.objects.filter(expires_at__lte=timezone.now()).delete()

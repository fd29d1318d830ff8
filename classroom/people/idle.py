"""Devices are shared, so a child who has done nothing for a while is signed out."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from django.contrib.sessions.backends.base import SessionBase, UpdateError
from django.utils import timezone

from classroom.people.company import company_in
from classroom.people.models import User
from classroom.people.sessions import SessionStore

IDLE_SECONDS = 15 * 60
# Recording every move would double the writes that a game makes.
RECORD_EVERY_SECONDS = 20
LAST_ACTIVE = "last_active"

AnyView = TypeVar("AnyView", bound=Callable[..., object])


@dataclass(frozen=True)
class Presence:
    user: User
    seconds_left: float
    company: list[User]  # the user, then any friends at the same device


def topic(user_id: int) -> str:
    """Published when any of this person's sign-ins may have ended, or their company changed."""
    return f"user:{user_id}"


def passive(view: AnyView) -> AnyView:
    """Marks a view that pages call by themselves, so that calling it is not activity."""
    view.__dict__["is_passive"] = True
    return view


def is_passive(view: Callable[..., object]) -> bool:
    return getattr(view, "is_passive", False)


def seconds_left(session: SessionBase) -> float:
    now = timezone.now().timestamp()
    return IDLE_SECONDS - (now - float(session.get(LAST_ACTIVE, now)))


def note_activity(session: SessionBase) -> None:
    if LAST_ACTIVE not in session or seconds_left(session) <= IDLE_SECONDS - RECORD_EVERY_SECONDS:
        session[LAST_ACTIVE] = timezone.now().timestamp()


def resume(session_key: str, *, active: bool) -> Presence | None:
    """Who is still signed in under this key, for a socket, which no middleware looks after."""
    session = SessionStore(session_key)
    # Not auth.get_user: that may change the session's key, and a socket can't send a new cookie.
    company = company_in(session)
    if not company or seconds_left(session) <= 0:
        return None
    if active:
        note_activity(session)
    if session.modified:
        try:
            session.save()
        except UpdateError:  # signed out since it was loaded; saving never inserts
            return None
    return Presence(company[0], seconds_left(session), company)

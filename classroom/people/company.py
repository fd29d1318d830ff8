"""Children who share one device. The first signs in as usual, and friends join that sign-in.

The session keeps its key throughout, since open sockets can't be given a new one.
"""

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.base import SessionBase
from django.utils.crypto import constant_time_compare

from classroom.people.models import Role, User

FRIENDS = "friends"
MOST_AT_A_DEVICE = 4


def company_of(student: User, session: SessionBase) -> list[User]:
    """Everyone signed in at the device, in the order that they came."""
    friends = _still_signed_in(session.get(FRIENDS, {}))
    return [student, *(friend for friend in friends if friend != student)]


def company_in(session: SessionBase) -> list[User]:
    """The same from the session alone. The first child's sign-in may have ended, like any other."""
    return _still_signed_in(_sign_ins(session))


def ids_in(session: SessionBase) -> list[int]:
    """Whoever the session names, whether or not their sign-in still stands."""
    return [int(user_id) for user_id in _sign_ins(session)]


def add_friend(session: SessionBase, friend: User) -> None:
    session[FRIENDS] = session.get(FRIENDS, {}) | {str(friend.pk): friend.get_session_auth_hash()}


def keep_only(session: SessionBase, company: list[User]) -> None:
    """The first of them becomes the session's user."""
    first, *friends = company
    session[SESSION_KEY] = str(first.pk)
    session[HASH_SESSION_KEY] = first.get_session_auth_hash()
    session.pop(FRIENDS, None)
    for friend in friends:
        add_friend(session, friend)


def holds(student: User, auth_hash: str) -> bool:
    """Whether a sign-in made with this hash still stands. A picture reset ends it."""
    accepted = [student.get_session_auth_hash(), *student.get_session_auth_fallback_hash()]
    return any(constant_time_compare(auth_hash, each) for each in accepted)


def _sign_ins(session: SessionBase) -> dict[str, str]:
    if SESSION_KEY not in session:
        return {}
    return {session[SESSION_KEY]: session.get(HASH_SESSION_KEY, ""), **session.get(FRIENDS, {})}


def _still_signed_in(sign_ins: dict[str, str]) -> list[User]:
    ids = [int(student_id) for student_id in sign_ins]
    students = User.objects.filter(role=Role.STUDENT, is_active=True).in_bulk(ids)
    return [
        student
        for student_id, auth_hash in sign_ins.items()
        if (student := students.get(int(student_id))) and holds(student, auth_hash)
    ]

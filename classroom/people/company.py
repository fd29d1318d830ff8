"""Children who share one device. The first signs in as usual, and friends join that sign-in."""

from django.contrib.sessions.backends.base import SessionBase
from django.utils.crypto import constant_time_compare

from classroom.people.models import Role, User

FRIENDS = "friends"
MOST_AT_A_DEVICE = 4


def company_of(student: User, session: SessionBase) -> list[User]:
    """Everyone signed in at the device, in the order that they came."""
    held: dict[str, str] = session.get(FRIENDS, {})
    if not held:
        return [student]
    friends = User.objects.filter(role=Role.STUDENT, is_active=True).in_bulk(map(int, held))
    return [student] + [
        friend
        for friend_id, auth_hash in held.items()
        if (friend := friends.get(int(friend_id))) and holds(friend, auth_hash)
    ]


def add_friend(session: SessionBase, friend: User) -> None:
    session[FRIENDS] = session.get(FRIENDS, {}) | {str(friend.pk): friend.get_session_auth_hash()}


def holds(student: User, auth_hash: str) -> bool:
    """Whether a sign-in made with this hash still stands. A picture reset ends it."""
    accepted = [student.get_session_auth_hash(), *student.get_session_auth_fallback_hash()]
    return any(constant_time_compare(auth_hash, each) for each in accepted)

"""Children joining and leaving a device that others are signed in on."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.contrib.sessions.backends.base import SessionBase, UpdateError
from django.http import HttpRequest

from classroom import broadcast
from classroom.people import company, idle, languages
from classroom.people.actions.sign_ins import know_device, note_leaving, sign_out
from classroom.people.devices import Device
from classroom.people.models import User
from classroom.people.sessions import SessionStore


def join(request: HttpRequest, friend: User, device: Device) -> None:
    """Does nothing if the device has filled up meanwhile."""
    with _changing(request.session) as here:
        if here and friend not in here and len(here) < company.MOST_AT_A_DEVICE:
            here.append(friend)
    know_device(friend, device)


def leave(request: HttpRequest, student_id: int) -> list[User]:
    """Returns those who stay. The last to leave signs the device out."""
    with _changing(request.session) as here:
        here[:] = [student for student in here if student.pk != student_id]
    if not here:
        sign_out(request)
    return here


def drop_ended_sign_ins(session: SessionBase) -> None:
    """Call before `request.user` is read: Django signs everyone out if the first child is."""
    if company.FRIENDS in session and len(company.company_in(session)) < len(
        company.ids_in(session)
    ):
        with _changing(session):
            pass


@contextmanager
def _changing(session: SessionBase) -> Iterator[list[User]]:
    """Yields the company to be edited. Sockets hear of a change once it is committed."""
    assert isinstance(session, SessionStore)
    with ExitStack() as stack:
        try:
            stack.enter_context(session.locked())
        except UpdateError:  # signed out in another tab
            session.flush()
        before, here = company.ids_in(session), company.company_in(session)
        yield here
        after = [student.pk for student in here]
        if not here or after == before:
            return
        company.keep_only(session, here)
        if len(here) == 1:
            session.pop(languages.SHARED, None)
    note_leaving(set(before) - set(after), session)
    for student_id in dict.fromkeys(before + after):
        broadcast.publish(idle.topic(student_id))

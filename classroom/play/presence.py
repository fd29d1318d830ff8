"""Children leaving their seats, and coming back to them.

`session_key` is that of a device's sign-in. Only the one that a child last played from can give up
their seat, or a forgotten tablet would take it from under them.
"""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from django.db.models import QuerySet

from classroom import broadcast
from classroom.people import tokens
from classroom.people.models import User
from classroom.play import flow, referee, sharing
from classroom.play.models import Arrival, table_topic
from games.engine import Refused


def come_back(company: Sequence[User], table_id: int, session_key: str, now: datetime) -> None:
    here = _at_device(company, table_id)
    here.update(has_left=False, sign_in=tokens.digest(session_key))
    _tell_referee(table_id, now, back={arrival.seat_number for arrival in here})


def take_over(company: Sequence[User], table_id: int, session_key: str, now: datetime) -> None:
    """Play on in place of a partner who went without signing out."""
    seats = {arrival.seat_number for arrival in _at_device(company, table_id)}
    Arrival.objects.filter(table=table_id, seat_number__in=seats).update(has_left=True)
    come_back(company, table_id, session_key, now)


def note_playing(company: Sequence[User], table_id: int, session_key: str) -> None:
    sign_in = tokens.digest(session_key)
    _at_device(company, table_id).exclude(sign_in=sign_in).update(sign_in=sign_in)


def leave(students: Sequence[User], session_key: str, now: datetime) -> None:
    """Have every table that these children are at go on without them."""
    leaving = Arrival.objects.filter(
        student__in=students,
        sign_in__in=["", tokens.digest(session_key)],
        has_left=False,
        table__finished_at=None,
    )
    table_ids = set(leaving.values_list("table", flat=True))
    leaving.update(has_left=True)
    for table_id in table_ids:
        _tell_referee(table_id, now, back=set())


def _at_device(company: Sequence[User], table_id: int) -> QuerySet[Arrival]:
    arrivals = Arrival.objects.filter(table=table_id)
    here = sharing.at_device([student.pk for student in company], arrivals)
    return arrivals.filter(pk__in=[arrival.pk for arrival in here])


def _tell_referee(table_id: int, now: datetime, *, back: set[int]) -> None:
    """The last child's seat is kept when they leave, so it goes once another child returns."""
    if round_ := flow.latest_round(table_id):
        deserted = sharing.deserted_seats(Arrival.objects.filter(table=table_id))
        for kind, seats in (("back", back), ("away", deserted)):
            for seat in seats:
                with suppress(Refused):  # the round is over, or already has it so
                    referee.direct(round_.pk, kind, now, seat=seat)
    broadcast.publish(table_topic(table_id))

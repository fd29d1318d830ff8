"""Children leaving their seats, and coming back to them.

`session_key` is that of a device's sign-in. Only the one that a child last played from can give up
their seat, or a forgotten tablet would take it from under them.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime

from django.db.models import QuerySet

from classroom import broadcast
from classroom.people import tokens
from classroom.people.models import User
from classroom.play import flow, referee, sharing, timing
from classroom.play.attendance import is_here
from classroom.play.models import Arrival, table_topic
from games.engine import Refused


def come_back(company: Sequence[User], assignment_id: int, session_key: str, now: datetime) -> None:
    here = _at_device(company, assignment_id)
    table_id = here.exclude(seat_number=None).values_list("table", flat=True).first()
    if table_id and not any(is_here(one, now) for one in Arrival.objects.filter(table=table_id)):
        referee.discount_absence(table_id, now)
    here.update(has_left=False, sign_in=tokens.digest(session_key), seen_at=now)
    if table_id:
        tell_referee(table_id, now, back=sharing.attended_seats(here))


def take_over(company: Sequence[User], assignment_id: int, session_key: str, now: datetime) -> None:
    """Play on in place of a partner who went without signing out."""
    here = _at_device(company, assignment_id)
    sharers = Arrival.objects.filter(assignment=assignment_id, party__in=here.values("party"))
    sharers.exclude(pk__in=here).update(has_left=True)
    come_back(company, assignment_id, session_key, now)


def note_playing(company: Sequence[User], assignment_id: int, session_key: str) -> None:
    sign_in = tokens.digest(session_key)
    _at_device(company, assignment_id).exclude(sign_in=sign_in).update(sign_in=sign_in)


def leave(
    students: Sequence[User], session_key: str, now: datetime, *, table_id: int | None = None
) -> None:
    """Have that table, or else every one that these children are at, go on without them."""
    leaving = Arrival.objects.filter(
        student__in=students,
        sign_in__in=["", tokens.digest(session_key)],
        has_left=False,
        table__finished_at=None,
    )
    if table_id is not None:
        leaving = leaving.seated().filter(table=table_id)
    table_ids = set(leaving.seated().values_list("table", flat=True))
    leaving.update(has_left=True)
    for each in table_ids:
        tell_referee(each, now)


def tell_referee(table_id: int, now: datetime, *, back: Iterable[int] = ()) -> None:
    """The last child's seat is kept when they leave, so it goes once another child returns."""
    if round_ := flow.latest_round(table_id):
        attended = sharing.attended_seats(Arrival.objects.filter(table=table_id))
        deserted = timing.present(round_.load()[1]) - attended
        for kind, seats in (("back", back), ("away", deserted)):
            for seat in seats:
                with suppress(Refused):  # the round is over, or already has it so
                    referee.direct(round_.pk, kind, now, seat=seat)
    broadcast.publish(table_topic(table_id))


def _at_device(company: Sequence[User], assignment_id: int) -> QuerySet[Arrival]:
    arrivals = Arrival.objects.filter(assignment=assignment_id, student__in=company)
    here = sharing.at_device([student.pk for student in company], arrivals)
    return arrivals.filter(pk__in=[arrival.pk for arrival in here])

"""What a teacher does to a session in play.

Each control does its work once. Pressed again, or on a stale page, it raises `Declined`.
"""

from collections.abc import Collection
from datetime import datetime

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from classroom import broadcast
from classroom.assignments.models import Assignment
from classroom.play import flow, presence, referee, seating, sharing
from classroom.play.models import Arrival, Round
from games.engine import Refused


class Declined(Exception):
    """Its message tells the teacher why nothing was done."""


@transaction.atomic
def pause(assignment_id: int, now: datetime) -> None:
    assignment = lock_open(assignment_id, now)
    if assignment.paused_at:
        raise Declined(_("The session is already paused."))
    _set_paused(assignment, now, now)


@transaction.atomic
def resume(assignment_id: int, now: datetime) -> None:
    assignment = lock_open(assignment_id, now)
    if not assignment.paused_at:
        raise Declined(_("The session isn’t paused."))
    gathering = assignment.tables.exclude(starts_at=None)
    gathering.update(starts_at=F("starts_at") + (now - assignment.paused_at))
    _set_paused(assignment, None, now)


@transaction.atomic
def set_winding_up(assignment_id: int, winding_up: bool, now: datetime) -> None:
    """Make each table's present round its last, or take that back."""
    assignment = lock_open(assignment_id, now)
    if assignment.winding_up == winding_up:
        raise Declined(
            _("This round is already the last.") if winding_up else _("Tables are playing on.")
        )
    assignment.winding_up = winding_up
    assignment.save(update_fields=["winding_up"])
    if not winding_up:
        _reopen_tables_cut_short(assignment, now)
    for table in assignment.tables.filter(finished_at=None):
        broadcast.publish(table.topic)


@transaction.atomic
def move_on(assignment_id: int, round_id: int, seen: str, now: datetime) -> None:
    """Skip what the table waits for. `seen` is the `referee.mark` that the teacher's page had."""
    assignment = lock_open(assignment_id, now)
    stale = Declined(_("That table has already moved on."))
    table = assignment.tables.filter(rounds=round_id, finished_at=None).first()
    round_ = flow.latest_round(table.pk) if table else None
    if table is None or round_ is None or round_.pk != round_id:
        raise stale
    if round_.ended_at and seen == mark_of(round_):
        flow.go_on(table, round_, now)
        return
    try:
        referee.move_on(round_id, seen, now)
    except Refused:
        raise stale from None


def mark_of(round_: Round) -> str:
    return referee.mark(round_, round_.load()[1], round_.moves.filter(kind="move_on").count())


@transaction.atomic
def mark_away(assignment_id: int, student_ids: Collection[int], now: datetime) -> None:
    """The table goes on without them. With no other child there, it waits for them instead."""
    arrivals = arrivals_of(lock_open(assignment_id, now), student_ids)
    if all(one.has_left for one in arrivals):
        raise Declined(_("They are already marked away."))
    Arrival.objects.filter(pk__in=[one.pk for one in arrivals]).update(has_left=True)
    for table_id in {one.table_id for one in arrivals if one.table_id}:
        presence.tell_referee(table_id, now)


@transaction.atomic
def mark_back(assignment_id: int, student_ids: Collection[int], now: datetime) -> None:
    arrivals = arrivals_of(lock_open(assignment_id, now), student_ids)
    if not any(one.has_left or _seat_is_away(one) for one in arrivals):
        raise Declined(_("They aren’t marked away."))
    returning = Arrival.objects.filter(pk__in=[one.pk for one in arrivals])
    returning.update(has_left=False)
    for table_id in {one.table_id for one in arrivals if one.table_id}:
        back = sharing.attended_seats(returning.filter(table=table_id))
        presence.tell_referee(table_id, now, back=back)


def lock_open(assignment_id: int, now: datetime) -> Assignment:
    assignment = seating.lock(assignment_id)
    if now < assignment.opens_at and not assignment.ended_at:
        raise Declined(_("The session hasn’t opened yet."))
    if not assignment.is_open(now):
        raise Declined(_("This session has ended."))
    return assignment


def arrivals_of(assignment: Assignment, student_ids: Collection[int]) -> list[Arrival]:
    arrivals = list(assignment.arrivals.filter(student__in=student_ids).order_by("pk"))
    if not arrivals or len(arrivals) < len(set(student_ids)):
        raise Declined(_("That child hasn’t come to this session."))
    return arrivals


def _reopen_tables_cut_short(assignment: Assignment, now: datetime) -> None:
    """A table that is between rounds finishes as soon as the call is made."""
    still_seated = assignment.arrivals.seated().values("table")
    for table in assignment.tables.filter(pk__in=still_seated).exclude(finished_at=None):
        round_ = flow.latest_round(table.pk)
        if round_ and round_.number < assignment.rounds:
            table.finished_at = None
            table.save(update_fields=["finished_at"])
            referee.set_paused(round_.pk, assignment.paused_at is not None, now)


def _set_paused(assignment: Assignment, paused_at: datetime | None, now: datetime) -> None:
    assignment.paused_at = paused_at
    assignment.save(update_fields=["paused_at"])
    for table in assignment.tables.filter(finished_at=None):
        if round_ := flow.latest_round(table.pk):
            referee.set_paused(round_.pk, paused_at is not None, now)
        broadcast.publish(table.topic)


def _seat_is_away(arrival: Arrival) -> bool:
    round_ = flow.latest_round(arrival.table_id) if arrival.table_id else None
    if round_ is None or arrival.seat_number is None:
        return False
    return bool(round_.load()[1].players[arrival.seat_number].away)

"""A child who has come to a session, and has no cards to play."""

from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum

from django.db import transaction

from classroom.people.models import User
from classroom.play import attendance, flow, parties, seating, sharing
from classroom.play.fitting import Fit, Obstacle
from classroom.play.models import Arrival, Seat


class Status(StrEnum):
    NOT_COME = "not_come"
    LOBBY = "lobby"
    GATHERING = "gathering"
    NEXT_ROUND = "next_round"
    PLAYING = "playing"
    READY = "ready"  # for the next round, while others are still in this one
    FINISHED = "finished"  # their table has, in a session that is still open
    CLOSED = "closed"


def status_of(arrival: Arrival | None, now: datetime) -> Status:
    if arrival is None:
        return Status.NOT_COME
    if not arrival.assignment.is_open(now):
        return Status.CLOSED
    if arrival.table is None:
        return Status.LOBBY
    if arrival.table.finished_at:
        return Status.FINISHED
    if arrival.table.starts_at:
        return Status.GATHERING
    if arrival.seat_number is None:
        return Status.NEXT_ROUND
    seats = Seat.objects.filter(round__table=arrival.table, number=arrival.seat_number)
    is_ready = seats.order_by("round__number").values_list("ready", flat=True).last()
    return Status.READY if is_ready else Status.PLAYING


def keep_waiting(company: Sequence[User], assignment_id: int, now: datetime) -> Status:
    """For the waiting screen to call every few seconds. It sees that no wait is for nothing."""
    attendance.note_seen(company, assignment_id, now)
    arrival = arrival_of(company, assignment_id)
    status = status_of(arrival, now)
    if arrival is None or status in (Status.PLAYING, Status.FINISHED, Status.CLOSED):
        return status
    if arrival.table and status in (Status.GATHERING, Status.READY):
        flow.tend(arrival.table.pk, now)
    elif _is_stranded(arrival, now):
        _find_another_table(arrival, now)
    else:
        return status
    return status_of(arrival_of(company, assignment_id), now)


def arrival_of(company: Sequence[User], assignment_id: int) -> Arrival | None:
    """That of the first of them who has come."""
    arrivals = Arrival.objects.filter(assignment=assignment_id, student__in=company)
    ids = [student.pk for student in company]
    return next(iter(sharing.at_device(ids, arrivals.select_related("assignment", "table"))), None)


def _is_stranded(arrival: Arrival, now: datetime) -> bool:
    """They missed the start, or the table that they wait for won't deal again."""
    assignment = arrival.assignment
    if assignment.in_lobby or assignment.paused_at or arrival.has_left:
        return False
    if arrival.table is None:
        return True
    fit = Fit(assignment, [arrival.student_id])
    is_over = Obstacle.NO_MORE_ROUNDS in fit.obstacles(arrival.table)
    return is_over or not fit.is_lively(arrival.table, now)


@transaction.atomic
def _find_another_table(arrival: Arrival, now: datetime) -> None:
    assignment = seating.lock(arrival.assignment_id)
    unchanged = assignment.arrivals.filter(pk=arrival.pk, table=arrival.table, seat_number=None)
    if assignment.is_open(now) and (still := unchanged.first()):
        parties.send(assignment, still.party, None)
        seating.find_table(assignment, still.party, now)

"""Seats children at tables as they arrive, and starts the tables."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max

from classroom import broadcast
from classroom.assignments.models import Assignment
from classroom.people.access import students_in
from classroom.people.models import User
from classroom.play import referee
from classroom.play.models import Arrival, Table
from classroom.play.referee import Sitting
from games.engine import Entrant, Strength

# How long a table waits for one more child before bots take the empty seats.
WAIT_ALONE = timedelta(seconds=60)
WAIT_IN_COMPANY = timedelta(seconds=30)


class SessionEnded(Exception):
    pass


@transaction.atomic
def arrive(student: User, assignment_id: int, now: datetime) -> Table:
    """The child's table: the same one, however often they come."""
    assignment = lock(assignment_id)
    if earlier := assignment.arrivals.filter(student=student).first():
        return earlier.table
    if assignment.ended_at:
        raise SessionEnded

    table = assignment.tables.exclude(starts_at=None).first()
    if table is None:
        last = assignment.tables.aggregate(last=Max("number"))["last"] or 0
        table = assignment.tables.create(number=last + 1)
    Arrival.objects.create(assignment=assignment, student=student, table=table, arrived_at=now)

    seated = table.arrivals.count()
    still_to_come = students_in(assignment.school_class).exclude(arrivals__assignment=assignment)
    if seated >= assignment.table_size or not still_to_come.exists():
        _start(table, now)
    else:
        table.starts_at = now + (WAIT_ALONE if seated == 1 else WAIT_IN_COMPANY)
        table.save(update_fields=["starts_at"])
        broadcast.publish(table.topic)
    return table


@transaction.atomic
def start_waiting(assignment_id: int, now: datetime, *, only_if_due: bool = False) -> int:
    """Start the session's tables that are still gathering, and say how many there were."""
    waiting = lock(assignment_id).tables.exclude(starts_at=None)
    tables = list(waiting.filter(starts_at__lte=now) if only_if_due else waiting)
    for table in tables:
        _start(table, now)
    return len(tables)


def start_all_due(now: datetime) -> None:
    due = Table.objects.filter(starts_at__lte=now).values_list("assignment", flat=True)
    for assignment_id in set(due):
        start_waiting(assignment_id, now, only_if_due=True)


def lock(assignment_id: int) -> Assignment:
    """Changes to a session's tables take turns, so two arrivals never get the same last seat."""
    return Assignment.objects.select_for_update(no_key=True).get(pk=assignment_id)


def _start(table: Table, now: datetime) -> None:
    table.starts_at = None
    table.save(update_fields=["starts_at"])
    children = table.arrivals.order_by("pk").values_list("student", flat=True)
    sittings = [Sitting(Entrant(), (student_id,)) for student_id in children]
    bot = Sitting(Entrant(Strength(table.assignment.bot_strength)))
    referee.deal(table, 1, sittings + [bot] * (table.assignment.table_size - len(sittings)), now)

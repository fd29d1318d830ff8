"""Seats children at tables as they arrive, and starts the tables."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max

from classroom import broadcast
from classroom.assignments.models import Assignment
from classroom.people.access import students_in
from classroom.people.models import User
from classroom.play import referee, sharing
from classroom.play.models import Arrival, Seat, Table
from classroom.play.referee import Sitting
from games.engine import Entrant, Strength

# How long a table waits for one more child before bots take the empty seats.
WAIT_ALONE = timedelta(seconds=60)
WAIT_IN_COMPANY = timedelta(seconds=30)


class SessionEnded(Exception):
    pass


@transaction.atomic
def arrive(company: Sequence[User], assignment_id: int, now: datetime) -> Table:
    """Seat the children at one device together: at the same table, however often they come."""
    assignment = lock(assignment_id)
    classmates = students_in(assignment.school_class)
    invited = set(classmates.filter(pk__in=[student.pk for student in company]))
    company = [company[0], *(friend for friend in company[1:] if friend in invited)]
    earlier = {one.student: one for one in assignment.arrivals.filter(student__in=company)}
    newcomers = [student for student in company if student not in earlier]

    if first := next((earlier[student] for student in company if student in earlier), None):
        _rejoin(first, company, newcomers, now)
        return first.table
    if assignment.ended_at:
        raise SessionEnded

    table, seat_number = _find_seat(assignment, len(company), now)
    _seat(newcomers, table, seat_number, now)
    all_here = not classmates.exclude(arrivals__assignment=assignment).exists()
    if all_here or assignment.practice_for_id or _free_seat(table, 1) is None:
        _start(table, now)
    else:
        alone = not table.arrivals.filter(seat_number__gt=0).exists()
        table.starts_at = now + (WAIT_ALONE if alone else WAIT_IN_COMPANY)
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


def _find_seat(assignment: Assignment, children: int, now: datetime) -> tuple[Table, int]:
    if gathering := assignment.tables.exclude(starts_at=None).first():
        if (seat_number := _free_seat(gathering, children)) is not None:
            return gathering, seat_number
        _start(gathering, now)
    last = assignment.tables.aggregate(last=Max("number"))["last"] or 0
    return assignment.tables.create(number=last + 1), 0


def _free_seat(table: Table, children: int) -> int | None:
    """A team with room for that many, or else an empty seat."""
    assignment = table.assignment
    sitting = Counter(table.arrivals.values_list("seat_number", flat=True))
    for number in range(assignment.table_size):
        joins_team = assignment.in_teams and sitting[number] + children <= assignment.team_size
        if joins_team or not sitting[number]:
            return number
    return None


def _seat(students: Sequence[User], table: Table, seat_number: int, now: datetime) -> None:
    for student in students:
        table.arrivals.create(
            assignment=table.assignment, student=student, seat_number=seat_number, arrived_at=now
        )


def _rejoin(first: Arrival, company: list[User], newcomers: list[User], now: datetime) -> None:
    """Friends who have no seat yet share this one: teammates at once, partners in their turn."""
    table = first.table
    if table.finished_at:
        return
    _seat(newcomers, table, first.seat_number, now)
    here = table.arrivals.filter(seat_number=first.seat_number, student__in=company)
    in_play = Seat.objects.filter(round__table=table, round__ended_at=None)
    if table.assignment.in_teams and (seat := in_play.filter(number=first.seat_number).first()):
        seat.students.add(*here.values_list("student", flat=True))
        seat.is_team = seat.students.count() > 1
        seat.save(update_fields=["is_team"])
    broadcast.publish(table.topic)


def _start(table: Table, now: datetime) -> None:
    table.starts_at = None
    table.save(update_fields=["starts_at"])
    players = sharing.players_by_seat(table)
    deserted = sharing.deserted_seats(table.arrivals.all())
    bot = Sitting(Entrant(Strength(table.assignment.bot_strength)))
    sittings = [
        Sitting(Entrant(), players[number], away=number in deserted) if number in players else bot
        for number in range(table.assignment.table_size)
    ]
    referee.deal(table, 1, sittings, now)

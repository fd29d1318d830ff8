"""Seats children as they arrive, or as the lobby has grouped them, and starts their tables."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max

from classroom import broadcast
from classroom.assignments import audience
from classroom.assignments.models import Assignment, Way
from classroom.people.models import User
from classroom.play import dealing, parties
from classroom.play.fitting import IMPOSSIBLE, Fit
from classroom.play.models import Arrival, Table

# How long a table waits for one more child before bots take the empty seats.
WAIT_ALONE = timedelta(seconds=60)
WAIT_IN_COMPANY = timedelta(seconds=30)


class SessionEnded(Exception):
    """Or it has yet to open, or has no tables."""


@transaction.atomic
def arrive(company: Sequence[User], assignment_id: int, now: datetime) -> Table | None:
    """Seat the children at one device together: at the same table, however often they come.

    They have no table while the session is in its lobby.
    """
    assignment = lock(assignment_id)
    invited = set(audience.invited(assignment).filter(pk__in=[one.pk for one in company]))
    company = [company[0], *(friend for friend in company[1:] if friend in invited)]
    earlier = {one.student: one for one in assignment.arrivals.filter(student__in=company)}
    first = next((earlier[student] for student in company if student in earlier), None)
    if first and first.table and first.table.finished_at:
        return first.table
    if not assignment.is_open(now) or assignment.way == Way.CARDS:
        if first and first.table:
            return first.table
        raise SessionEnded

    party = first.party if first else parties.new_party(assignment)
    for student in company:
        if student not in earlier:
            earlier[student] = assignment.arrivals.create(
                student=student, party=party, arrived_at=now, seen_at=now
            )
    # A friend who has a table keeps it.
    here = [one.student_id for one in earlier.values() if one.party == party or not one.table_id]
    parties.join(first or earlier[company[0]], here)
    if first and first.table:
        return first.table
    return None if assignment.in_lobby else find_table(assignment, party, now)


def open_tables(
    assignment: Assignment, plan: Mapping[int, Sequence[Sequence[int]]], now: datetime
) -> None:
    """Leave the lobby. `plan` has each table's seats, as the ids of children who have arrived.

    The caller holds the lock. Anyone left out is seated as a late arrival when next heard from.
    """
    assignment.started_at = now
    assignment.save(update_fields=["started_at"])
    for number, seats in plan.items():
        everyone = [pk for seat in seats for pk in seat]
        options = audience.shared_options(assignment, everyone)
        table = assignment.tables.create(number=number, options=options)
        for seat_number, student_ids in enumerate(seats):
            assignment.arrivals.filter(student__in=student_ids).update(
                party=parties.new_party(assignment), table=table, seat_number=seat_number
            )
        dealing.deal(table, 1, now)


@transaction.atomic
def start_waiting(assignment_id: int, now: datetime, *, only_if_due: bool = False) -> int:
    """Start the session's tables that are still gathering, and say how many there were."""
    assignment = lock(assignment_id)
    if only_if_due and assignment.paused_at:
        return 0
    waiting = assignment.tables.exclude(starts_at=None)
    tables = list(waiting.filter(starts_at__lte=now) if only_if_due else waiting)
    for table in tables:
        _stop_gathering(table, now)
    return len(tables)


def start_all_due(now: datetime) -> None:
    due = Table.objects.filter(starts_at__lte=now).values_list("assignment", flat=True)
    for assignment_id in set(due):
        start_waiting(assignment_id, now, only_if_due=True)


def lock(assignment_id: int) -> Assignment:
    """Changes to a session's tables take turns, so two arrivals never get the same last seat."""
    return Assignment.objects.select_for_update(no_key=True).get(pk=assignment_id)


def find_table(assignment: Assignment, party: int, now: datetime) -> Table:
    """For a party that has none. The caller holds the lock."""
    student_ids = parties.members(assignment, party)
    if assignment.way == Way.OWN or assignment.practice_for_id:
        return open_solo(assignment, party, 1, now)
    fit = Fit(assignment, student_ids)
    if table := _take_planned_place(fit, party, now):
        return table

    for table in fit.gathering():
        if (seat_number := _free_seat(table, len(student_ids))) is not None:
            break
        dealing.deal(table, 1, now)
    else:
        table, seat_number = _new_table(assignment, student_ids), 0
    if teammate := table.arrivals.filter(seat_number=seat_number).first():
        parties.join(teammate, student_ids)
    else:
        parties.send(assignment, party, table, seat_number)

    alone = not table.arrivals.filter(seat_number__gt=0).exists()
    table.starts_at = now + (WAIT_ALONE if alone else WAIT_IN_COMPANY)
    table.save(update_fields=["starts_at"])
    broadcast.publish(table.topic)
    placed = assignment.arrivals.exclude(table=None).values("student")
    if not audience.invited(assignment).exclude(pk__in=placed).exists():
        start_waiting(assignment.pk, now)
    elif _free_seat(table, 1) is None:
        dealing.deal(table, 1, now)
    return assignment.tables.get(arrivals__student=student_ids[0])


def open_solo(assignment: Assignment, party: int, round_number: int, now: datetime) -> Table:
    table = _new_table(assignment, parties.members(assignment, party), is_solo=True)
    parties.send(assignment, party, table, 0)
    dealing.deal(table, round_number, now)
    return table


def _new_table(assignment: Assignment, student_ids: list[int], *, is_solo: bool = False) -> Table:
    last = max(
        assignment.tables.aggregate(last=Max("number", default=0))["last"],
        assignment.placements.aggregate(last=Max("table_number", default=0))["last"],
    )
    options = audience.shared_options(assignment, student_ids)
    return assignment.tables.create(number=last + 1, options=options, is_solo=is_solo)


def _take_planned_place(fit: Fit, party: int, now: datetime) -> Table | None:
    """A late child goes where the teacher put them, if that table has a round to come."""
    assignment = fit.assignment
    place = assignment.placements.filter(student__in=fit.student_ids).first()
    table = next((one for one in fit.tables if place and one.number == place.table_number), None)
    if place is None or table is None:
        return None
    if place.team is not None:
        team = assignment.placements.filter(table_number=table.number, team=place.team)
        if teammate := table.arrivals.filter(student__in=team.values("student")).first():
            parties.join(teammate, fit.student_ids)
            return table
    if not fit.is_lively(table, now) or IMPOSSIBLE & set(fit.obstacles(table)):
        return None
    parties.send(assignment, party, table)
    return table


def _free_seat(table: Table, children: int) -> int | None:
    """A team with room for that many, or else an empty seat."""
    assignment = table.assignment
    sitting = Counter(table.arrivals.values_list("seat_number", flat=True))
    for number in range(assignment.table_size):
        joins_team = assignment.in_teams and sitting[number] + children <= assignment.team_size
        if joins_team or not sitting[number]:
            return number
    return None


def _stop_gathering(table: Table, now: datetime) -> None:
    """A late child whom nobody has joined would rather have classmates than bots."""
    gathered: list[Arrival] = list(table.arrivals.all())
    if len({one.party for one in gathered}) == 1:
        fit = Fit(table.assignment, [one.student_id for one in gathered])
        if others := fit.in_play(now):
            parties.send(table.assignment, gathered[0].party, others[0])
            table.delete()
            return
    dealing.deal(table, 1, now)

"""Who plays a seat that children share. A team plays together; partners take alternate rounds."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence

from classroom.people.models import User
from classroom.play.models import Arrival, Seat, Table
from games.engine import Refused


def players_by_seat(table: Table, round_number: int) -> dict[int, tuple[int, ...]]:
    """Those who have left are passed over, unless the seat has nobody else."""
    deserted = deserted_seats(table.arrivals.all())
    sharers: defaultdict[int, list[int]] = defaultdict(list)
    for arrival in table.arrivals.order_by("pk"):
        if not arrival.has_left or arrival.seat_number in deserted:
            sharers[arrival.seat_number].append(arrival.student_id)
    if table.assignment.in_teams:
        return {number: tuple(team) for number, team in sharers.items()}
    return {
        number: (partners[(round_number - 1) % len(partners)],)
        for number, partners in sharers.items()
    }


def deserted_seats(arrivals: Iterable[Arrival]) -> set[int]:
    presence = {(arrival.seat_number, arrival.has_left) for arrival in arrivals}
    return {number for number, _ in presence if (number, False) not in presence}


def at_one_seat(company: Sequence[int], seated: Mapping[int, int]) -> list[int]:
    """Those of the company who share the seat of the first of them that has one."""
    here = [student_id for student_id in company if student_id in seated]
    return [student_id for student_id in here if seated[student_id] == seated[here[0]]]


def mover(sharers: Sequence[int], dealt_in: Container[int]) -> int:
    """Whose answers a device's are: the child whose round it is, or else whoever is there."""
    return next((student_id for student_id in sharers if student_id in dealt_in), sharers[0])


def seat_and_mover(company: Sequence[User], round_id: int) -> tuple[Seat, int]:
    arrivals = Arrival.objects.filter(table__rounds=round_id, student__in=company)
    seated = dict(arrivals.values_list("student", "seat_number"))
    sharers = at_one_seat([student.pk for student in company], seated)
    if not sharers:
        raise Refused("no_such_seat")
    seat = Seat.objects.prefetch_related("students").get(round=round_id, number=seated[sharers[0]])
    return seat, mover(sharers, {student.pk for student in seat.students.all()})

"""Who plays a seat that children share. A team plays together; partners take alternate rounds."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence

from classroom.people.models import User
from classroom.play.models import Arrival, Seat, Table
from games.engine import Refused


def players_by_seat(table: Table) -> dict[int, tuple[int, ...]]:
    """For the next deal. Those who have left are passed over, unless the seat has nobody else."""
    arrivals = table.arrivals.order_by("pk")
    deserted = deserted_seats(arrivals)
    sharers: defaultdict[int, list[int]] = defaultdict(list)
    for arrival in arrivals:
        if not arrival.has_left or arrival.seat_number in deserted:
            sharers[arrival.seat_number].append(arrival.student_id)
    if table.assignment.in_teams:
        return {number: tuple(team) for number, team in sharers.items()}
    seats = Seat.objects.filter(round__table=table).order_by("round__number")
    last_played = dict(seats.values_list("students", "round__number"))
    return {
        number: (min(partners, key=lambda partner: last_played.get(partner, 0)),)
        for number, partners in sharers.items()
    }


def deserted_seats(arrivals: Iterable[Arrival]) -> set[int]:
    presence = {(arrival.seat_number, arrival.has_left) for arrival in arrivals}
    return {number for number, _ in presence if (number, False) not in presence}


def at_device(company: Sequence[int], arrivals: Iterable[Arrival]) -> list[Arrival]:
    """A device plays one seat: that of the first of its children who has one."""
    by_student = {arrival.student_id: arrival for arrival in arrivals}
    here = [by_student[student_id] for student_id in company if student_id in by_student]
    return [arrival for arrival in here if arrival.seat_number == here[0].seat_number]


def mover(
    here: Sequence[Arrival], arrivals: Iterable[Arrival], dealt_in: Container[int], *, team: bool
) -> int | None:
    """Whose answers a device's are. None if the round is that of a partner who is elsewhere."""
    staying = [
        arrival.student_id
        for arrival in arrivals
        if arrival.seat_number == here[0].seat_number and not arrival.has_left
    ]
    playing = [student_id for student_id in staying if student_id in dealt_in] or staying
    found = next((one.student_id for one in here if one.student_id in playing), None)
    return here[0].student_id if found is None and (team or not playing) else found


def seat_and_mover(company: Sequence[User], round_id: int) -> tuple[Seat, int]:
    """Raises `Refused` unless the children at this device may play in the round."""
    arrivals = list(Arrival.objects.filter(table__rounds=round_id).select_related("assignment"))
    here = at_device([student.pk for student in company], arrivals)
    if not here:
        raise Refused("no_such_seat")
    seat = Seat.objects.prefetch_related("students").get(round=round_id, number=here[0].seat_number)
    dealt_in = {student.pk for student in seat.students.all()}
    mover_id = mover(here, arrivals, dealt_in, team=here[0].assignment.in_teams)
    if mover_id is None:
        raise Refused("not_your_turn")
    return seat, mover_id

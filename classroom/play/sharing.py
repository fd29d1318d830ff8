"""Who plays a seat that children share. A team plays together; partners take alternate rounds."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence

from classroom.people.models import User
from classroom.play.models import Arrival, Seat, Table
from games.engine import Refused


def players_by_party(table: Table, arrivals: Sequence[Arrival]) -> dict[int, tuple[int, ...]]:
    """For the next deal. Those who have left are passed over, unless the seat has nobody else."""
    attended = attended_seats(arrivals)
    sharers: defaultdict[int, list[int]] = defaultdict(list)
    for arrival in arrivals:
        if not arrival.has_left or arrival.seat_number not in attended:
            sharers[arrival.party].append(arrival.student_id)
    if table.assignment.in_teams:
        return {party: tuple(team) for party, team in sharers.items()}
    seats = Seat.objects.filter(round__table__assignment=table.assignment_id, party__in=sharers)
    last_played = dict(seats.order_by("round").values_list("students", "round"))
    return {
        party: (min(partners, key=lambda partner: last_played.get(partner, 0)),)
        for party, partners in sharers.items()
    }


def attended_seats(arrivals: Iterable[Arrival]) -> set[int]:
    """Those with a child who has not left."""
    return {one.seat_number for one in arrivals if one.seat_number is not None and not one.has_left}


def at_device(company: Sequence[int], arrivals: Iterable[Arrival]) -> list[Arrival]:
    """A device plays one seat: that of the first of its children who has one."""
    by_student = {arrival.student_id: arrival for arrival in arrivals}
    here = [by_student[student_id] for student_id in company if student_id in by_student]
    return [arrival for arrival in here if arrival.party == here[0].party]


def mover(
    here: Sequence[Arrival], arrivals: Iterable[Arrival], dealt_in: Container[int], *, team: bool
) -> int | None:
    """Whose answers a device's are. None if the round is that of a partner who is elsewhere."""
    staying = [
        arrival.student_id
        for arrival in arrivals
        if arrival.party == here[0].party and not arrival.has_left
    ]
    playing = [student_id for student_id in staying if student_id in dealt_in] or staying
    found = next((one.student_id for one in here if one.student_id in playing), None)
    return here[0].student_id if found is None and (team or not playing) else found


def seat_and_mover(company: Sequence[User], round_id: int) -> tuple[Seat, int]:
    """Raises `Refused` unless the children at this device may play in the round."""
    at_table = Arrival.objects.seated().filter(table__rounds=round_id)
    arrivals = list(at_table.select_related("assignment"))
    here = at_device([student.pk for student in company], arrivals)
    seats = Seat.objects.filter(round=round_id).prefetch_related("students")
    if not here or (seat := seats.filter(party=here[0].party).first()) is None:
        raise Refused("no_such_seat")
    dealt_in = {student.pk for student in seat.students.all()}
    mover_id = mover(here, arrivals, dealt_in, team=here[0].assignment.in_teams)
    if mover_id is None:
        raise Refused("not_your_turn")
    return seat, mover_id

"""Whose total each seat's score adds to."""

from collections import defaultdict
from collections.abc import Container, Sequence

from classroom.play.models import Arrival, Seat
from classroom.play.standing import Side, side_of


def sides_of(
    seats: Sequence[Seat], arrivals: Sequence[Arrival], moved: Container[int]
) -> dict[int, Side]:
    """By seat id: the side that it was played for, unless a teacher has moved it since.

    A lone child's score then goes with them. A pair's or a team's stays with the pair or team.
    """
    members: defaultdict[int | None, set[int]] = defaultdict(set)
    for arrival in arrivals:
        members[arrival.party].add(arrival.student_id)
    for seat in seats:
        if seat.pk not in moved:
            members[seat.party].update(student.pk for student in seat.students.all())
    shared = {party for party, children in members.items() if len(children) > 1}
    shared |= {None, *(seat.party for seat in seats if seat.is_team)}
    own_party = {one.student_id: one.party for one in arrivals if one.party not in shared}

    def side(seat: Seat) -> Side:
        if seat.pk not in moved or seat.party in shared:
            return side_of(seat)
        session, child = seat.round.table.assignment_id, seat.students.all()[0].pk
        if child in own_party:
            return "party", session, own_party[child]
        return "child", session, child

    return {seat.pk: side(seat) for seat in seats}

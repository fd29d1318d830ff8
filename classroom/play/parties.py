"""A party is the children who play one hand. The caller of a change holds the session's lock."""

from collections.abc import Collection, Iterable

from django.db.models import Max

from classroom import broadcast
from classroom.assignments.models import Assignment
from classroom.people import idle
from classroom.play.models import Arrival, Seat, Table, table_topic


def new_party(assignment: Assignment) -> int:
    """Never one that has played, or it would be given their total."""
    seats = Seat.objects.filter(round__table__assignment=assignment)
    used = (rows.aggregate(last=Max("party", default=0)) for rows in (assignment.arrivals, seats))
    return 1 + max(int(row["last"]) for row in used)


def members(assignment: Assignment, party: int) -> list[int]:
    arrivals = assignment.arrivals.filter(party=party).order_by("pk")
    return list(arrivals.values_list("student", flat=True))


def send(
    assignment: Assignment, party: int, table: Table | None, seat_number: int | None = None
) -> None:
    """To that seat, or with none to wait for the table's next deal."""
    arrivals = assignment.arrivals.filter(party=party)
    _tell_screens(arrivals)
    arrivals.update(table=table, seat_number=seat_number)
    if table:
        broadcast.publish(table.topic)


def join(host: Arrival, student_ids: Collection[int]) -> None:
    """Share the host's seat: teammates at once, and partners in their turn."""
    joining = host.assignment.arrivals.filter(student__in=student_ids)
    _tell_screens(joining.exclude(party=host.party))
    joining.update(party=host.party, table=host.table_id, seat_number=host.seat_number)
    if host.table_id is None:
        return
    in_play = Seat.objects.filter(round__table=host.table_id, round__ended_at=None)
    if host.assignment.in_teams and (seat := in_play.filter(party=host.party).first()):
        seat.students.add(*student_ids)
        seat.is_team = seat.students.count() > 1
        seat.save(update_fields=["is_team"])
    broadcast.publish(table_topic(host.table_id))


def _tell_screens(moving: Iterable[Arrival]) -> None:
    """Their sockets are for the table that they leave."""
    for arrival in moving:
        if arrival.table_id is not None:
            broadcast.publish(idle.topic(arrival.student_id))
            broadcast.publish(table_topic(arrival.table_id))

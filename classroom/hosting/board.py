"""What the teacher sees of a session while it is played."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from django.db.models import OuterRef, Subquery

from classroom.assignments.models import Assignment
from classroom.people.access import students_in
from classroom.people.names import short_names, sort_key
from classroom.play.models import Round, Seat, Table
from classroom.play.names import joined, seat_name


@dataclass(frozen=True)
class Sitter:
    name: str
    is_bot: bool = False
    away: bool = False
    whose_round: str = ""  # of partners


@dataclass(frozen=True)
class TableRow:
    table: Table
    round_number: int | None
    sitters: list[Sitter]


@dataclass(frozen=True)
class Board:
    tables: list[TableRow]
    not_here: list[str]


def board_for(assignment: Assignment) -> Board:
    newest = Round.objects.filter(table=OuterRef("table")).order_by("-number").values("pk")[:1]
    rounds = Round.objects.filter(table__assignment=assignment, pk=Subquery(newest))
    latest = {round_.table_id: round_ for round_ in rounds.prefetch_related("seats__students")}
    # Read after the rounds, so that everyone seated in them is here too.
    arrivals = list(assignment.arrivals.select_related("student").order_by("pk"))
    here = {arrival.student for arrival in arrivals}
    enrolled = set(students_in(assignment.school_class))
    names = short_names(enrolled | here)

    sharers: defaultdict[int, dict[int, list[int]]] = defaultdict(dict)
    for one in arrivals:
        if one.table_id and one.seat_number is not None:
            sharers[one.table_id].setdefault(one.seat_number, []).append(one.student_id)

    rows = []
    for table in assignment.tables.order_by("number"):
        seated = sharers[table.pk]
        if round_ := latest.get(table.pk):
            players = round_.load()[1].players
            sitters = [
                _sitter(seat, seated.get(seat.number, []), names, away=players[seat.number].away)
                for seat in sorted(round_.seats.all(), key=lambda seat: seat.number)
            ]
        else:
            sitters = [
                Sitter(joined(names[pk] for pk in seated[number])) for number in sorted(seated)
            ]
        rows.append(TableRow(table, round_.number if round_ else None, sitters))
    return Board(rows, sorted((names[student.pk] for student in enrolled - here), key=sort_key))


def _sitter(seat: Seat, sharers: list[int], names: Mapping[int, str], *, away: bool) -> Sitter:
    if seat.bot:
        return Sitter(seat_name(seat, names), is_bot=True)
    one_plays = len(sharers) > 1 and len(seat.students.all()) == 1
    together = joined(names[pk] for pk in sharers)
    return Sitter(together, away=away, whose_round=seat_name(seat, names) if one_plays else "")

"""What the teacher sees of a session while it is played."""

from dataclasses import dataclass

from django.db.models import OuterRef, Subquery

from classroom.assignments.models import Assignment
from classroom.people.access import students_in
from classroom.people.names import short_names, sort_key
from classroom.play.models import Round, Table
from classroom.play.names import seat_name


@dataclass(frozen=True)
class Sitter:
    name: str
    is_bot: bool = False
    away: bool = False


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

    rows = []
    for table in assignment.tables.order_by("number"):
        if round_ := latest.get(table.pk):
            players = round_.load()[1].players
            sitters = [
                Sitter(seat_name(seat, names), bool(seat.bot), players[seat.number].away)
                for seat in sorted(round_.seats.all(), key=lambda seat: seat.number)
            ]
        else:
            sitters = [
                Sitter(names[one.student_id]) for one in arrivals if one.table_id == table.pk
            ]
        rows.append(TableRow(table, round_.number if round_ else None, sitters))
    return Board(rows, sorted((names[student.pk] for student in enrolled - here), key=sort_key))

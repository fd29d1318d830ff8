"""Each table's standing, with the round scores that add up to it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from classroom.assignments.models import Assignment
from classroom.people.names import sort_key
from classroom.play.models import Arrival, Equation, Round, Score, Table
from classroom.play.names import joined, seat_name
from classroom.play.standing import Place, standings
from classroom.reports.rounds import SeatRecord


@dataclass(frozen=True)
class Line:
    name: str
    is_bot: bool
    place: Place | None  # None until a round has been scored
    scores: list[Score | None]  # one for each of the table's rounds


@dataclass(frozen=True)
class BotEquation:
    name: str
    round: Round
    equation: Equation


@dataclass(frozen=True)
class TableReport:
    table: Table
    rounds: list[Round]
    lines: list[Line]
    bot_equations: list[BotEquation]


def table_reports(
    assignment: Assignment,
    records: Sequence[SeatRecord],
    arrivals: Sequence[Arrival],
    names: Mapping[int, str],
) -> list[TableReport]:
    """For the tables that have started."""
    by_table = defaultdict(list)
    for record in records:
        by_table[record.round.table_id].append(record)
    sharers: defaultdict[int, dict[int, list[str]]] = defaultdict(dict)
    for one in arrivals:
        if one.table_id and one.seat_number is not None:
            sharers[one.table_id].setdefault(one.seat_number, []).append(names[one.student_id])
    places = standings(assignment.game, by_table)
    return [
        _report(table, by_table[table.pk], places.get(table.pk, []), sharers[table.pk])
        for table in assignment.tables.order_by("number")
        if table.pk in by_table
    ]


def _report(
    table: Table, records: list[SeatRecord], places: list[Place], sharers: Mapping[int, list[str]]
) -> TableReport:
    """Partners share a total, so a line names everyone at its seat, whoever played last."""
    rounds = list(dict.fromkeys(record.round for record in records))
    scores = {(record.round, record.seat.number): record.score for record in records}
    seats = {record.seat.number: record.seat for record in records}
    placed = {place.seat.number: place for place in places}
    lines = [
        Line(
            joined(sorted(sharers[number], key=sort_key))
            if number in sharers
            else seat_name(seats[number], {}),
            bool(seats[number].bot),
            placed.get(number),
            [scores.get((round_, number)) for round_ in rounds],
        )
        for number in dict.fromkeys([*placed, *seats])
    ]
    bot_equations = [
        BotEquation(seat_name(record.seat, {}), record.round, equation)
        for record in records
        if record.seat.bot
        for equation in record.seat.equations.all()
    ]
    return TableReport(table, rounds, lines, bot_equations)

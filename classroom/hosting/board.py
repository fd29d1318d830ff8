"""What the teacher sees of a session that is played together."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.functional import Promise

from classroom.assignments.describe import options_label
from classroom.assignments.models import Assignment
from classroom.hosting.progress import Progress, pad_progress
from classroom.hosting.roll import Roll
from classroom.hosting.stages import PHASES, Delay, Stage, stages_in
from classroom.hosting.struggling import struggling
from classroom.play import attendance
from classroom.play.models import Arrival, Table
from classroom.play.names import joined, seat_name
from classroom.play.tutorials import offers


@dataclass(frozen=True)
class Child:
    id: int
    name: str
    shares_with: str  # partners or teammates
    moves_with: str  # those of them at the same device
    has_the_round: bool  # of partners
    is_away: bool
    has_dropped_off: bool
    is_struggling: bool
    delay: Delay | None
    joins_next_round: bool
    needs_a_seat: bool
    can_be_seated: bool
    is_solo: bool
    has_finished: bool


@dataclass(frozen=True)
class TableRow:
    table: Table
    stage: Stage | None
    own_options: str  # the level or deck, if it isn't the session's
    children: list[Child]
    bots: list[str]

    @property
    def phase(self) -> Promise | str:
        return PHASES[self.stage.phase] if self.stage else ""

    @property
    def awaited(self) -> list[Child]:
        """Longest first."""
        children = [child for child in self.children if child.delay]
        return sorted(children, key=lambda child: -child.delay.ms if child.delay else 0)

    @property
    def awaited_names(self) -> str:
        return joined(child.name for child in self.awaited)


@dataclass(frozen=True)
class Board:
    tables: list[TableRow]
    unseated: list[Child]
    with_real_cards: list[Progress]
    learning: list[str]
    not_here: list[str]
    expected: int

    @property
    def children(self) -> list[Child]:
        return [child for row in self.tables for child in row.children] + self.unseated

    @property
    def here(self) -> int:
        return self.expected - len(self.not_here)

    @property
    def away(self) -> int:
        return sum(child.is_away for child in self.children)


def board_for(assignment: Assignment, now: datetime) -> Board:
    return _Reading(assignment, now).board()


class _Reading:
    """Play goes on between these queries, so each row allows for the others being a moment old."""

    def __init__(self, assignment: Assignment, now: datetime) -> None:
        self.assignment, self.now, self.is_open = assignment, now, assignment.is_open(now)
        self.roll = Roll(assignment)
        # After the roll, so that every seat in it has been dealt.
        self.stages = stages_in(assignment)
        self.tables = list(assignment.tables.order_by("number"))
        self.struggling = struggling(assignment, self.roll, now) if self.is_open else set()
        self.any_in_play = any(not (one.starts_at or one.finished_at) for one in self.tables)

    def board(self) -> Board:
        roll, table_ids = self.roll, {table.pk for table in self.tables}
        with_real_cards = [
            row
            for row in pad_progress(self.assignment, roll, self.struggling)
            if row.done and row.id not in roll.came
        ]
        accounted_for = roll.came | {row.id for row in with_real_cards}
        learning = offers.learning(self.assignment, self.now) if self.is_open else set()
        to_come = [pk for pk in roll.everyone if pk not in accounted_for]
        return Board(
            tables=[self._row(table) for table in self.tables if roll.at_table(table.pk)],
            unseated=[self._child(one) for one in roll.arrivals if one.table_id not in table_ids],
            with_real_cards=with_real_cards,
            learning=[roll.names[pk] for pk in to_come if pk in learning],
            not_here=[roll.names[pk] for pk in to_come if pk not in learning],
            expected=len(roll.everyone),
        )

    def _row(self, table: Table) -> TableRow:
        stage = self.stages.get(table.pk)
        in_play = stage if self.is_open and not table.finished_at else None
        delays = {delay.seat: delay for delay in in_play.delays(self.now)} if in_play else {}
        arrivals = sorted(
            self.roll.at_table(table.pk), key=lambda one: (one.seat_number is None, one.seat_number)
        )
        seats = sorted(stage.round.seats.all(), key=lambda seat: seat.number) if stage else []
        label = options_label(self.assignment.game, table.options)
        is_usual = label == options_label(self.assignment.game, self.assignment.options)
        return TableRow(
            table,
            stage,
            own_options="" if is_usual else label,
            children=[self._child(one, table, in_play, delays) for one in arrivals],
            bots=[seat_name(seat, {}) for seat in seats if seat.bot],
        )

    def _child(
        self,
        arrival: Arrival,
        table: Table | None = None,
        stage: Stage | None = None,
        delays: dict[int, Delay] | None = None,
    ) -> Child:
        roll, seat = self.roll, arrival.seat_number
        has_finished = not self.is_open or bool(table and table.finished_at)
        is_away = not has_finished and (arrival.has_left or bool(stage and stage.is_away(seat)))
        is_expected = not (has_finished or is_away)
        is_playing = bool(stage) and arrival.student_id in self._players(arrival, stage)
        sharers = [one for one in roll.party(arrival.party) if one != arrival]
        is_gathering = bool(table and table.starts_at)
        return Child(
            id=arrival.student_id,
            name=roll.names[arrival.student_id],
            shares_with=roll.called(sharers),
            moves_with=roll.called(one for one in roll.at_device_with(arrival) if one != arrival),
            has_the_round=is_playing and bool(sharers) and not self.assignment.in_teams,
            is_away=is_away,
            has_dropped_off=is_expected and attendance.has_dropped_off(arrival, self.now),
            is_struggling=arrival.student_id in self.struggling,
            delay=delays.get(seat) if delays and is_playing and seat is not None else None,
            joins_next_round=bool(stage) and seat is None,
            needs_a_seat=is_expected and (not table or (is_gathering and self.any_in_play)),
            can_be_seated=self.any_in_play and not stage,
            is_solo=bool(stage and table and table.is_solo),
            has_finished=has_finished,
        )

    def _players(self, arrival: Arrival, stage: Stage | None) -> set[int]:
        """Who is playing the child's seat: a partner stands in for one who has left."""
        seats = stage.round.seats.all() if stage else []
        dealt_in = {
            student.pk
            for seat in seats
            if seat.number == arrival.seat_number
            for student in seat.students.all()
        }
        staying = {one.student_id for one in self.roll.party(arrival.party) if not one.has_left}
        return (dealt_in & staying or staying or dealt_in) if dealt_in else set()

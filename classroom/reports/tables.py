"""Each table's standing, with the round scores that add up to it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from classroom.assignments.describe import options_label
from classroom.assignments.models import Assignment
from classroom.people.names import sort_key
from classroom.play.models import Arrival, Equation, Round, Table
from classroom.play.names import joined, seat_name
from classroom.play.standing import Side, side_of
from classroom.reports.rounds import SeatRecord
from games import catalog


@dataclass(frozen=True)
class Player:
    """A child, pair, team or bot, with its rounds at every table."""

    name: str
    is_bot: bool
    took_over_from: str  # children who left a hand for this bot to finish
    records: list[SeatRecord]

    @property
    def total(self) -> int | None:
        scores = [record.counted_score for record in self.records if record.counted_score]
        return sum(score.points for score in scores) if scores else None

    @property
    def wins(self) -> int:
        return sum(record.counted_score.won for record in self.records if record.counted_score)


@dataclass(frozen=True)
class Line:
    player: Player
    rank: int | None  # only for those who played the table's last scored round
    here: list[SeatRecord | None]  # one for each of the table's rounds
    elsewhere: list[SeatRecord]  # the rest of the total

    @property
    def points_elsewhere(self) -> int:
        return sum(record.counted_score.points for record in self.elsewhere if record.counted_score)

    @property
    def other_tables(self) -> str:
        numbers = sorted({record.round.table.number for record in self.elsewhere})
        return ", ".join(map(str, numbers))


@dataclass(frozen=True)
class BotEquation:
    name: str
    round: Round
    equation: Equation


@dataclass(frozen=True)
class TableReport:
    table: Table
    own_options: str  # its level or deck, if that isn't the session's
    rounds: list[Round]
    lines: list[Line]
    bot_equations: list[BotEquation]

    @property
    def has_elsewhere(self) -> bool:
        return any(line.elsewhere for line in self.lines)


def table_reports(
    assignment: Assignment,
    records: Sequence[SeatRecord],
    arrivals: Sequence[Arrival],
    names: Mapping[int, str],
) -> list[TableReport]:
    """For the tables that have started. `arrivals` are those of the children who came."""
    by_table, by_side = defaultdict(list), defaultdict(list)
    for record in records:
        by_table[record.round.table].append(record)
        by_side[record.side].append(record)
    dealt_in = {pk for record in records for pk in record.student_ids}
    yet_to_play = [arrival for arrival in arrivals if arrival.student_id not in dealt_in]
    players = {side: _player(played, yet_to_play, names) for side, played in by_side.items()}
    return [
        _report(assignment, table, by_table[table], players)
        for table in sorted(by_table, key=lambda table: table.number)
    ]


def _player(
    records: list[SeatRecord], yet_to_play: list[Arrival], names: Mapping[int, str]
) -> Player:
    """Partners share a total, so they are named together even before both have had a round."""
    first = records[0]
    children = {pk for record in records for pk in record.student_ids}
    if first.side == side_of(first.seat):
        children |= {one.student_id for one in yet_to_play if one.party == first.seat.party}
    named = joined(sorted((names[pk] for pk in children), key=sort_key))
    if first.seat.party is not None:
        return Player(named, False, "", records)
    if bot := next((record.seat for record in records if record.seat.bot), None):
        return Player(seat_name(bot, {}), True, named, records)
    return Player(_("Seat left by %(names)s") % {"names": named}, True, "", records)


def _report(
    assignment: Assignment, table: Table, records: list[SeatRecord], players: Mapping[Side, Player]
) -> TableReport:
    rounds = list(dict.fromkeys(record.round for record in records))
    seated = {(record.side, record.round): record for record in records}
    ranks = _ranks(assignment.game, records, players)
    lines = [
        Line(
            players[side],
            ranks.get(side),
            [seated.get((side, round_)) for round_ in rounds],
            [
                one
                for one in players[side].records
                if one.round.table != table and one.counted_score
            ],
        )
        for side in dict.fromkeys(record.side for record in records)
    ]
    lines.sort(key=lambda line: (line.rank is None, line.rank))
    bot_equations = [
        BotEquation(seat_name(record.seat, {}), record.round, equation)
        for record in records
        if record.seat.bot
        for equation in record.seat.equations.all()
    ]
    label = options_label(assignment.game, table.options)
    is_own = label != options_label(assignment.game, assignment.options)
    return TableReport(table, label if is_own else "", rounds, lines, bot_equations)


def _ranks(
    game_name: str, records: list[SeatRecord], players: Mapping[Side, Player]
) -> dict[Side, int]:
    """As `play.standing` has them, but for work that has been moved since."""
    scored = [record for record in records if record.counted_score]
    last = [record for record in scored if record.round == scored[-1].round]
    # A child whose last round went to someone else keeps a place for the rounds before it.
    sides = {record.side for record in last}
    sides |= {side_of(record.seat) for record in last} & {record.side for record in scored}
    merit = catalog.find(game_name).merit
    merits = {side: merit(players[side].total or 0, players[side].wins) for side in sides}
    return {side: 1 + sum(other > own for other in merits.values()) for side, own in merits.items()}

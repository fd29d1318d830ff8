"""How players stand over a session's rounds. A party's scores follow it from table to table."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django.db.models import Q

from classroom.play.models import Score, Seat, Table
from games import catalog

# A party in a session, or else the seat at a table, as for a bot.
Side = tuple[str, int, int]


@dataclass(frozen=True)
class Place:
    rank: int  # ties share one
    seat: Seat  # in the table's last round that was scored
    total: int
    wins: int


def side(table: Table, seat_number: int, party: int | None) -> Side:
    if party is None:
        return "seat", table.pk, seat_number
    return "party", table.assignment_id, party


def side_of(seat: Seat) -> Side:
    return side(seat.round.table, seat.number, seat.party)


def totals(table: Table, parties: Collection[int]) -> dict[Side, int]:
    """What these parties, and the table's bots, carry into its next round."""
    theirs = Q(seat__round__table__assignment=table.assignment_id, seat__party__in=parties)
    by_side = _by_side(_scores(theirs | Q(seat__round__table=table)))
    return {key: sum(score.points for score in scores) for key, scores in by_side.items()}


def standings(game_name: str, table_ids: Iterable[int]) -> dict[int, list[Place]]:
    """Each table's places, best first. A table with no scored round has none."""
    wanted = set(table_ids)
    sessions = Table.objects.filter(pk__in=wanted).values("assignment")
    scores = _scores(Q(seat__round__table__assignment__in=sessions))
    last_scored = {score.seat.round.table_id: score.seat.round_id for score in scores}
    seats = Seat.objects.filter(round__in=[last_scored[pk] for pk in wanted & last_scored.keys()])
    by_table = defaultdict(list)
    for seat in (
        seats.select_related("round__table")
        .defer("round__state")
        .prefetch_related("students")
        .order_by("number")
    ):
        by_table[seat.round.table_id].append(seat)
    game, by_side = catalog.find(game_name), _by_side(scores)
    return {table: _places(game, seats, by_side) for table, seats in by_table.items()}


def _scores(where: Q) -> list[Score]:
    scores = Score.objects.filter(where, seat__round__voided_at=None).order_by("seat__round")
    return list(scores.select_related("seat__round__table").defer("seat__round__state"))


def _by_side(scores: Iterable[Score]) -> defaultdict[Side, list[Score]]:
    by_side = defaultdict(list)
    for score in scores:
        by_side[side_of(score.seat)].append(score)
    return by_side


def _places(game: catalog.Game, seats: list[Seat], by_side: dict[Side, list[Score]]) -> list[Place]:
    tallies = [
        (seat, sum(score.points for score in scores), sum(score.won for score in scores))
        for seat in seats
        for scores in [by_side[side_of(seat)]]
    ]
    merits = [game.merit(total, wins) for _, total, wins in tallies]
    places = [
        Place(1 + sum(other > merit for other in merits), *tally)
        for tally, merit in zip(tallies, merits, strict=True)
    ]
    return sorted(places, key=lambda place: place.rank)

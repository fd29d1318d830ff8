"""How the seats at a table stand over a session's rounds."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from classroom.play.models import Score, Seat
from games import catalog


@dataclass(frozen=True)
class Place:
    rank: int  # ties share one
    seat: Seat  # in the last round that was scored
    total: int
    wins: int


def standings(game_name: str, table_ids: Iterable[int]) -> dict[int, list[Place]]:
    """Each table's places, best first. A table with no scored round has none."""
    scores = (
        Score.objects.filter(seat__round__table__in=list(table_ids), seat__round__voided_at=None)
        .select_related("seat__round")
        .prefetch_related("seat__students")
        .order_by("seat__round__number", "seat__number")
    )
    by_table: defaultdict[int, defaultdict[int, list[Score]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for score in scores:
        by_table[score.seat.round.table_id][score.seat.number].append(score)
    game = catalog.find(game_name)
    return {table: _places(game, list(seats.values())) for table, seats in by_table.items()}


def _places(game: catalog.Game, by_seat: list[list[Score]]) -> list[Place]:
    tallies = [
        (scores[-1].seat, sum(score.points for score in scores), sum(score.won for score in scores))
        for scores in by_seat
    ]
    merits = [game.merit(total, wins) for _, total, wins in tallies]
    places = [
        Place(1 + sum(other > merit for other in merits), *tally)
        for tally, merit in zip(tallies, merits, strict=True)
    ]
    return sorted(places, key=lambda place: place.rank)

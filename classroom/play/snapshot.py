"""A table as it stands, read once for all the screens at it."""

from dataclasses import dataclass, field
from datetime import datetime
from hashlib import blake2s
from typing import Any

from classroom.people.access import students_in
from classroom.people.models import User
from classroom.people.names import short_names
from classroom.play import flow, sharing
from classroom.play.models import Arrival, Round, Seat, Table
from classroom.play.standing import Place, standings
from games.catalog import Game


@dataclass(frozen=True)
class Playing:
    round: Round
    game: Game
    state: Any
    seats: list[Seat]


@dataclass(frozen=True)
class Snapshot:
    table: Table
    arrivals: list[Arrival]  # in order
    names: dict[int, str]
    due_at: datetime | None  # when to call `flow.tend`
    playing: Playing | None = None
    standing: list[Place] = field(default_factory=list)

    @property
    def stamp(self) -> str:
        """Changes whenever a screen could."""
        parts: list[object] = [self.table.starts_at, self.table.finished_at]
        parts += [(arrival.student_id, arrival.has_left) for arrival in self.arrivals]
        if playing := self.playing:
            parts += [playing.round.pk, playing.round.version, [s.ready for s in playing.seats]]
        return blake2s(repr(parts).encode(), digest_size=8).hexdigest()


def take(table_id: int, earlier: Snapshot | None = None) -> Snapshot:
    round_ = flow.latest_round(table_id)
    table = Table.objects.select_related("assignment__school_class").get(pk=table_id)
    arrivals = list(table.arrivals.order_by("pk"))
    names = earlier.names if earlier and earlier.arrivals == arrivals else _names(table)
    if round_ is None:
        return Snapshot(table, arrivals, names, due_at=table.starts_at)

    game, state = round_.load()
    seats = list(round_.seats.order_by("number").prefetch_related("students"))
    return Snapshot(
        table,
        arrivals,
        names,
        due_at=flow.next_due(table, round_, game, state, seats, sharing.deserted_seats(arrivals)),
        playing=Playing(round_, game, state, seats),
        standing=standings(game.name, [table.pk]).get(table.pk, []) if table.finished_at else [],
    )


def _names(table: Table) -> dict[int, str]:
    here = list(User.objects.filter(arrivals__table=table))
    # Told apart within the whole class, so that they match the names tapped at sign-in.
    names = short_names({*students_in(table.assignment.school_class), *here})
    return {student.pk: names[student.pk] for student in here}

"""A table as it stands, read once for all the screens at it."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from classroom.people.access import students_in
from classroom.people.models import User
from classroom.people.names import short_names
from classroom.play import flow
from classroom.play.models import Round, Seat, Table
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
    names: dict[int, str]  # of the children at the table, in order of arrival
    due_at: datetime | None  # when to call `flow.tend`
    playing: Playing | None = None
    standing: list[Place] = field(default_factory=list)


def take(table_id: int, earlier: Snapshot | None = None) -> Snapshot:
    round_ = flow.latest_round(table_id)
    table = Table.objects.select_related("assignment__school_class").get(pk=table_id)
    if round_ is None:
        return Snapshot(table, _names(table), due_at=table.starts_at)

    same_round = earlier and earlier.playing and earlier.playing.round == round_
    game, state = round_.load()
    seats = list(round_.seats.order_by("number").prefetch_related("students"))
    return Snapshot(
        table,
        earlier.names if earlier and same_round else _names(table),
        due_at=flow.next_due(table, round_, game, state, seats),
        playing=Playing(round_, game, state, seats),
        standing=standings(game.name, [table.pk]).get(table.pk, []) if table.finished_at else [],
    )


def _names(table: Table) -> dict[int, str]:
    here = list(User.objects.filter(arrivals__table=table).order_by("arrivals__pk"))
    # Told apart within the whole class, so that they match the names tapped at sign-in.
    names = short_names({*students_in(table.assignment.school_class), *here})
    return {student.pk: names[student.pk] for student in here}

"""A table as it stands, read once for all the screens at it."""

from dataclasses import dataclass, field
from datetime import datetime
from hashlib import blake2s
from typing import Any

from classroom.people.access import students_in
from classroom.people.models import User
from classroom.people.names import short_names
from classroom.play import flow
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
    arrivals: list[Arrival]  # those with a seat, in order
    names: dict[int, str]
    due_at: datetime | None  # when to call `flow.tend`
    playing: Playing | None = None
    standing: list[Place] = field(default_factory=list)

    @property
    def stamp(self) -> str:
        """Changes whenever a screen could."""
        table, assignment = self.table, self.table.assignment
        parts: list[object] = [table.starts_at, table.finished_at]
        parts += [assignment.paused_at, assignment.winding_up]
        parts += [(one.student_id, one.party, one.has_left) for one in self.arrivals]
        parts += [(place.seat.pk, place.rank, place.total) for place in self.standing]
        if playing := self.playing:
            parts += [playing.round.pk, playing.round.version, [s.ready for s in playing.seats]]
        return blake2s(repr(parts).encode(), digest_size=8).hexdigest()


def take(table_id: int, earlier: Snapshot | None = None) -> Snapshot:
    """Raises `Table.DoesNotExist` for one whose children were all moved before it started."""
    round_ = flow.latest_round(table_id)
    table = Table.objects.select_related("assignment__school_class").get(pk=table_id)
    arrivals = list(table.arrivals.seated().order_by("pk"))
    playing, standing = None, []
    due_at = None if table.assignment.paused_at else table.starts_at
    if round_:
        seats = list(round_.seats.order_by("number").prefetch_related("students"))
        playing = Playing(round_, *round_.load(), seats)
        due_at = flow.next_due(table, round_, playing.game, playing.state, seats, arrivals)
        if table.finished_at:
            standing = standings(round_.game, [table.pk]).get(table.pk, [])
    if not table.finished_at:
        due_at = min(filter(None, (due_at, table.assignment.due_at)), default=None)

    shown = [*(playing.seats if playing else ()), *(place.seat for place in standing)]
    named = {student.pk for seat in shown for student in seat.students.all()}
    named |= {arrival.student_id for arrival in arrivals}
    names = earlier.names if earlier and earlier.names.keys() == named else _names(table, named)
    return Snapshot(table, arrivals, names, due_at, playing, standing)


def _names(table: Table, student_ids: set[int]) -> dict[int, str]:
    here = User.objects.filter(pk__in=student_ids)
    # Told apart within the whole class, so that they match the names tapped at sign-in.
    names = short_names({*students_in(table.assignment.school_class), *here})
    return {student.pk: names[student.pk] for student in here}

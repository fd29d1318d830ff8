"""Which scene a child is in, and what its templates get: a view of the round, never its state."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from classroom.play import timing
from classroom.play.names import seat_name
from classroom.play.screens import arithmetic, snap
from classroom.play.snapshot import Playing, Snapshot

Context = dict[str, Any]

PRESENTERS: dict[str, Callable[[Any, int], Context]] = {
    "arithmetic": arithmetic.present,
    "snap": snap.present,
}


@dataclass(frozen=True)
class Chair:
    number: int
    name: str
    is_bot: bool
    is_me: bool
    seen: Any  # the game's view of the seat


def scene_for(snapshot: Snapshot, student_id: int, now: datetime) -> tuple[str, Context]:
    table, playing = snapshot.table, snapshot.playing
    context: Context = {"assignment": table.assignment}
    if playing is None:
        if table.finished_at:
            return "final", context
        return "gathering", context | {
            "names": list(snapshot.names.values()),
            "empty_seats": range(table.assignment.table_size - len(snapshot.names)),
            "ms_left": table.starts_at and max(0, (table.starts_at - now) // timing.MILLISECOND),
        }

    seat = next(s for s in playing.seats if any(one.pk == student_id for one in s.students.all()))
    view = playing.game.rules.view(playing.state, seat.number)
    chairs = _chairs(snapshot, playing, view)
    clock_ms = timing.reading(playing.round, now)
    shown = PRESENTERS[playing.game.name](view, clock_ms)
    if table.finished_at and (seat.ready or not shown["has_result"]):
        return "final", context | _final(snapshot, chairs, seat.number)

    time_out = playing.game.rules.deadline(playing.state)
    return playing.game.name, context | shown | {
        "round_id": playing.round.pk,
        "round_number": playing.round.number,
        "is_last_round": bool(table.finished_at) or playing.round.number >= table.assignment.rounds,
        "view": view,
        "chairs": chairs,
        # From the child's left, round to their right.
        "others": chairs[seat.number + 1 :] + chairs[: seat.number],
        "away": view.seats[seat.number].away and not playing.state.over,
        "ready": seat.ready,
        "ms_left": None if time_out is None else max(0, time_out - clock_ms),
    }


def _chairs(snapshot: Snapshot, playing: Playing, view: Any) -> list[Chair]:
    return [
        Chair(
            seat.number,
            seat_name(seat, snapshot.names),
            is_bot=bool(seat.bot),
            is_me=seat.number == view.seat,
            seen=view.seats[seat.number],
        )
        for seat in playing.seats
    ]


def _final(snapshot: Snapshot, chairs: list[Chair], seat: int) -> Context:
    """The winners and the child's own result. Nobody is shown in last place."""
    places = {place.seat.number: place for place in snapshot.standing}
    leaders = [chairs[number] for number, place in places.items() if place.rank == 1]
    nobody_scored = len(leaders) == len(chairs) and not any(p.wins for p in places.values())
    return {"own": places.get(seat), "winners": [] if nobody_scored else leaders}

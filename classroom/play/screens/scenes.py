"""Which scene a child is in, and what its templates get: a view of the round, never its state."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from classroom.play import sharing, timing
from classroom.play.names import joined, seat_name
from classroom.play.screens import arithmetic, snap
from classroom.play.snapshot import Snapshot
from games.catalog import Game

Context = dict[str, Any]

PRESENTERS: dict[str, Callable[[Any, int], Context]] = {
    "arithmetic": arithmetic.present,
    "snap": snap.present,
}


@dataclass(frozen=True)
class Chair:
    number: int
    name: str
    is_bot: bool = False
    is_me: bool = False
    seen: Any = None  # the game's view of the seat


def scene_for(snapshot: Snapshot, company: Sequence[int], now: datetime) -> tuple[str, Context]:
    table, playing = snapshot.table, snapshot.playing
    context: Context = {"assignment": table.assignment}
    if playing is None:
        if table.finished_at:
            return "final", context
        return "gathering", context | _gathering(snapshot, now)

    here = sharing.at_device(company, snapshot.arrivals)
    seat = playing.seats[here[0].seat_number]
    dealt_in = {student.pk for student in seat.students.all()}
    mover = sharing.mover(here, snapshot.arrivals, dealt_in, team=table.assignment.in_teams)
    names = [seat_name(each, snapshot.names) for each in playing.seats]
    clock_ms = timing.reading(playing.round, now)
    shown = round_scene(playing.game, playing.state, seat.number, names, clock_ms)
    if table.finished_at and (seat.ready or mover is None or not shown["has_result"]):
        return "final", context | _final(snapshot, shown["chairs"], seat.number)

    context |= {"round_id": playing.round.pk, "round_number": playing.round.number}
    if mover is None:
        return "partner", context | {"whose_round": names[seat.number]}
    if seat.is_team:
        context["team"] = names[seat.number]
    elif len(here) < len(company):
        # A friend at the device has a seat elsewhere, or is from another class.
        context["only_player"] = snapshot.names[mover]
    elif len(_names_at(snapshot, seat.number)) > 1:
        context["whose_round"] = snapshot.names[mover]
    return playing.game.name, context | shown | {
        "is_last_round": bool(table.finished_at) or playing.round.number >= table.assignment.rounds,
        "ready": seat.ready,
    }


def round_scene(game: Game, state: Any, seat: int, names: Sequence[str], clock_ms: int) -> Context:
    """A round as one seat sees it, whether or not it is stored anywhere."""
    view = game.rules.view(state, seat)
    chairs = [
        Chair(number, name, bool(state.players[number].bot), number == seat, view.seats[number])
        for number, name in enumerate(names)
    ]
    time_out = game.rules.deadline(state)
    return PRESENTERS[game.name](view, clock_ms) | {
        "view": view,
        "chairs": chairs,
        # From the child's left, round to their right.
        "others": chairs[seat + 1 :] + chairs[:seat],
        "actor": None if view.event.seat is None else chairs[view.event.seat],
        "away": view.seats[seat].away and not state.over,
        "ms_left": None if time_out is None else max(0, time_out - clock_ms),
    }


def _names_at(snapshot: Snapshot, seat: int) -> list[str]:
    return [snapshot.names[one.student_id] for one in snapshot.arrivals if one.seat_number == seat]


def _gathering(snapshot: Snapshot, now: datetime) -> Context:
    table = snapshot.table
    seats = range(table.assignment.table_size)
    return {
        "chairs": [Chair(number, joined(_names_at(snapshot, number))) for number in seats],
        "ms_left": table.starts_at and max(0, (table.starts_at - now) // timing.MILLISECOND),
    }


def _final(snapshot: Snapshot, chairs: list[Chair], seat: int) -> Context:
    """The winners and the child's own result. Nobody is shown in last place."""
    places = {place.seat.number: place for place in snapshot.standing}
    if not any(place.wins for place in places.values()):
        return {"own": places.get(seat)}
    winners = [
        # Partners win together, whoever played the last round.
        Chair(number, joined(_names_at(snapshot, number)) or chair.name, chair.is_bot, chair.is_me)
        for number, chair in enumerate(chairs)
        if places[number].rank == 1
    ]
    return {"own": places[seat], "winners": winners, "won": places[seat].rank == 1}

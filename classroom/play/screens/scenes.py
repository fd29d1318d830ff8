"""Which scene a child is in, and what its templates get: a view of the round, never its state."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from classroom.play import sharing, timing
from classroom.play.models import Seat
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
    paused = table.assignment.paused_at is not None and not table.finished_at
    context: Context = {"assignment": table.assignment, "paused": paused}
    if playing is None:
        if table.finished_at:
            return "final", context
        return "gathering", context | _gathering(snapshot, now)

    here = sharing.at_device(company, snapshot.arrivals)
    seat = next((each for each in playing.seats if here and each.party == here[0].party), None)
    if seat is None:  # they have just been moved, and their screen is about to follow
        return "moving", context
    dealt_in = {student.pk for student in seat.students.all()}
    mover = sharing.mover(here, snapshot.arrivals, dealt_in, team=table.assignment.in_teams)
    names = [seat_name(each, snapshot.names) for each in playing.seats]
    clock_ms = timing.reading(playing.round, now)
    shown = round_scene(playing.game, playing.state, seat.number, names, clock_ms)
    if table.finished_at and (seat.ready or mover is None or not shown["has_result"]):
        return "final", context | _final(snapshot, here[0].party)

    is_last = bool(table.finished_at) or table.assignment.is_last_round(playing.round.number)
    context |= {"round_id": playing.round.pk, "round_number": playing.round.number}
    if paused:
        shown["ms_left"] = None
    if mover is None:
        return "partner", context | {"whose_round": names[seat.number]}
    if seat.is_team:
        context["team"] = names[seat.number]
    elif len(here) < len(company):
        # A friend at the device has a seat elsewhere, or is from another class.
        context["only_player"] = snapshot.names[mover]
    elif len(_names_at(snapshot, seat.number)) > 1:
        context["whose_round"] = snapshot.names[mover]
    context |= {"is_last_round": is_last, "ready": seat.ready, "offers_sums": True}
    return playing.game.name, context | shown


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
    taken = {arrival.seat_number or 0 for arrival in snapshot.arrivals}
    seats = sorted(taken | set(range(table.assignment.table_size)))
    starts_at = None if table.assignment.paused_at else table.starts_at
    return {
        "chairs": [Chair(number, joined(_names_at(snapshot, number))) for number in seats],
        "ms_left": starts_at and max(0, (starts_at - now) // timing.MILLISECOND),
    }


def _final(snapshot: Snapshot, party: int) -> Context:
    """The winners and the child's own result. Nobody is shown in last place."""
    own = next((place for place in snapshot.standing if place.seat.party == party), None)
    if not any(place.wins for place in snapshot.standing):
        return {"own": own}
    winners = [
        Chair(seat.number, _party_name(snapshot, seat), bool(seat.bot), seat.party == party)
        for seat in (place.seat for place in snapshot.standing if place.rank == 1)
    ]
    return {"own": own, "winners": winners, "won": own is not None and own.rank == 1}


def _party_name(snapshot: Snapshot, seat: Seat) -> str:
    """Partners win together, whoever played the last round."""
    members = (one.student_id for one in snapshot.arrivals if one.party == seat.party)
    return joined(snapshot.names[pk] for pk in members) or seat_name(seat, snapshot.names)

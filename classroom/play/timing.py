"""The round's clock, and what falls due on it when no child moves."""

from datetime import datetime, timedelta
from typing import Any

from classroom.play.models import Round
from games.catalog import Game
from games.engine import Actor, Move, Wait

MILLISECOND = timedelta(milliseconds=1)
# Long enough for a six-year-old to count five cards on their fingers.
PATIENCE_MS = 180_000
# A turn takes two taps, and a bot playing it costs the child no sums.
TURN_PATIENCE_MS = 60_000
TURN_TASKS = ("turns", "discard")
# Every open screen wakes the referee on time, so a deadline missed by this much had no audience.
UNATTENDED_MS = 5_000


def reading(round_: Round, now: datetime) -> int:
    if round_.paused:
        return round_.clock_ms
    return round_.clock_ms + max(0, (now - round_.clock_at) // MILLISECOND)


def moment(round_: Round, clock_ms: int) -> datetime:
    return round_.clock_at + (clock_ms - round_.clock_ms) * MILLISECOND


def deadline(game: Game, state: Any) -> int | None:
    give_up = _give_up_waiting(game, state)
    times = [game.deadline(state), give_up.at if give_up else None]
    return min((at for at in times if at is not None), default=None)


def overdue_move(game: Game, state: Any, clock_ms: int) -> Move | None:
    due = deadline(game, state)
    if due is None or due > clock_ms:
        return None
    if game.deadline(state) == due:
        return game.automatic_move(state)
    return _give_up_waiting(game, state)


def present(state: Any) -> set[int]:
    """The seats of children who are not away."""
    return {seat for seat, player in enumerate(state.players) if not (player.bot or player.away)}


def holding_up(game: Game, state: Any) -> list[Wait]:
    """Children who keep another child waiting, with no time limit. Bots never mind waiting."""
    awaited = [wait for wait in game.rules.waits(state) if not wait.bot]
    kept_waiting = present(state) - {wait.seat for wait in awaited}
    return awaited if kept_waiting and game.rules.deadline(state) is None else []


def _give_up_waiting(game: Game, state: Any) -> Move | None:
    """Mark a child away who has long held the table up."""
    longest = min(holding_up(game, state), key=lambda wait: wait.since, default=None)
    if longest is None:
        return None
    patience = TURN_PATIENCE_MS if longest.task in TURN_TASKS else PATIENCE_MS
    # From the table's last move. After "eyes on me", the first child to play again hasn't waited.
    return Move("away", longest.seat, at=state.now + patience, by=Actor.HOST)

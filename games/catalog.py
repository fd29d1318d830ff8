"""Every game and rules version that a stored round can name."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from games import codec
from games.arithmetic import bot as arithmetic_bot
from games.arithmetic import rules as arithmetic_rules
from games.arithmetic import state as arithmetic_state
from games.chance import Dice
from games.engine import Actor, Bot, Move, Rules, Wait
from games.snap import bot as snap_bot
from games.snap import rules as snap_rules
from games.snap import state as snap_state


@dataclass(frozen=True)
class Game:
    """One version of a game's rules, with its bot.

    Its state has `seed`, `now`, `over`, and `players` that each have `away`.
    """

    name: str
    version: int
    seats: range
    rules: Rules[Any, Any, Any]
    bot: Bot[Any]
    options_type: type[Any]
    state_type: type[Any]
    # From a seat's total and rounds won to what a session's standing sorts by, highest first.
    merit: Callable[[int, int], tuple[int, ...]]

    def options(self, chosen: Mapping[str, Any]) -> Any:
        """The printed rules, with the chosen changes. Raises `ValueError` for a bad one."""
        try:
            return self.options_type(**chosen)
        except TypeError as error:
            raise ValueError(str(error)) from error

    def load(self, data: Any) -> Any:
        return codec.from_json(self.state_type, data)

    def deadline(self, state: Any) -> int | None:
        """When a bot or the clock next moves."""
        due = self._next_due(state)
        return due[0] if due else None

    def automatic_move(self, state: Any) -> Move | None:
        """The move that happens at `deadline` unless a child moves first."""
        due = self._next_due(state)
        if due is None:
            return None
        at, wait = due
        if wait is None or wait.bot is None:
            return Move("time_out", at=at, by=Actor.CLOCK)
        move = self.bot.choose(self.rules.view(state, wait.seat), wait.bot, _dice(state, wait))
        return replace(move, seat=wait.seat, at=at, by=Actor.BOT)

    def _next_due(self, state: Any) -> tuple[int, Wait | None] | None:
        due: list[tuple[int, Wait | None]] = [
            (wait.since + self.bot.pace(wait.task, wait.bot, _dice(state, wait)), wait)
            for wait in self.rules.waits(state)
            if wait.bot
        ]
        if (time_out := self.rules.deadline(state)) is not None:
            due.append((time_out, None))
        if not due:
            return None
        at, wait = min(due, key=lambda pair: pair[0])
        return max(at, state.now), wait


def _dice(state: Any, wait: Wait) -> Dice:
    return Dice(state.seed).apart(f"{wait.seat}/{wait.task}/{wait.since}")


GAMES = (
    Game(
        name="arithmetic",
        version=1,
        seats=arithmetic_rules.SEATS,
        rules=arithmetic_rules,
        bot=arithmetic_bot,
        options_type=arithmetic_state.Options,
        state_type=arithmetic_state.State,
        merit=lambda total, wins: (total,),
    ),
    Game(
        name="snap",
        version=1,
        seats=snap_rules.SEATS,
        rules=snap_rules,
        bot=snap_bot,
        options_type=snap_state.Options,
        state_type=snap_state.State,
        merit=lambda total, wins: (wins, total),
    ),
)


def find(name: str, version: int | None = None) -> Game:
    """That version of the game, or else its newest."""
    for game in reversed(GAMES):
        if game.name == name and version in (None, game.version):
            return game
    raise LookupError(f"No game {name!r} with rules version {version}")

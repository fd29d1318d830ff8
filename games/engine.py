"""What every game's rules have in common. Times are milliseconds on the round's own clock."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Generic, Protocol, TypeVar

from games.chance import Dice
from games.facts import Fact

T = TypeVar("T")
Options = TypeVar("Options")
State = TypeVar("State")
View_co = TypeVar("View_co", covariant=True)
View_contra = TypeVar("View_contra", contravariant=True)


class Refused(Exception):
    """The rules forbid the move. Wrong arithmetic is never refused."""

    def __init__(self, reason: str, **details: Any) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = details


class Actor(StrEnum):
    PLAYER = "player"
    BOT = "bot"
    CLOCK = "clock"
    HOST = "host"  # the teacher, or the referee on their behalf


class Strength(StrEnum):
    GENTLE = "gentle"
    STEADY = "steady"
    SHARP = "sharp"


# Every game accepts these, and only from the actor named. The first two name a seat.
TABLE_MOVES = {
    "away": Actor.HOST,
    "back": Actor.HOST,
    "move_on": Actor.HOST,
    "end_now": Actor.HOST,
    "time_out": Actor.CLOCK,
}


@dataclass(frozen=True, slots=True)
class Move:
    kind: str
    seat: int | None = None
    data: Mapping[str, Any] = field(default_factory=dict)
    at: int = 0
    by: Actor = Actor.PLAYER
    id: str = ""  # made by the browser, so that a resend can be recognised

    def unpack(self, **kinds: type) -> tuple[Any, ...]:
        """The move's data, which must be exactly these fields with these types."""
        if not isinstance(self.data, Mapping):
            raise Refused("malformed")
        if {name: type(value) for name, value in self.data.items()} != kinds:
            raise Refused("malformed")
        return tuple(self.data[name] for name in kinds)


@dataclass(frozen=True, slots=True)
class Entrant:
    """A seat at the deal. `total` is None until it has a score to carry in."""

    bot: Strength | None = None
    total: int | None = None


@dataclass(frozen=True, slots=True)
class Setup(Generic[Options]):
    options: Options
    seats: tuple[Entrant, ...]
    seed: str
    number: int = 1


@dataclass(frozen=True, slots=True)
class Wait:
    """A seat that can move. `bot` is who will play it, if not a child."""

    seat: int
    task: str
    since: int
    bot: Strength | None


@dataclass(frozen=True, slots=True)
class Event:
    """The last thing that the whole table saw happen. `number` tells a repeat from a new one."""

    number: int
    kind: str
    seat: int | None = None

    def then(self, kind: str, seat: int | None = None) -> "Event":
        return Event(self.number + 1, kind, seat)


DEALT = Event(0, "deal")


class Rules(Protocol[Options, State, View_co]):
    def start(self, setup: Setup[Options]) -> State: ...

    def apply(self, state: State, move: Move) -> tuple[State, tuple[Fact, ...]]:
        """The next state and what to record, or `Refused`."""

    def view(self, state: State, seat: int) -> View_co:
        """All that the seat may see."""

    def deadline(self, state: State) -> int | None:
        """When a `time_out` falls due."""

    def waits(self, state: State) -> tuple[Wait, ...]: ...

    def stage(self, state: State) -> tuple[str, int]:
        """The phase, and the step in it that `move_on` would skip."""

    def has_finished(self, state: State, seat: int) -> bool:
        """Whether the seat has nothing left to do in this round."""


class Bot(Protocol[View_contra]):
    def pace(self, task: str, strength: Strength, dice: Dice) -> int:
        """How long the bot thinks before it does the task."""

    def choose(self, view: View_contra, strength: Strength, dice: Dice) -> Move: ...


def check_sender(move: Move, seats: int) -> None:
    """Refuse a move from the wrong kind of actor, or for a seat that isn't there."""
    if type(move.kind) is not str:
        raise Refused("malformed")
    if move.kind in TABLE_MOVES:
        if move.by != TABLE_MOVES[move.kind]:
            raise Refused("not_allowed")
        move.unpack()
        if move.kind not in ("away", "back"):
            return
    elif move.by not in (Actor.PLAYER, Actor.BOT):
        raise Refused("not_allowed")
    if type(move.seat) is not int or move.seat not in range(seats):
        raise Refused("no_such_seat")


def check_option(name: str, value: object, kind: type, allowed: Container[Any]) -> None:
    if type(value) is not kind or value not in allowed:
        raise ValueError(f"{name} can't be {value!r}")


def time_taken(since: int, now: int) -> int:
    """Capped, so that an answer to a round left open for weeks still fits a database integer."""
    return min(now - since, 2**31 - 1)


def swapped(items: Sequence[T], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def without(items: Sequence[T], gone: Container[T]) -> tuple[T, ...]:
    return tuple(item for item in items if item not in gone)

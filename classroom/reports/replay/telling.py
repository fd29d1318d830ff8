"""What each game's part of a replay is given, and gives back."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from games.engine import Move
from games.facts import Fact
from games.sums import Sum

State = TypeVar("State")


@dataclass(frozen=True)
class Played(Generic[State]):
    """A move, with the round before and after it."""

    before: State
    move: Move
    after: State
    facts: tuple[Fact, ...]
    names: Sequence[str]  # by seat

    @property
    def seat(self) -> int:
        assert self.move.seat is not None
        return self.move.seat


@dataclass(frozen=True)
class Marked:
    sum: Sum
    said: int
    label: str = ""
    first_try: bool = True
    too_late: bool = False

    @property
    def correct(self) -> bool:
        return self.said == self.sum.value


@dataclass(frozen=True)
class Told:
    what: str
    answer: Marked | None = None

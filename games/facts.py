"""What a move can yield for the record. Facts name seats, never people."""

from dataclasses import dataclass

from games.sums import Sum


@dataclass(frozen=True, slots=True)
class Attempt:
    """A child's answer to a sum. A bot never yields one."""

    seat: int
    step: str
    sum: Sum
    said: int
    first_try: bool
    took_ms: int

    @property
    def correct(self) -> bool:
        return self.said == self.sum.value


@dataclass(frozen=True, slots=True)
class Equation:
    """A Snap It Up claim, by a child or a bot, against the target that they saw."""

    seat: int
    sum: Sum
    target: int
    first_try: bool
    too_late: bool

    @property
    def correct(self) -> bool:
        return self.target == self.sum.value


@dataclass(frozen=True, slots=True)
class NeighbourCheck:
    seat: int
    claimed: int
    true_score: int
    said: int


@dataclass(frozen=True, slots=True)
class MissedChance:
    """A discard from a hand that could have made the target. `None` is a wild."""

    seat: int
    hand: tuple[int | None, ...]
    target: int


@dataclass(frozen=True, slots=True)
class Score:
    """A seat's true result: ArithmeTic's round score, or Snap It Up's correct equations."""

    seat: int
    points: int
    total: int
    won: bool
    # ArithmeTic only. Points missed are None where the child didn't choose the lay-down.
    lay_down: str = ""
    points_missed: int | None = None


Fact = Attempt | Equation | NeighbourCheck | MissedChance | Score

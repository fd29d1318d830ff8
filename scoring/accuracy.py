"""How often a child is right, and how far that figure can be trusted."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist
from typing import Self

FEWEST_FOR_A_PERCENTAGE = 10
_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class Interval:
    """In whole percentages."""

    low: int
    high: int


@dataclass(frozen=True, slots=True)
class Accuracy:
    right: int = 0
    attempts: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.right <= self.attempts:
            raise ValueError(f"{self.right} of {self.attempts} is impossible")

    @classmethod
    def of(cls, marks: Iterable[bool]) -> Self:
        marked = list(marks)
        return cls(sum(marked), len(marked))

    def __add__(self, other: "Accuracy") -> "Accuracy":
        return Accuracy(self.right + other.right, self.attempts + other.attempts)

    def __str__(self) -> str:
        return f"{self.right} of {self.attempts}"

    @property
    def wrong(self) -> int:
        return self.attempts - self.right

    @property
    def enough(self) -> bool:
        return self.attempts >= FEWEST_FOR_A_PERCENTAGE

    @property
    def percent(self) -> int | None:
        """None for too few attempts. Halves round up, but never to 100, nor anything to 0."""
        if not self.enough:
            return None
        rounded = (200 * self.right + self.attempts) // (2 * self.attempts)
        return min(max(rounded, 1 if self.right else 0), 99 if self.wrong else 100)

    @property
    def interval(self) -> Interval | None:
        """The 95% Wilson score interval, or None with no attempts."""
        if not self.attempts:
            return None
        centre = self.right + _Z**2 / 2
        reach = _Z * sqrt(self.right * self.wrong / self.attempts + _Z**2 / 4)
        low, high = (
            round(100 * end / (self.attempts + _Z**2)) for end in (centre - reach, centre + reach)
        )
        # `percent` is kept off 0 and 100, and must still lie inside its own interval.
        return Interval(min(low, 99) if self.wrong else low, max(high, 1) if self.right else high)

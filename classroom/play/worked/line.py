"""A sum as jumps along a number line."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from games.sums import Sum, Term

MOST_JUMPS_A_TERM = 3
ROOM = 36  # along the line, in digits; a stop takes its own and two more


@dataclass(frozen=True, slots=True)
class Leg:
    """One term's journey: where it starts, then where each of its jumps lands."""

    term: Term
    stops: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Line:
    sum: Sum
    legs: tuple[Leg, ...]

    @property
    def start(self) -> int:
        return self.sum.terms[0].value

    @property
    def jumps(self) -> list[tuple[int, int]]:
        return [jump for leg in self.legs for jump in pairwise(leg.stops)]

    @property
    def stops(self) -> list[int]:
        return sorted({self.start, *(end for _, end in self.jumps)})


def line_for(question: Sum) -> Line:
    """The easiest jumps that there is room to label."""
    for route in (_by_place, _by_tens, _by_zero):
        line = _line(question, route)
        roomy = sum(max(len(str(stop)), 2) + 2 for stop in line.stops) <= ROOM
        if roomy and all(len(leg.stops) - 1 <= MOST_JUMPS_A_TERM for leg in line.legs):
            return line
    return _line(question, _by_zero)


def ten_between(start: int, end: int, unit: int = 10) -> int | None:
    """The first multiple of ten that a jump passes over."""
    first = (start // unit + 1) * unit if end > start else (-(-start // unit) - 1) * unit
    return first if min(start, end) < first < max(start, end) else None


def _line(question: Sum, route: Callable[[int, int], list[int]]) -> Line:
    here, legs = question.terms[0].value, []
    for term in question.terms[1:]:
        landings = route(here, here + term.value) if term.number else []
        legs.append(Leg(term, (here, *landings)))
        here += term.value
    return Line(question, tuple(legs))


def _by_zero(start: int, end: int) -> list[int]:
    return [0, end] if start * end < 0 else [end]


def _by_tens(start: int, end: int) -> list[int]:
    """A jump of ones stops at a ten, and a jump of whole tens at a hundred."""
    size = abs(end - start)
    if start * end < 0:
        return [0, end]
    if size < 10:
        stop = ten_between(start, end)
    elif size < 100 and start % 10 == end % 10 == 0:
        stop = ten_between(start, end, 100)
    else:
        stop = None
    return [end] if stop is None else [stop, end]


def _by_place(start: int, end: int) -> list[int]:
    """Hundreds, then tens, then ones. To or from zero, one jump is already easy."""
    if start * end <= 0:
        return _by_zero(start, end)
    digits, way = str(abs(end - start)), 1 if end > start else -1
    stops = [start]
    for place, digit in reversed(list(enumerate(reversed(digits)))):
        if digit != "0":
            stops += _by_tens(stops[-1], stops[-1] + way * int(digit) * 10**place)
    return stops[1:]

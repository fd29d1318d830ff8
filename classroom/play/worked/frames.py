"""Small sums as counters in ten-frames."""

from dataclasses import dataclass
from itertools import pairwise

from games.sums import Sum

MOST_COUNTERS = 20


@dataclass(frozen=True, slots=True)
class Counter:
    term: int  # the term that put it down
    taken: bool


@dataclass(frozen=True, slots=True)
class Frames:
    sum: Sum
    counters: tuple[Counter, ...]


def frames_for(question: Sum) -> Frames | None:
    """Counters are put down and then crossed out, so no term may add after one takes away."""
    if any(one.value < 0 < other.value for one, other in pairwise(question.terms)):
        return None
    added = [max(term.value, 0) for term in question.terms]
    if question.terms[0].value < 0 or question.value < 0 or sum(added) > MOST_COUNTERS:
        return None
    owners = [term for term, count in enumerate(added) for _ in range(count)]
    counters = (Counter(term, place >= question.value) for place, term in enumerate(owners))
    return Frames(question, tuple(counters))

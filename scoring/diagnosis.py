"""Why an answer was wrong, and which mistakes are a child's habits."""

from collections.abc import Iterable, Sequence
from math import exp, inf, log

from games.sums import Sum
from scoring.slips import Slip as Slip
from scoring.slips import answers_from

Pair = tuple[Sum, int]

FEWEST_EXAMPLES = 3
# With ten slips to test, this flags at most 3% of children by chance.
SIGNIFICANCE = 0.003
# Anyone gets this share wrong, and makes any one slip in this share of the sums that allow it.
CARELESS_ERRORS, CARELESS_SLIPS = 0.1, 0.05
# How often a stray wrong answer lands on one given number: most are near misses.
STRAY_BY_DISTANCE, STRAY_FURTHER = {1: 0.25, 2: 0.12, 3: 0.08}, 0.05


def slips(sum: Sum, said: int) -> set[Slip]:
    """The mistakes that would give this answer. Empty for a right or unexplained one."""
    return {slip for slip in Slip if said in answers_from(slip, sum)}


def habits(pairs: Iterable[Pair]) -> set[Slip]:
    """The slips in one child's `(sum, said)` pairs that recur more than carelessness explains.

    An answer supports only one habit: the clearest takes its examples, and the rest are judged
    on what is left.
    """
    left, found = list(pairs), set[Slip]()
    while True:
        surprise, clearest = max((_surprise(slip, left), slip) for slip in Slip)
        if surprise < -log(SIGNIFICANCE):
            return found
        found.add(clearest)
        left = _without(clearest, left)


def _without(slip: Slip, pairs: Sequence[Pair]) -> list[Pair]:
    return [(asked, said) for asked, said in pairs if said not in answers_from(slip, asked)]


def _surprise(slip: Slip, pairs: Sequence[Pair]) -> float:
    """Minus the log of the chance that stray answers would fit the slip this often.

    A child who is often wrong in other ways, as a guesser is, fits it more often by chance.
    """
    others = _without(slip, pairs)
    shown = len(pairs) - len(others)
    if shown < FEWEST_EXAMPLES:
        return -inf
    wrong = sum(said != asked.value for asked, said in others)
    errors = max(CARELESS_ERRORS, (wrong + CARELESS_ERRORS) / (len(others) + 1))
    by_chance = [
        max(CARELESS_SLIPS, errors * _stray_fit(asked, answers))
        for asked, _ in pairs
        if (answers := answers_from(slip, asked))
    ]
    return -_log_binomial_tail(shown, len(by_chance), sum(by_chance) / len(by_chance))


def _stray_fit(asked: Sum, answers: Iterable[int]) -> float:
    step = 10 if answers_from(Slip.OFF_BY_TEN, asked) else 1
    distances = (abs(said - asked.value) // step for said in answers)
    return min(1.0, sum(STRAY_BY_DISTANCE.get(each, STRAY_FURTHER) for each in distances))


def _log_binomial_tail(hits: int, chances: int, rate: float) -> float:
    """Of at least that many hits. In logs, since a year of answers would underflow."""
    term = chances * log(rate)
    terms = [term]
    for count in range(chances, hits, -1):
        term += log(count / (chances - count + 1) * (1 - rate) / rate)
        terms.append(term)
    largest = max(terms)
    return largest + log(sum(exp(each - largest) for each in terms))

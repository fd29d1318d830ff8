"""Which equations some cards can make. `None` is a wild."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations, product

from games.sums import Sum, Term

SIZES = (2, 3)


def solutions(
    values: Iterable[int | None],
    target: int,
    wild_values: Iterable[int],
    *,
    addition_only: bool = False,
) -> Iterator[tuple[tuple[int, ...], Sum]]:
    """Ways to make the target, shortest first: positions in `values`, and the sum they spell."""
    return equations(values, wild_values, target=target, addition_only=addition_only)


def equations(
    values: Iterable[int | None],
    wild_values: Iterable[int],
    *,
    target: int | None = None,
    addition_only: bool = False,
) -> Iterator[tuple[tuple[int, ...], Sum]]:
    """As `solutions`, but with no target, whatever they come to."""
    cards, wilds = tuple(values), tuple(wild_values)
    signs = (False,) if addition_only else (False, True)
    for size in SIZES:
        for positions in combinations(range(len(cards)), size):
            choices = [
                [
                    Term(number, minus, wild=value is None)
                    for number in (wilds if value is None else (value,))
                    for minus in signs
                ]
                for value in (cards[position] for position in positions)
            ]
            for terms in product(*choices):
                if target is None or sum(term.value for term in terms) == target:
                    # Cards that are added go first, since an equation can't start with a minus.
                    pairs = sorted(zip(positions, terms, strict=True), key=lambda p: p[1].minus)
                    if not pairs[0][1].minus:
                        yield tuple(p for p, _ in pairs), Sum(tuple(term for _, term in pairs))


def can_make(
    values: Iterable[int | None],
    target: int,
    wild_values: Iterable[int],
    *,
    addition_only: bool = False,
) -> bool:
    """Whether some two or three of the cards, however many there are, can equal the target."""
    cards, wilds = tuple(values), frozenset(wild_values)
    signs = (1,) if addition_only else (1, -1)
    # Totals reachable with 0 to 3 cards, kept apart by whether any card has been added yet.
    reach: list[set[tuple[int, bool]]] = [{(0, False)}, set(), set(), set()]
    for value, copies in Counter(cards).items():
        numbers = wilds if value is None else (value,)
        steps = [(sign * number, sign > 0) for number in numbers for sign in signs]
        for _ in range(min(copies, max(SIZES))):
            for used in (2, 1, 0):
                reach[used + 1] |= {
                    (total + step, added or adds)
                    for total, added in reach[used]
                    for step, adds in steps
                }
            if any((target, True) in reach[size] for size in SIZES):
                return True
    return False

import csv
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, permutations, product
from math import comb, prod
from pathlib import Path

import pytest

from games.snap.decks import DECKS
from games.snap.equations import can_make, solutions

CASES = Path(__file__).parent / "cases" / "snap-hands.csv"


@cache
def totals(hand, wilds, signs=(1, -1)):
    """Everything that a hand can make, by trying each order, sign and wild value."""
    found = set()
    for size in (2, 3):
        for order in set(permutations(hand, size)):
            for first, *rest in product(*(wilds if card is None else [card] for card in order)):
                for chosen in product(signs, repeat=size - 1):
                    found.add(first + sum(map(int.__mul__, chosen, rest)))
    return found


def test_hands_match_an_independent_calculation():
    rows = list(csv.DictReader(CASES.read_text().splitlines()))
    assert len(rows) == 120
    for row in rows:
        hand = [int(word) if word.isdigit() else None for word in row["hand"].split()]
        made = can_make(hand, int(row["target"]), DECKS[row["deck"]].wild_values)
        assert made == {"yes": True, "no": False}[row["can_make"]], row


@pytest.mark.parametrize("addition_only", [False, True])
@pytest.mark.parametrize("size", [0, 1, 2, 3, 4])
def test_can_make_and_solutions_agree_with_brute_force(size, addition_only):
    wilds = (0, 2, 7)
    for hand in combinations_with_replacement((0, 1, 3, 8, None), size):
        expected = totals(hand, wilds, (1,) if addition_only else (1, -1))
        for target in range(-2, 26):
            made = can_make(hand, target, wilds, addition_only=addition_only)
            assert made == (target in expected), (hand, target)
            if size <= 3:
                ways = solutions(hand, target, wilds, addition_only=addition_only)
                assert (next(ways, None) is not None) == made, (hand, target)


def test_every_solution_is_a_legal_equation_from_the_cards_it_names():
    hand = (2, None, 9)
    ways = list(solutions(hand, 6, range(1, 11)))
    assert {"2 + [4]", "9 - [3]", "2 + 9 - [5]"} <= {str(spelled) for _, spelled in ways}
    for positions, spelled in ways:
        assert spelled.value == 6
        assert not spelled.terms[0].minus
        assert [hand[p] for p in positions] == [None if t.wild else t.number for t in spelled.terms]


@pytest.mark.parametrize(
    ("name", "numbers", "targets"),
    [
        (
            "within-10",
            {0: 2} | dict.fromkeys(range(1, 7), 7) | dict.fromkeys(range(7, 11), 4),
            dict.fromkeys(range(11), 2) | {5: 3, 10: 5},
        ),
        (
            "within-20",
            dict.fromkeys(range(1, 11), 4) | dict.fromkeys(range(11, 21), 2),
            dict.fromkeys(range(1, 21), 1) | dict.fromkeys(range(5, 11), 2),
        ),
        (
            "tens",
            dict.fromkeys(range(10, 101, 10), 6),
            dict.fromkeys(range(10, 101, 10), 2) | dict.fromkeys(range(110, 161, 10), 1),
        ),
    ],
)
def test_each_deck_has_60_numbers_4_wilds_and_26_targets(name, numbers, targets):
    deck = DECKS[name]
    assert (len(deck.cards), len(deck.targets)) == (64, 26)
    assert Counter(deck.cards) == numbers | {None: 4}
    assert Counter(deck.targets) == targets
    assert deck.wild_values == tuple(numbers)


@pytest.mark.parametrize(("name", "percent"), [("within-10", 58), ("within-20", 46), ("tens", 56)])
def test_the_share_of_fresh_hands_that_make_the_target(name, percent):
    deck = DECKS[name]
    copies, targets = Counter(deck.cards), Counter(deck.targets)
    made = 0
    for hand in combinations_with_replacement(copies, 3):
        deals = prod(comb(copies[value], count) for value, count in Counter(hand).items())
        reached = {target for target in targets if can_make(hand, target, deck.wild_values)}
        assert reached == totals(hand, deck.wild_values) & set(targets), hand
        made += deals * sum(targets[target] for target in reached)
    assert round(100 * Fraction(made, comb(64, 3) * 26)) == percent

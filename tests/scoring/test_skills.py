from itertools import product

import pytest

from games.sums import Sum
from scoring.skills import Skill, skills

EXAMPLES = {
    "7 + 0": "zero_one_two",
    "1 + 6": "zero_one_two",
    "9 - 2": "zero_one_two",
    "4 + 4": "doubles",
    "14 - 7": "doubles crossing_ten_down",
    "3 + 4": "near_doubles",
    "7 + 8": "near_doubles crossing_ten_up",
    "7 + 3": "pairs_to_ten",
    "10 - 4": "pairs_to_ten",
    "10 + 6": "ten_and_some",
    "16 - 6": "ten_and_some",
    "10 + 10": "doubles ten_and_some",
    "8 + 5": "crossing_ten_up",
    "13 - 5": "crossing_ten_down",
    "3 + 5": "within_ten",
    "9 - 6": "within_ten",
    "13 + 4": "within_twenty",
    "5 + 4 + 3": "three_terms",
    "8 + [5]": "missing_number crossing_ten_up",
    "30 + 80": "tens",
    "100 - 40 + 10": "tens three_terms",
    "23 + 14": "two_digit",
    "48 - 13": "two_digit",
    "27 + 15": "regrouping",
    "42 - 17": "regrouping",
    "30 - 4": "regrouping",
    "double 4": "doubling doubles",
    "double 27": "doubling regrouping",
    "4 - 9": "below_zero",
    "-3 + 5": "below_zero",
    "2 - 5 + 9": "below_zero three_terms",
}


@pytest.mark.parametrize(("asked", "exercised"), EXAMPLES.items())
def test_a_sum_has_exactly_its_skills(asked, exercised):
    assert skills(Sum.parse(asked)) == set(exercised.split())


def test_every_skill_has_an_example():
    assert set(" ".join(EXAMPLES.values()).split()) == set(Skill)


def test_every_sum_of_two_terms_has_a_skill():
    assert [two for two in product(range(-40, 41), repeat=2) if not skills(Sum.of(*two))] == []

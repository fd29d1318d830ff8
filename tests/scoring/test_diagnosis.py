from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.sums import Sum
from scoring.diagnosis import Slip, habits, slips


def pair(text):
    asked, said = text.split("=")
    return Sum.parse(asked), int(said)


def right(count):
    return [(Sum.of(n % 9 + 1, n % 7 + 2), n % 9 + n % 7 + 3) for n in range(count)]


@pytest.mark.parametrize(
    ("answer", "explained_by"),
    [
        ("7 + 4 = 10", "off_by_one"),
        ("11 - 3 = 9", "off_by_one"),
        ("8 + [3] = 12", "off_by_one"),
        ("30 + 40 = 80", "off_by_ten"),
        ("13 - 5 = 18", "wrong_operation unreduced_borrow"),
        ("9 + 4 = 5", "wrong_operation"),
        ("4 + 9 = 5", "wrong_operation"),
        ("9 + 4 - 2 = 15", "wrong_operation"),
        ("-3 + 5 = 8", "wrong_operation"),
        ("8 + 6 = 41", "reversed_digits"),
        ("27 + 15 = 32", "dropped_carry"),
        ("double 27 = 44", "dropped_carry"),
        ("-27 - 15 = -32", "dropped_carry"),
        ("167 + 58 = 115", "dropped_carry"),
        ("167 + 58 = 125", "dropped_carry"),
        ("42 - 17 = 35", "smaller_from_larger unreduced_borrow"),
        ("13 - 5 = 12", "smaller_from_larger"),
        ("-17 + 43 = 34", "smaller_from_larger"),
        ("52 - 18 = 44", "unreduced_borrow"),
        ("5 + 4 + 3 = 9", "dropped_term"),
        ("4 - 9 = 5", "sign_dropped"),
        ("double 12 = 12", "not_doubled"),
        ("7 + 4 = 11", ""),
        ("7 + 4 = 25", ""),
        ("8 + 6 = 4", ""),
        ("12 + 12 = 12", ""),
        ("48 - 13 = 45", ""),
        ("23 + 14 = 47", ""),
    ],
)
def test_a_wrong_answer_has_exactly_the_slips_that_would_give_it(answer, explained_by):
    assert slips(*pair(answer)) == set(explained_by.split())


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(-(10**12), 10**12) | st.integers(-30, 30), min_size=1, max_size=6))
def test_a_right_answer_has_no_slip(values):
    assert slips(Sum.of(*values), sum(values)) == set()


def test_a_habit_needs_three_examples():
    undoubled = [pair(f"double {n} = {n}") for n in (6, 12, 9)]

    assert habits([]) == habits(undoubled[:2] + right(30)) == set()
    assert habits(undoubled + right(30)) == habits(iter(undoubled)) == {Slip.NOT_DOUBLED}


def test_a_slip_is_weighed_against_its_chances_to_show():
    dropped = [pair(f"{n} + 15 = {n + 5}") for n in (27, 38, 49, 56)]
    carried = [pair("28 + 14 = 42")] * 60

    assert habits(dropped + right(60)) == {Slip.DROPPED_CARRY}
    assert habits(dropped + carried) == set()


def test_answers_that_fit_two_slips_support_only_the_clearer():
    either = [pair(f"{tens}2 - 17 = {tens - 1}5") for tens in range(3, 9)]
    telling = [pair("13 - 5 = 12"), pair("51 - 14 = 43")]

    assert habits(either + telling + right(30)) == {Slip.SMALLER_FROM_LARGER}


def test_a_child_can_have_two_habits():
    unsigned = [pair(f"4 - {n} = {n - 4}") for n in range(6, 12)]
    miscounted = [(asked, said - 1) for asked, said in right(20)]

    assert habits(unsigned + miscounted + right(20)) == {Slip.SIGN_DROPPED, Slip.OFF_BY_ONE}


@pytest.mark.parametrize("count", [60, 5_000])
def test_a_guesser_has_no_habit_however_long_they_guess(count):
    random = Random(count)
    guesses = [(asked, random.randint(0, 20)) for asked, _ in right(count)]

    assert sum(bool(slips(*guess)) for guess in guesses) > count / 20
    assert habits(guesses) == set()


def test_a_years_answers_do_not_underflow():
    assert habits([(asked, said + 1) for asked, said in right(5_000)]) == {Slip.OFF_BY_ONE}

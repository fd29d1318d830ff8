"""What a sum exercises. A skill describes the sum, not the method that the child used."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import accumulate

from games.sums import Sum


class Skill(StrEnum):
    ZERO_ONE_TWO = "zero_one_two"
    DOUBLES = "doubles"
    NEAR_DOUBLES = "near_doubles"
    PAIRS_TO_TEN = "pairs_to_ten"
    TEN_AND_SOME = "ten_and_some"
    CROSSING_TEN_UP = "crossing_ten_up"
    CROSSING_TEN_DOWN = "crossing_ten_down"
    WITHIN_TEN = "within_ten"
    WITHIN_TWENTY = "within_twenty"
    THREE_TERMS = "three_terms"
    MISSING_NUMBER = "missing_number"
    TENS = "tens"
    TWO_DIGIT = "two_digit"
    REGROUPING = "regrouping"
    DOUBLING = "doubling"
    BELOW_ZERO = "below_zero"


def skills(asked: Sum) -> set[Skill]:
    """Several may apply. Every sum of two or more terms has at least one."""
    found = set(_by_shape(asked))
    values = [term.value for term in asked.terms]
    if len(values) == 2 and Skill.BELOW_ZERO not in found:
        found.update(_of_two(*values))
    return found


def _by_shape(asked: Sum) -> Iterator[Skill]:
    numbers = [term.number for term in asked.terms]
    if asked.doubling:
        yield Skill.DOUBLING
    if len(numbers) > 2:
        yield Skill.THREE_TERMS
    if any(term.wild for term in asked.terms):
        yield Skill.MISSING_NUMBER
    if min(accumulate(term.value for term in asked.terms)) < 0:
        yield Skill.BELOW_ZERO
    if all(number and number % 10 == 0 for number in numbers) and max(numbers) > 10:
        yield Skill.TENS


def _of_two(first: int, second: int) -> Iterator[Skill]:
    """A subtraction is the same fact as the addition that it undoes: two parts and a whole."""
    is_taking = second < 0
    parts = (first + second, -second) if is_taking else (first, second)
    if sum(parts) <= 20:
        named = list(_fact(*parts, is_taking=is_taking))
        yield from named or [Skill.WITHIN_TEN if sum(parts) <= 10 else Skill.WITHIN_TWENTY]
    elif sum(part % 10 for part in parts) >= 10:
        yield Skill.REGROUPING
    elif not all(part and part % 10 == 0 for part in parts):
        yield Skill.TWO_DIGIT


def _fact(first: int, second: int, *, is_taking: bool) -> Iterator[Skill]:
    smaller, larger = sorted((first, second))
    if (second if is_taking else smaller) <= 2:
        yield Skill.ZERO_ONE_TWO
    if smaller == larger > 0:
        yield Skill.DOUBLES
    if larger - smaller == 1 and smaller > 1:
        yield Skill.NEAR_DOUBLES
    if smaller + larger == 10 and smaller:
        yield Skill.PAIRS_TO_TEN
    if larger == 10 and smaller:
        yield Skill.TEN_AND_SOME
    if larger < 10 < smaller + larger:
        yield Skill.CROSSING_TEN_DOWN if is_taking else Skill.CROSSING_TEN_UP

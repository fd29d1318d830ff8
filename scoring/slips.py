"""The known mistakes, each as the wrong answers that it would give."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import lru_cache
from itertools import zip_longest

from games.sums import Sum


class Slip(StrEnum):
    OFF_BY_ONE = "off_by_one"
    OFF_BY_TEN = "off_by_ten"
    WRONG_OPERATION = "wrong_operation"
    REVERSED_DIGITS = "reversed_digits"
    DROPPED_CARRY = "dropped_carry"
    SMALLER_FROM_LARGER = "smaller_from_larger"
    UNREDUCED_BORROW = "unreduced_borrow"
    DROPPED_TERM = "dropped_term"
    SIGN_DROPPED = "sign_dropped"
    NOT_DOUBLED = "not_doubled"


@lru_cache(maxsize=50_000)
def answers_from(slip: Slip, asked: Sum) -> frozenset[int]:
    """Empty if the slip can't show in this sum."""
    return frozenset(_ANSWERS[slip](asked)) - {asked.value}


def _off_by_one(asked: Sum) -> Iterator[int]:
    yield from (asked.value - 1, asked.value + 1)


def _off_by_ten(asked: Sum) -> Iterator[int]:
    """Counting on in tens, and miscounting by one of them."""
    if all(term.number and term.number % 10 == 0 for term in asked.terms):
        yield from (asked.value - 10, asked.value + 10)


def _wrong_operation(asked: Sum) -> Iterator[int]:
    if asked.doubling:
        return
    yield sum(term.number for term in asked.terms)
    for term in asked.terms[1:]:
        flipped = asked.value - 2 * term.value
        yield flipped
        if len(asked.terms) == 2 and asked.value > 0:
            yield abs(flipped)  # 4 + 9 is taken as 9 - 4


def _reversed_digits(asked: Sum) -> Iterator[int]:
    tens, ones = divmod(abs(asked.value), 10)
    if 1 <= tens <= 9 and ones:
        yield _sign(asked) * (10 * ones + tens)


def _dropped_carry(asked: Sum) -> Iterator[int]:
    """Any one carry, or all of them. The leftmost column is written down whole."""
    if len({term.minus for term in asked.terms}) > 1:
        return
    lost, carry, uncarried = [], 0, 0
    for place, digits in enumerate(_columns(*(term.number for term in asked.terms))[:-1], 1):
        carry = (sum(digits) + carry) // 10
        lost.append(carry * 10**place)
        uncarried += sum(digits) // 10 * 10**place
    for amount in (*lost, uncarried):
        yield asked.value - _sign(asked) * amount


def _smaller_from_larger(asked: Sum) -> Iterator[int]:
    if columns := _subtraction(asked):
        size = sum(abs(top - bottom) * 10**place for place, (top, bottom) in enumerate(columns))
        yield _sign(asked) * size


def _unreduced_borrow(asked: Sum) -> Iterator[int]:
    """Any one borrow, or all of them."""
    columns = enumerate(_subtraction(asked), 1)
    kept = [10**place for place, (top, bottom) in columns if top < bottom]
    for amount in (*kept, sum(kept)):
        yield asked.value + _sign(asked) * amount


def _dropped_term(asked: Sum) -> Iterator[int]:
    if len(asked.terms) > 2:
        yield from (asked.value - term.value for term in asked.terms)


def _sign_dropped(asked: Sum) -> Iterator[int]:
    yield abs(asked.value)


def _not_doubled(asked: Sum) -> Iterator[int]:
    if asked.doubling:
        yield asked.terms[0].value


def _sign(asked: Sum) -> int:
    return -1 if asked.value < 0 else 1


def _columns(*numbers: int) -> list[tuple[int, ...]]:
    """The ones first."""
    digits = (map(int, reversed(str(number))) for number in numbers)
    return list(zip_longest(*digits, fillvalue=0))


def _subtraction(asked: Sum) -> list[tuple[int, ...]]:
    """The larger number over the smaller, or nothing if the sum isn't a difference of two."""
    if sorted(term.minus for term in asked.terms) != [False, True]:
        return []
    return _columns(*sorted((term.number for term in asked.terms), reverse=True))


_ANSWERS: dict[Slip, Callable[[Sum], Iterator[int]]] = {
    Slip.OFF_BY_ONE: _off_by_one,
    Slip.OFF_BY_TEN: _off_by_ten,
    Slip.WRONG_OPERATION: _wrong_operation,
    Slip.REVERSED_DIGITS: _reversed_digits,
    Slip.DROPPED_CARRY: _dropped_carry,
    Slip.SMALLER_FROM_LARGER: _smaller_from_larger,
    Slip.UNREDUCED_BORROW: _unreduced_borrow,
    Slip.DROPPED_TERM: _dropped_term,
    Slip.SIGN_DROPPED: _sign_dropped,
    Slip.NOT_DOUBLED: _not_doubled,
}

"""Which picture a teacher would draw for a sum."""

from dataclasses import dataclass
from itertools import accumulate, pairwise

from classroom.play.worked.blocks import Blocks, blocks_for
from classroom.play.worked.columns import PLACES, Columns, columns_for
from classroom.play.worked.frames import Frames, frames_for
from classroom.play.worked.line import Line, line_for, ten_between
from games.sums import Sum

MOST_TERMS = 5
MOST_MIXED_TERMS = 3


@dataclass(frozen=True, slots=True)
class Plain:
    """Numbers too big to picture, which only a child's own earlier answers lead to."""

    sum: Sum


Picture = Frames | Line | Blocks | Columns | Plain


@dataclass(frozen=True, slots=True)
class Method:
    """A long sum is first gathered into two numbers, and the picture shows the last step."""

    picture: Picture
    to_add: tuple[Sum, ...] = ()
    to_take: tuple[Sum, ...] = ()


def method_for(question: Sum) -> Method:
    values = [term.value for term in question.terms]
    plus = [value for value in values if value > 0]
    minus = [-value for value in values if value < 0]
    if len(values) <= (MOST_MIXED_TERMS if plus and minus else MOST_TERMS):
        return Method(_picture(question))
    to_add, to_take = _gathered(plus), _gathered(minus)
    if to_add and not minus and len(to_add[-1].terms) <= MOST_TERMS:
        return Method(_picture(to_add[-1]), to_add[:-1])
    return Method(_picture(Sum.difference([sum(plus)], [sum(minus)])), to_add, to_take)


def _gathered(numbers: list[int]) -> tuple[Sum, ...]:
    """The steps to their total. A Tic lists its cards twice, so add them once and double."""
    half = numbers[: len(numbers) // 2]
    if len(half) > 1 and half * 2 == numbers:
        return Sum.of(*half), Sum.double(sum(half))
    return (Sum.of(*numbers),) if len(numbers) > 1 else ()


def _picture(question: Sum) -> Picture:
    totals = list(accumulate(term.value for term in question.terms))
    if max(map(abs, totals)) >= 10**PLACES:
        return Plain(question)
    bridges = any(
        abs(end - start) < 10 and ten_between(start, end) is not None
        for start, end in pairwise(totals)
    )
    if not bridges and (frames := frames_for(question)):
        return frames
    counting_on = totals[0] <= 20 and all(term.number < 10 for term in question.terms[1:])
    if not counting_on and (columns := columns_for(question)):
        return blocks_for(columns) or columns
    return line_for(question)

"""A sum worked place by place, with its regrouping."""

from dataclasses import dataclass

from games.sums import Sum

PLACES = 4  # ones to thousands


@dataclass(frozen=True, slots=True)
class Column:
    place: int  # 0 for ones, 1 for tens
    digits: tuple[int, ...]  # one for each term
    right: int  # how many came from the column on the right, or were broken up for it
    left: int  # how many of the next place were made from this one, or broken up for it
    answer: int


@dataclass(frozen=True, slots=True)
class Columns:
    sum: Sum
    taking: bool
    columns: tuple[Column, ...]  # ones first


def columns_for(question: Sum) -> Columns | None:
    """For adding any numbers, or taking one from another that is no smaller."""
    first, *rest = question.terms
    taking = any(term.minus for term in rest)
    if first.value < 0 or question.value < 0 or (taking and len(rest) > 1):
        return None
    places = len(str(max(first.number, question.value)))
    if places > PLACES:
        return None
    columns, right = [], 0
    for place in range(places):
        digits = tuple(term.number // 10**place % 10 for term in question.terms)
        left, answer = divmod(digits[0] - right - digits[1] if taking else sum(digits) + right, 10)
        columns.append(Column(place, digits, right, abs(left), answer))
        right = abs(left)
    return Columns(question, taking, tuple(columns))

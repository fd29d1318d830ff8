"""The one shape of every question that a child is asked."""

import re
from dataclasses import dataclass
from typing import Self

_NUMBER = r"(?:[0-9]+|\[[0-9]+\])"
_SUM = re.compile(rf"\s*-?\s*{_NUMBER}(?:\s*[+-]\s*{_NUMBER})*\s*")
_TERM = re.compile(r"([+-]?)\s*(\[?)([0-9]+)")
_DOUBLE = re.compile(r"\s*double\s+(-?[0-9]+)\s*")


@dataclass(frozen=True, slots=True)
class Term:
    """The sign is kept apart from the number because "- 0" and "+ 0" are different facts."""

    number: int
    minus: bool = False
    wild: bool = False

    @property
    def value(self) -> int:
        return -self.number if self.minus else self.number


@dataclass(frozen=True, slots=True)
class Sum:
    """Signed terms. As text: `8 + 5 - 2`, `8 + [5]` for a wild, or `double 12`."""

    terms: tuple[Term, ...]
    doubling: bool = False

    @classmethod
    def of(cls, *values: int) -> Self:
        return cls(tuple(Term(abs(value), value < 0) for value in values))

    @classmethod
    def double(cls, value: int) -> Self:
        return cls(cls.of(value, value).terms, doubling=True)

    @classmethod
    def difference(cls, plus: list[int], minus: list[int]) -> Self:
        taken = tuple(Term(abs(value), value >= 0) for value in minus)
        return cls(cls.of(*plus).terms + taken)

    @classmethod
    def parse(cls, text: str) -> Self:
        plain = text.replace("−", "-")
        if doubled := _DOUBLE.fullmatch(plain):
            return cls.double(int(doubled[1]))
        if not _SUM.fullmatch(plain):
            raise ValueError(f"{text!r} is not a sum such as '8 + 5 - 2'")
        return cls(
            tuple(
                Term(int(number), sign == "-", bool(bracket))
                for sign, bracket, number in _TERM.findall(plain)
            )
        )

    @property
    def value(self) -> int:
        return sum(term.value for term in self.terms)

    def __str__(self) -> str:
        if self.doubling:
            return f"double {self.terms[0].value}"
        text = ""
        for term in self.terms:
            if text:
                text += " - " if term.minus else " + "
            elif term.minus:
                text = "-"
            text += f"[{term.number}]" if term.wild else str(term.number)
        return text

"""Cards, groups and what they score."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations, product

SHAPES = ("circle", "crescent", "triangle", "square", "star")
COLOURS = ("violet", "blue", "yellow", "orange", "red")
PROPERTIES = ("number", "shape", "colour")
LEVELS = (1, 2, 3)


@dataclass(frozen=True, slots=True)
class Card:
    number: int
    shape: str
    colour: str

    @staticmethod
    def parse(text: str) -> "Card":
        if text not in _BY_NAME:
            raise ValueError(f"{text!r} is not a card such as '5-star-red'")
        return _BY_NAME[text]

    @staticmethod
    def from_code(code: int) -> "Card":
        return _BY_CODE[code]

    @property
    def parts(self) -> tuple[int, int, int]:
        """The values of its number, shape and colour."""
        return self.number, SHAPES.index(self.shape) + 1, COLOURS.index(self.colour) + 1

    @property
    def code(self) -> int:
        """Its parts as digits, which keeps a stored deck small."""
        number, shape, colour = self.parts
        return number * 100 + shape * 10 + colour

    def worth(self, level: int) -> int:
        return sum(self.parts) if level == 3 else self.number

    def __str__(self) -> str:
        return f"{self.number}-{self.shape}-{self.colour}"


DECK = tuple(Card(*properties) for properties in product(range(1, 6), SHAPES, COLOURS))
_BY_NAME = {str(card): card for card in DECK}
_BY_CODE = {card.code: card for card in DECK}


class Call(StrEnum):
    NOTHING = "nothing"
    SINGLE = "single"
    TIC = "tic"


SHARED_NEEDED = {Call.NOTHING: 0, Call.SINGLE: 1, Call.TIC: 2}


@dataclass(frozen=True, slots=True)
class LayDown:
    call: Call
    group: tuple[Card, ...]
    against: tuple[Card, ...]

    @classmethod
    def parse(cls, text: str) -> "LayDown":
        call, group, against = text.split("|")
        return cls(
            Call(call.strip()),
            tuple(map(Card.parse, group.split())),
            tuple(map(Card.parse, against.split())),
        )

    def score(self, level: int) -> int:
        times = 2 if self.call is Call.TIC else 1
        return times * _worth(self.group, level) - _worth(self.against, level)

    def __str__(self) -> str:
        group, against = (" ".join(map(str, cards)) for cards in (self.group, self.against))
        return f"{self.call} | {group} | {against}".strip()


def shared(cards: tuple[Card, ...]) -> tuple[str, ...]:
    """The properties that every one of the cards has in common."""
    return tuple(name for name in PROPERTIES if len({getattr(card, name) for card in cards}) == 1)


def lay_downs(cards: Iterable[Card], level: int) -> Iterator[LayDown]:
    """Every legal way to lay the hand down."""
    if level not in LEVELS:
        raise ValueError(f"level can't be {level!r}")
    hand = tuple(cards)
    yield LayDown(Call.NOTHING, (), hand)
    for size in range(2, len(hand) + 1):
        for group in combinations(hand, size):
            if in_common := len(shared(group)):
                against = tuple(card for card in hand if card not in group)
                yield LayDown(Call.SINGLE, group, against)
                if in_common >= 2 and level >= 2:
                    yield LayDown(Call.TIC, group, against)


def best_lay_down(cards: Iterable[Card], level: int) -> LayDown:
    return max(lay_downs(cards, level), key=lambda lay_down: lay_down.score(level))


def best_score(cards: Iterable[Card], level: int) -> int:
    """The most that the hand can score."""
    return best_lay_down(cards, level).score(level)


def _worth(cards: tuple[Card, ...], level: int) -> int:
    return sum(card.worth(level) for card in cards)

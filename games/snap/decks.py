"""Tallyhand's own decks. A card or target is known by its position in its deck's list."""

from collections.abc import Iterable
from dataclasses import dataclass

WILDS = 4


@dataclass(frozen=True, slots=True)
class Deck:
    cards: tuple[int | None, ...]  # None is a wild
    targets: tuple[int, ...]
    wild_values: tuple[int, ...]

    def values(self, cards: Iterable[int]) -> tuple[int | None, ...]:
        return tuple(self.cards[card] for card in cards)


def _deck(numbers: list[int], targets: list[int]) -> Deck:
    return Deck(
        cards=(*sorted(numbers), *[None] * WILDS),
        targets=tuple(sorted(targets)),
        wild_values=tuple(sorted(set(numbers))),
    )


def _run(first: int, last: int, step: int = 1) -> list[int]:
    return list(range(first, last + 1, step))


DECKS = {
    "within-10": _deck(
        [0] * 2 + _run(1, 6) * 7 + _run(7, 10) * 4,
        _run(0, 10) * 2 + [5] + [10] * 3,
    ),
    "within-20": _deck(_run(1, 10) * 4 + _run(11, 20) * 2, _run(1, 20) + _run(5, 10)),
    "tens": _deck(_run(10, 100, 10) * 6, _run(10, 100, 10) * 2 + _run(110, 160, 10)),
}

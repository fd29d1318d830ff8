"""Sums dealt from a game's own cards, for a child who has no round to play."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import accumulate, count

from games.arithmetic.ending import ALWAYS_PLAUSIBLE, PLAUSIBLE_FACTOR
from games.arithmetic.hands import DECK, Card, shared
from games.arithmetic.state import Options as ArithmeticOptions
from games.chance import Dice
from games.engine import Refused
from games.snap.decks import DECKS
from games.snap.state import Options as SnapOptions
from games.sums import Sum, Term


class Kind(StrEnum):
    ADD = "add"
    TAKE = "take"
    THREE = "three"  # Snap It Up's three cards, with any signs
    MISSING = "missing"  # a wild, or in ArithmeTic a card that is face down
    DOUBLE = "double"
    WORTH = "worth"


# Each run of this many sums has them all, in an order of its own.
BY_LEVEL = {
    1: (Kind.ADD, Kind.ADD, Kind.TAKE, Kind.MISSING),
    2: (Kind.ADD, Kind.TAKE, Kind.DOUBLE, Kind.MISSING),
    3: (Kind.WORTH, Kind.WORTH, Kind.ADD, Kind.TAKE, Kind.DOUBLE, Kind.MISSING),
}
WITH_SIGNS = (Kind.ADD, Kind.TAKE, Kind.THREE, Kind.MISSING)
ADDING_ONLY = (Kind.ADD, Kind.ADD, Kind.THREE, Kind.MISSING)


@dataclass(frozen=True, slots=True)
class Laid:
    """A card on the table, and what it does to the sum. Snap It Up's have only their number."""

    term: Term
    face: Card | None = None


@dataclass(frozen=True, slots=True)
class Puzzle:
    kind: Kind
    cards: tuple[Laid, ...]

    @property
    def sum(self) -> Sum:
        """With any missing number filled in."""
        spelled = Sum(tuple(card.term for card in self.cards))
        if self.kind is Kind.WORTH and (face := self.cards[0].face):
            return Sum.of(*face.parts)
        return Sum.double(spelled.value) if self.kind is Kind.DOUBLE else spelled

    @property
    def answer(self) -> int:
        return next((term.number for term in self.sum.terms if term.wild), self.sum.value)

    def attempt(self, typed: int) -> tuple[Sum, int]:
        """The sum to record, and what the child said that it came to. Raises `Refused`.

        As at the table, a child who names a wild has made their own sum for the target.
        """
        asked = self.sum
        size = sum(term.number for term in asked.terms)
        if abs(typed) > max(ALWAYS_PLAUSIBLE, size * PLAUSIBLE_FACTOR):
            raise Refused("absurd")
        if self.kind is not Kind.MISSING:
            return asked, typed
        if typed < 0:
            raise Refused("malformed")
        named = (replace(term, number=typed) if term.wild else term for term in asked.terms)
        return Sum(tuple(named)), asked.value


def deal(options: ArithmeticOptions | SnapOptions, seed: str, number: int) -> Puzzle:
    """The sum at that place in the seed's endless sheet, counting from 0."""
    if isinstance(options, ArithmeticOptions):
        kinds: tuple[Kind, ...] = BY_LEVEL[options.level]
    else:
        kinds = ADDING_ONLY if options.addition_only else WITH_SIGNS
    run, place = divmod(number, len(kinds))
    dice = Dice(seed).apart(f"run/{run}")
    dealt: list[Puzzle] = []
    for position, kind in enumerate(dice.shuffled("kinds", kinds)[: place + 1]):
        earlier = {puzzle.sum for puzzle in dealt}
        offered = _candidates(kind, options, dice.apart(str(position)))
        dealt.append(next(puzzle for puzzle in offered if puzzle.sum not in earlier))
    return dealt[-1]


def _candidates(
    kind: Kind, options: ArithmeticOptions | SnapOptions, dice: Dice
) -> Iterator[Puzzle]:
    for attempt in count():
        throw = dice.apart(str(attempt))
        if isinstance(options, ArithmeticOptions):
            puzzle = Puzzle(kind, _arithmetic(kind, options.level, throw))
            fits = puzzle.sum.value >= 0 or not options.no_negatives
        else:
            puzzle = Puzzle(kind, _snap(kind, options, throw))
            totals = list(accumulate(term.value for term in puzzle.sum.terms))
            targets = DECKS[options.deck].targets
            fits = totals[-1] in targets and all(0 <= total <= max(targets) for total in totals)
        if fits:
            yield _with_one_hidden(puzzle, throw) if kind is Kind.MISSING else puzzle


def _arithmetic(kind: Kind, level: int, dice: Dice) -> tuple[Laid, ...]:
    """A group that the rules would let a child lay down, and any cards against it."""
    largest = {1: 3, 2: 4, 3: 3}[level] if kind is Kind.ADD else 2
    size = 1 if kind is Kind.WORTH else dice.between("size", 2, largest)
    in_common = 2 if kind is Kind.DOUBLE else 1
    group: tuple[Card, ...] = ()
    pile = dice.shuffled("deck", DECK)
    for card in pile:
        if len(group) < size and len(shared((*group, card))) >= in_common:
            group += (card,)
    against = [card for card in pile if not shared((*group, card))]
    taken = dice.between("against", 1, 2 if level == 2 else 1) if kind is Kind.TAKE else 0
    return tuple(
        Laid(Term(card.worth(level), minus=card not in group), card)
        for card in (*group, *against[:taken])
    )


def _snap(kind: Kind, options: SnapOptions, dice: Dice) -> tuple[Laid, ...]:
    numbers = [number for number in DECKS[options.deck].cards if number is not None]
    first, *rest = dice.shuffled("deck", numbers)[: 3 if kind is Kind.THREE else 2]
    either = kind in (Kind.THREE, Kind.MISSING) and not options.addition_only
    return Laid(Term(first)), *(
        Laid(Term(number, kind is Kind.TAKE or (either and dice.happens(f"minus/{place}", 40))))
        for place, number in enumerate(rest)
    )


def _with_one_hidden(puzzle: Puzzle, dice: Dice) -> Puzzle:
    hidden = dice.between("hidden", 0, len(puzzle.cards) - 1)
    cards = (
        Laid(replace(card.term, wild=True), card.face) if place == hidden else card
        for place, card in enumerate(puzzle.cards)
    )
    return Puzzle(puzzle.kind, tuple(cards))

"""A Snap It Up player that sees only its seat's view. This module is a `games.engine.Bot`."""

from games.chance import Dice
from games.engine import Move, Strength
from games.snap.equations import solutions
from games.snap.view import CardView, View
from games.sums import Sum

PACE_MS = {
    Strength.GENTLE: (16_000, 28_000),
    Strength.STEADY: (10_000, 18_000),
    Strength.SHARP: (6_000, 11_000),
}
OVERLOOKS_PERCENT = {Strength.GENTLE: 35, Strength.STEADY: 15, Strength.SHARP: 0}


def pace(task: str, strength: Strength, dice: Dice) -> int:
    return dice.between("pace", *PACE_MS[strength])


def choose(view: View, strength: Strength, dice: Dice) -> Move:
    assert view.target is not None
    if not dice.happens("overlook", OVERLOOKS_PERCENT[strength]):
        for positions, found in solutions(
            [card.value for card in view.hand],
            view.target.value,
            view.wild_values,
            addition_only=view.options.addition_only,
        ):
            return claim([view.hand[position] for position in positions], found, view.target.id)
    if view.can_swap:
        return Move("swap", data={"target": view.target.id})
    numbers = [card for card in view.hand if card.value is not None]
    card = dice.pick("discard", numbers or view.hand)
    return Move("discard", data={"card": card.id, "target": view.target.id})


def claim(cards: list[CardView], spelled: Sum, target: int) -> Move:
    """The move that plays these cards as this sum."""
    terms = [
        {"card": card.id, "minus": term.minus} | ({"value": term.number} if term.wild else {})
        for card, term in zip(cards, spelled.terms, strict=True)
    ]
    return Move("claim", data={"terms": terms, "target": target})

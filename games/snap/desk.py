"""Equations made with real cards. The rest of the hand is unknown."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from games.engine import Refused
from games.facts import Attempt
from games.snap.claims import STEP, read_terms
from games.snap.decks import DECKS
from games.snap.equations import SIZES
from games.snap.state import Options
from games.sums import Sum, Term

SEAT = 0
Made = tuple[Sum, int]  # an equation's cards and signs, and its target


def check(options: Options, spelled: Sum, target: int) -> None:
    """Refuse what the deck or the rules don't allow. Wrong arithmetic is allowed."""
    deck = DECKS[options.deck]
    if spelled.doubling or len(spelled.terms) not in SIZES:
        raise Refused("two_or_three_cards")
    if target not in deck.targets:
        raise Refused("not_a_target", number=target)
    hand: list[int] = []
    terms: list[dict[str, Any]] = []
    for term in spelled.terms:
        copies = [card for card, face in enumerate(deck.cards) if face == _face(term)]
        unused = [card for card in copies if card not in hand]
        if not unused:
            raise Refused("too_many_copies" if copies else "not_a_card", number=term.number)
        hand.append(unused[0])
        named = {"value": term.number} if term.wild else {}
        terms.append({"card": unused[0], "minus": term.minus, **named})
    read_terms(options, hand, terms)


def mark(options: Options, spelled: Sum, target: int, earlier: Sequence[Made]) -> Attempt:
    """`earlier` has the equations that this one could be another try at, oldest first."""
    check(options, spelled, target)
    return Attempt(SEAT, STEP, spelled, target, not _is_another_try(spelled, target, earlier), 0)


def _is_another_try(spelled: Sum, target: int, earlier: Sequence[Made]) -> bool:
    cards = _cards(spelled)
    if any(aim == target and _cards(tried) == cards for tried, aim in earlier):
        return True
    if not earlier:
        return False
    # Straight after a miss, other cards that fit in one hand with it are that hand's next try.
    last, aim = earlier[-1]
    return aim == target and last.value != aim and (cards | _cards(last)).total() <= max(SIZES)


def _cards(spelled: Sum) -> Counter[int | None]:
    return Counter(map(_face, spelled.terms))


def _face(term: Term) -> int | None:
    return None if term.wild else term.number

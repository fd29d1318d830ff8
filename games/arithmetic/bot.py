"""An ArithmeTic player that sees only its seat's view. This module is a `games.engine.Bot`."""

from games.arithmetic.hands import Card, best_lay_down, best_score
from games.arithmetic.state import Phase
from games.arithmetic.view import View
from games.arithmetic.working import Question, Step
from games.chance import Dice
from games.engine import Move, Strength, without

PACE_MS = {
    "turns": (1500, 3000),
    "discard": (1500, 3000),
    "lay_down": (2000, 5000),
    "working": (1500, 3000),
}
CARELESS_PERCENT = {Strength.GENTLE: 45, Strength.STEADY: 15, Strength.SHARP: 0}
SLIP_PERCENT = {Strength.GENTLE: 15, Strength.STEADY: 11, Strength.SHARP: 7}
KNOCK_AT_SCORE = {1: 13, 2: 18, 3: 48}
# A round in which a bot knocks at once is no game for the children.
EARLIEST_KNOCK_LAP = 2
LATEST_KNOCK_LAP = 6


def pace(task: str, strength: Strength, dice: Dice) -> int:
    return dice.between("pace", *PACE_MS[task])


def choose(view: View, strength: Strength, dice: Dice) -> Move:
    level = view.options.level
    if view.phase is Phase.LAY_DOWN:
        best = best_lay_down(view.hand, level)
        return Move("lay_down", data={"cards": list(map(str, best.group)), "call": best.call.value})
    if view.asking:
        said = _say(view.asking, strength, dice)
        return Move("answer", data={"question": view.asking.name, "said": said})

    careless = dice.happens("careless", CARELESS_PERCENT[strength])
    if view.taken:
        card = view.taken if careless else _best_discard(view.hand, level)
        return Move("discard", data={"card": str(card)})
    score = best_score(view.hand, level)
    content = score >= KNOCK_AT_SCORE[level] or view.laps >= LATEST_KNOCK_LAP
    if view.can_knock and content and view.laps >= EARLIEST_KNOCK_LAP:
        return Move("knock")
    if view.face_up and not careless:
        cards = (*view.hand, view.face_up)
        if best_score(without(cards, {_best_discard(cards, level)}), level) > score + 1:
            return Move("take", data={"source": "face_up"})
    return Move("take", data={"source": "deck"})


def _best_discard(cards: tuple[Card, ...], level: int) -> Card:
    return max(cards, key=lambda card: best_score(without(cards, {card}), level))


def _say(question: Question, strength: Strength, dice: Dice) -> int:
    """Now and then a child's kind of mistake, so that a neighbour has something to catch."""
    right, terms = question.sum.value, question.sum.terms
    if question.step is Step.CARD or not dice.happens("slip", SLIP_PERCENT[strength]):
        return right
    slips = [right + 1, right - 1]
    if question.step is Step.DOUBLE or len(terms) > 2:
        slips.append(right - terms[-1].value)
    elif question.step is Step.SCORE:
        slips.append(sum(term.number for term in terms))
    return dice.pick("which", [slip for slip in slips if slip >= 0 or right < 0])

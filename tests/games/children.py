"""Simulated children for random play. Each picks a move from a seat's view."""

from games.arithmetic.hands import lay_downs
from games.arithmetic.state import Phase
from games.snap.bot import claim
from games.snap.equations import solutions


def arithmetic_move(view, _stale_view, guesser, random):
    if view.phase is Phase.TURNS:
        if view.taken:
            return "discard", {"card": str(random.choice(view.hand))}
        if random.random() < 0.15:
            return "knock", {}
        return "take", {"source": random.choice(["deck", "face_up"])}
    if view.phase is Phase.LAY_DOWN:
        laid = random.choice(list(lay_downs(view.hand, random.choice([view.options.level, 2]))))
        return "lay_down", {"cards": [str(card) for card in laid.group], "call": laid.call.value}
    if view.phase is Phase.CHECK:
        return "check", {"said": _say(view.neighbour.claim, guesser, random)}
    if view.phase is Phase.REVEAL and random.random() < 0.2:
        return "close", {}
    kind = "answer" if view.phase is Phase.WORKING else "correct"
    return kind, {
        "question": view.asking.name,
        "said": _say(view.asking.sum.value, guesser, random),
    }


def _say(right, guesser, random):
    if guesser:
        return random.choice([right, 0, random.randint(-30, 200), 999, right * 10, 10**12])
    return right + random.choice([0, 0, 0, 0, 0, 1, -1])


def snap_move(view, stale_view, guesser, random):
    target = view.target
    if stale_view.target and random.random() < 0.3:
        target = stale_view.target
    if view.can_swap and random.random() < 0.5:
        return "swap", {"target": target.id}
    if random.random() < (0.7 if guesser else 0.05):
        return "claim", {"terms": _guess(view, random), "target": target.id}
    if not guesser:
        values, adding = [card.value for card in view.hand], view.options.addition_only
        for positions, found in solutions(
            values, target.value, view.wild_values, addition_only=adding
        ):
            return "claim", claim([view.hand[p] for p in positions], found, target.id).data
    return "discard", {"card": random.choice(view.hand).id, "target": target.id}


def _guess(view, random):
    return [
        {"card": card.id, "minus": position > 0 and random.random() < 0.3}
        | ({"value": random.choice(view.wild_values)} if card.value is None else {})
        for position, card in enumerate(random.sample(view.hand, random.choice([2, 3])))
    ]

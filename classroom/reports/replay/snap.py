"""Snap It Up's moves in words, and its table with every hand face up."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from classroom.play.templatetags.cards import called
from classroom.reports.replay.telling import Marked, Played, Told
from games.facts import Equation, MissedChance
from games.snap.state import CALLS, State


def tell(played: Played[State]) -> Told:
    move, deck = played.move, played.before.deck
    match move.kind:
        case "claim":
            made = next(fact for fact in played.facts if isinstance(fact, Equation))
            answer = Marked(made.sum, made.target, "", made.first_try, made.too_late)
            return Told(_("Claimed the target %(target)d") % {"target": made.target}, answer)
        case "discard":
            value = deck.cards[move.data["card"]]
            if value is None:
                return Told(_("Discarded a wild"))
            return Told(_("Discarded: %(card)s") % {"card": value})
        case "swap":
            target = deck.targets[move.data["target"]]
            return Told(_("Swapped the target %(target)d for another") % {"target": target})
        case "time_out":
            return Told(_("Time ran out"))
        case _:
            return Told(_("Moved the table on"))


def outcomes(played: Played[State]) -> Iterator[str]:
    after = played.after
    for fact in played.facts:
        if isinstance(fact, MissedChance):
            yield _("That hand could have made %(target)d.") % {"target": fact.target}
    if after.event == played.before.event:
        return
    if after.event.kind in CALLS:
        yield called(after.event.kind)
    elif after.event.kind == "keep_playing":
        yield _("The check at “Up” found a wrong equation, so play goes on.")
    elif after.event.kind == "new_target":
        yield _("A new target is turned up.")


def table(state: State) -> dict[str, Any]:
    deck = state.deck
    seats = [
        {
            "player": player,
            "hand": deck.values(player.hand),
            "target": None if player.target is None else deck.targets[player.target],
            "calls": CALLS[: len(player.held)],
        }
        for player in state.players
    ]
    return {"seats": seats, "target": None if state.target is None else deck.targets[state.target]}

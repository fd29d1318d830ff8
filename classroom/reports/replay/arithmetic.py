"""ArithmeTic's moves in words, and its table with every hand face up."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.utils.translation import gettext as _

from classroom.play.templatetags.cards import described, signed
from classroom.reports.answers import STEP_NAMES
from classroom.reports.replay.telling import Marked, Played, Told
from games.arithmetic import ending, turns
from games.arithmetic.hands import Call, Card
from games.arithmetic.state import Phase, State
from games.arithmetic.working import working_of
from games.facts import NeighbourCheck


def tell(played: Played[State]) -> Told:
    move, after = played.move, played.after
    match move.kind:
        case "take":
            assert after.taken
            from_deck = move.data["source"] == "deck"
            words = _("Drew from the deck: %(card)s") if from_deck else _("Took up: %(card)s")
            return Told(words % {"card": described(after.taken)})
        case "discard":
            return Told(_("Discarded: %(card)s") % {"card": described(after.discards[-1])})
        case "knock":
            return Told(_("Knocked"))
        case "lay_down":
            return Told(_lay_down(played))
        case "answer" | "correct":
            answer = _answer(played)
            return Told(answer.label, answer)
        case "check":
            return Told(_check(played))
        case "close":
            return Told(_("Left their corrections, and saw the worked answer"))
        case _:
            return Told(_skipped(played))


def outcomes(played: Played[State]) -> Iterator[str]:
    before, after = played.before, played.after
    if after.phase is Phase.TURNS and turns.is_last_lap(after) and not turns.is_last_lap(before):
        yield _("The last lap begins.")
    if before.phase is Phase.TURNS and after.phase is Phase.LAY_DOWN:
        yield _("It is time to lay down.")
    unlaid = zip(before.players, after.players, played.names, strict=True)
    for seat, (earlier, player, name) in enumerate(unlaid):
        if player.laid and not earlier.laid and seat != played.move.seat:
            yield _("The best lay-down was made for %(name)s.") % {"name": name}


def table(state: State) -> dict[str, Any]:
    seats = [
        {
            "player": player,
            "has_turn": state.phase is Phase.TURNS and state.turn == seat,
            "knocked": state.knocker == seat,
        }
        for seat, player in enumerate(state.players)
    ]
    return {"seats": seats, "face_up": state.discards[-1] if state.discards else None}


def _answer(played: Played[State]) -> Marked:
    """Read from the state, since a bot's answer yields no fact."""
    move, after = played.move, played.after
    given = working_of(after.players[played.seat], after.options).answers
    asked = next(one.question for one in given if one.question.name == move.data["question"])
    label = str(STEP_NAMES[asked.step])
    return Marked(asked.sum, move.data["said"], label, first_try=move.kind == "answer")


def _lay_down(played: Played[State]) -> str:
    laid = played.after.players[played.seat].laid
    assert laid
    if laid.call is Call.NOTHING:
        return _("Laid down no group")
    is_tic = laid.call is Call.TIC
    words = _("Laid down a Tic: %(cards)s") if is_tic else _("Laid down a Single: %(cards)s")
    return words % {"cards": _listed(laid.group)}


def _check(played: Played[State]) -> str:
    check = next(fact for fact in played.facts if isinstance(fact, NeighbourCheck))
    neighbour = played.before.players[played.seat].checks
    assert neighbour is not None
    if check.said == check.claimed:
        words = _("Agreed that %(name)s scored %(claimed)s. The true score is %(true)s.")
    else:
        words = _(
            "Said that %(name)s scored %(said)s, not %(claimed)s. The true score is %(true)s."
        )
    return words % {
        "name": played.names[neighbour],
        "claimed": signed(check.claimed),
        "said": signed(check.said),
        "true": signed(check.true_score),
    }


def _skipped(played: Played[State]) -> str:
    """By the clock, or by the teacher."""
    before = played.before
    awaited = [name for seat, name in enumerate(played.names) if ending.is_awaited(before, seat)]
    if played.move.kind == "time_out":
        words = _("Time ran out for %(names)s")
    else:
        words = _("Moved the table on without waiting for %(names)s")
    return words % {"names": ", ".join(awaited)}


def _listed(cards: Iterable[Card]) -> str:
    return "; ".join(map(described, cards))

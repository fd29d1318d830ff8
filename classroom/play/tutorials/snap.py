"""Three arranged equations of Snap It Up: one shown, one to find and one with a wild."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from classroom.play.names import BOT_NAMES
from classroom.play.templatetags.cards import spelled, word
from classroom.play.tutorials.script import (
    BOT,
    CHILD,
    DONE_KEY,
    FORM,
    KEYPAD,
    Cue,
    Script,
    Stage,
    Step,
    finish,
    pick,
    tell,
    watch,
)
from games.snap.state import CALLS, Showing
from games.sums import Sum

BOT_CLAIM_MS = 3000
NAME = {"name": BOT_NAMES[BOT]}
WILD = None

CALL_BUTTON = '[data-move="claim"]'
WILD_NAMED = ".wild-picker[hidden]"


def script(stage: Stage) -> Script:
    options = stage.state.options
    # A slip is explained as it happens, however the session checks them.
    stage.state = replace(stage.state, options=replace(options, check_at_once=True))

    _deal(stage, (2, 3, 9), target=5)
    if options.simplified:
        yield tell("target", _("This is your own target."), "#target")
    else:
        yield tell("target", _("Everyone races to make this target."), "#target")
    yield tell("idea", _("Make it with two or three of your cards."), ".hand")
    yield from _equation(stage, _shown(stage, 0, 1))

    stuck = (9, 1, 4) if options.addition_only else (9, 1, 10)
    if not options.simplified:
        yield from _bot_takes_one(stage, stuck)
    _deal(stage, stuck, target=6)
    yield tell("none", _("These cards can’t make %(target)d.") % _target(stage), ".hand")
    if options.addition_only:
        yield _discard(stage, 0)
        _deal(stage, (1, 4, 2), target=6)
        shown = _shown(stage, 1, 2)
    else:
        yield _discard(stage, 2)
        _deal(stage, (9, 1, 3), target=6)
        yield tell("idea", _("You can add or take away."), ".signs")
        shown = _shown(stage, 0, 2, sign="-")
    yield from _equation(stage, _found(stage), shown)

    _deal(stage, (1, 5, WILD), target=8)
    if not options.check_at_once:
        yield tell("look", _("In a real game, sums are checked at “Up”."), ".calls")
    yield from _equation(stage, _with_wild(stage, helped=False), _with_wild(stage, helped=True))
    yield finish(_("Snap, It, Up! Three wins. You are ready!"))


def _deal(stage: Stage, numbers: Sequence[int | None], target: int, seat: int = CHILD) -> None:
    """Replace whatever the engine drew, before it is seen. The tens deck gets tens."""
    state, deck = stage.state, stage.state.deck
    unit = min(filter(None, deck.wild_values))
    hand = tuple(deck.cards.index(number and number * unit) for number in numbers)
    aim = deck.targets.index(target * unit)
    shown = (*state.shown, Showing(aim, None, state.now))
    state = replace(state, shown=shown).with_player(seat, hand=hand)
    if state.options.simplified:
        stage.state = state.with_player(seat, target=aim)
    else:
        stage.state = replace(state, target=aim)


def _target(stage: Stage) -> dict[str, int]:
    return {"target": stage.view().target.value}


def _equation(stage: Stage, cues: tuple[Cue, ...], helped: tuple[Cue, ...] = ()) -> Script:
    """Until it is right. After a slip the coach gives more help."""
    for_target = {"target": stage.view().target.id}
    yield Step(cues, ("claim",), for_target)
    while not (made := stage.view().equations[-1]).right:
        stage.clock_ms = stage.view().paused_until
        words = {"sum": spelled(made.sum), "target": made.target}
        yield tell("again", _("%(sum)s isn’t %(target)d. Let’s do it together.") % words)
        yield Step(helped or cues, ("claim",), for_target)


def _shown(stage: Stage, *places: int, sign: str = "+") -> tuple[Cue, ...]:
    first, second = (stage.view().hand[place] for place in places)
    words = _target(stage) | {
        "sum": spelled(Sum.parse(f"{first.value} {sign} {second.value}")),
        "number": first.value,
    }
    return (
        pick("idea", _("%(sum)s makes %(target)d. Tap %(number)d.") % words, first.id),
        pick("tap", _("Tap %(number)d.") % {"number": second.value}, second.id),
        *_sign(stage, sign),
        _call(stage),
    )


def _found(stage: Stage) -> tuple[Cue, ...]:
    free = f".hand, .equation, {CALL_BUTTON}"
    two_picked = '.hand [aria-pressed="true"] ~ [aria-pressed="true"]'
    say = _("Which two cards make %(target)d?") % _target(stage)
    cues = [Cue("idea", say, ".hand", two_picked, also=free)]
    if not stage.state.options.addition_only:
        chosen = '.signs [aria-pressed="true"]'
        cues.append(Cue("tap", _("Plus or minus? You choose."), ".signs", chosen, also=free))
    return (*cues, replace(_call(stage), also=free))


def _with_wild(stage: Stage, *, helped: bool) -> tuple[Cue, ...]:
    view = stage.view()
    card, wild = view.hand[1:]
    missing = view.target.value - card.value
    words = {"number": card.value, "missing": missing, "target": view.target.value}
    if helped:
        icon, say = "idea", _("%(number)d and %(missing)d make %(target)d.") % words
    else:
        icon, say = "pencil", _("%(number)d and what make %(target)d?") % words
    keys = [f'{KEYPAD} [data-key="{digit}"]' for digit in str(missing)]
    if not helped:
        keys[0] = KEYPAD  # any other key is the 0 that every ten ends in
    naming = (
        *(Cue(icon, say, key, WILD_NAMED, place, also=FORM) for place, key in enumerate(keys, 1)),
        Cue(icon, say, DONE_KEY, WILD_NAMED, also=FORM),
    )
    return (
        pick("tap", _("Tap %(number)d.") % words, card.id),
        pick("star", _("A wild can be any number. Tap it."), wild.id),
        *naming,
        *_sign(stage, "+"),
        _call(stage),
    )


def _sign(stage: Stage, sign: str) -> tuple[Cue, ...]:
    if stage.state.options.addition_only:
        return ()
    say = _("Tap plus.") if sign == "+" else _("Tap minus.")
    button = f'[data-sign="{sign}"]'
    return (Cue("tap", say, button, f'{button}[aria-pressed="true"]'),)


def _call(stage: Stage) -> Cue:
    call = word(CALLS[len(stage.state.players[CHILD].held)])
    return Cue("target", _("Now call “%(call)s”!") % {"call": call}, CALL_BUTTON)


def _discard(stage: Stage, place: int) -> Step:
    card = stage.view().hand[place]
    say = _("Get a new card. Tap %(number)d.") % {"number": card.value}
    button = Cue("discard", _("Tap Discard."), '[data-move="discard_for_target"]')
    return Step((pick("tap", say, card.id), button), ("discard",), {"card": card.id})


def _bot_takes_one(stage: Stage, childs_hand: Sequence[int]) -> Script:
    """Shown, not raced: this is a target that the child's cards can't make."""
    _deal(stage, childs_hand, target=7)
    _deal(stage, (5, 2, 8), target=7, seat=BOT)
    yield watch(_("A new target! Now watch %(name)s.") % NAME, BOT_CLAIM_MS)
    view = stage.view(BOT)
    terms = [{"card": card.id, "minus": False} for card in view.hand[:2]]
    stage.play(BOT, "claim", {"terms": terms, "target": view.target.id})
    _deal(stage, childs_hand, target=6)
    yield tell("bot", _("%(name)s got that one first. Here is the next.") % NAME, "#target")

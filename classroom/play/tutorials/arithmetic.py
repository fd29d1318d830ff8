"""One arranged round of ArithmeTic. Every level has the basics, since any may be a first game."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from classroom.play.names import BOT_NAMES
from classroom.play.templatetags.cards import spelled
from classroom.play.tutorials.script import (
    BOT,
    CHILD,
    Cue,
    Script,
    Stage,
    Step,
    finish,
    pick,
    tell,
    type_in,
    watch,
)
from games.arithmetic import working
from games.arithmetic.hands import DECK, Call, Card
from games.arithmetic.state import Phase
from games.engine import without

BOT_MOVE_MS = 1500
NAME = {"name": BOT_NAMES[BOT]}
STARS = '.hand [data-card*="star"]'


def _cards(names: str) -> tuple[Card, ...]:
    return tuple(map(Card.parse, names.split()))


@dataclass(frozen=True)
class Deal:
    """The child holds two of the stars and finds the third face up."""

    stars: tuple[Card, ...]
    kept: Card
    drawn: Card


DEALS = {
    level: Deal(_cards(stars), *_cards(against))
    for level, stars, against in (
        (1, "2-star-blue 3-star-yellow 4-star-red", "2-triangle-violet 1-crescent-orange"),
        (2, "2-star-red 3-star-red 4-star-red", "2-triangle-violet 1-crescent-blue"),
        (3, "1-star-violet 2-star-violet 3-star-violet", "2-crescent-blue 1-circle-blue"),
    )
}
ODD_ONE, BIG_ONE = _cards("5-circle-yellow 4-square-orange")
BOT_GROUP = _cards("1-triangle-yellow 3-circle-yellow 4-crescent-yellow")
BOT_AGAINST = _cards("1-square-red 2-circle-orange")
BOT_DRAWS = _cards("5-square-blue 3-crescent-orange 5-triangle-orange")


def script(stage: Stage) -> Script:
    level = stage.state.options.level
    deal = DEALS[level]
    _arrange(stage, deal)
    yield from _turns(stage)
    yield from _lay_down(stage, deal, level)
    if level == 3:
        yield tell("idea", _("Shapes and colours are worth points too."), ".value-key")
    while stage.state.phase is Phase.WORKING:
        yield _question(stage, ("answer",))
    if stage.view().neighbour:
        yield from _check(stage)
    if stage.view().asking:
        yield tell("again", _("Not quite. You get another go!"), ".steps")
    while stage.view().asking:
        yield _question(stage, ("correct", "close"))
    yield finish(_("The highest score wins. You are ready!"))


def _arrange(stage: Stage, deal: Deal) -> None:
    hand = (*deal.stars[:2], ODD_ONE, BIG_ONE, deal.kept)
    draws = (BOT_DRAWS[0], deal.drawn, *BOT_DRAWS[1:])
    rest = without(DECK, {*hand, *deal.stars, *draws, *BOT_GROUP, *BOT_AGAINST})
    state = replace(stage.state, deck=rest + draws[::-1], discards=deal.stars[2:])
    stage.state = state.with_player(CHILD, hand=hand).with_player(BOT, hand=BOT_GROUP + BOT_AGAINST)


def _turns(stage: Stage) -> Script:
    yield tell("group", _("Collect cards with the same shape, colour or number."), STARS)
    yield _take("face_up", "#face-up", _("You have two stars. Take this one too!"))
    yield _discard(ODD_ONE, _("Now let one go. This one isn’t a star."))
    yield from _bots_turn(stage, _("Now it is %(name)s’s turn.") % NAME)
    yield _take("deck", "#deck", _("No star there. Tap the deck."))
    yield _discard(BIG_ONE, _("Other cards cost you points. Tap the biggest."))
    yield from _bots_turn(stage, _("Now it is %(name)s’s turn.") % NAME)
    knock = Cue("knock", _("Happy with your cards? Knock!"), '[data-move="knock"]', look=STARS)
    yield Step((knock,), ("knock",))
    yield from _bots_turn(stage, _("%(name)s gets one last turn.") % NAME)


def _take(source: str, pile: str, say: str) -> Step:
    return Step((Cue("take", say, pile),), ("take",), {"source": source})


def _discard(card: Card, say: str) -> Step:
    button = Cue("discard", _("Tap Discard."), '.actions [data-move="discard"]', also="#face-up")
    return Step((pick("tap", say, card), button), ("discard",), {"card": str(card)})


def _bots_turn(stage: Stage, say: str) -> Script:
    yield watch(say, BOT_MOVE_MS)
    stage.play(BOT, "take", {"source": "deck"})
    yield watch(say, BOT_MOVE_MS)
    stage.play(BOT, "discard", {"card": str(stage.view(BOT).taken)})


def _lay_down(stage: Stage, deal: Deal, level: int) -> Script:
    stage.play(BOT, "lay_down", {"cards": list(map(str, BOT_GROUP)), "call": Call.SINGLE.value})
    if level == 1:
        call, say = Call.SINGLE, _("Now lay them down.")
    else:
        yield tell("group", _("Cards that match in one way are a Single."))
        yield tell("idea", _("Yours match in two ways: shape and colour."), STARS)
        call, say = Call.TIC, _("That is a Tic. It scores double!")
    picks = (pick("tap", _("Tap all your stars."), card) for card in deal.stars)
    button = Cue("group", say, f'button[data-call="{call}"]')
    yield Step((*picks, button), ("lay_down",), {"call": call.value})

    # The bot's score is one too many, so that there is something to catch.
    while question := stage.view(BOT).asking:
        said = question.sum.value + (question.step is working.Step.SCORE)
        stage.play(BOT, "answer", {"question": question.name, "said": said})


def _question(stage: Stage, kinds: tuple[str, ...]) -> Step:
    question = stage.view().asking
    say = {
        working.Step.CARD: _("Add its number, shape and colour."),
        working.Step.GROUP: _("Add up your stars."),
        working.Step.DOUBLE: _("A Tic counts double. Double it."),
        working.Step.AGAINST: _("The other cards count against you. Add them up."),
        working.Step.SCORE: _("Take those away to get your score."),
    }[question.step]
    look = ".value-key" if question.card else ""
    return Step(type_in("pencil", say, question.sum.value, look=look), kinds)


def _check(stage: Stage) -> Script:
    steps = working.worked_answer(stage.view().neighbour.laid, stage.state.options, None)
    question = steps[-1].question.sum
    words = NAME | {"sum": spelled(question), "answer": question.value}
    yield tell("look", _("If %(name)s is right, you tap “I agree”.") % NAME, ".claim")
    ask = type_in("look", _("Let’s check. What is %(sum)s?") % words, question.value)
    move = yield Step(ask, ("check",))
    if move.data["said"] == question.value:
        yield tell("right", _("Well spotted! %(name)s made a slip.") % NAME)
    else:
        yield tell("idea", _("%(sum)s is %(answer)d. Even bots make slips!") % words)

"""A simulated child, who sees only a seat's view. Like the engine, it has no clock or database."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.arithmetic import bot as arithmetic_bot
from games.arithmetic import hands
from games.arithmetic.state import Phase
from games.arithmetic.view import Neighbour
from games.arithmetic.view import View as ArithmeticView
from games.chance import Dice
from games.engine import Move, Strength
from games.snap import bot as snap_bot
from games.snap.equations import equations, solutions
from games.snap.view import View as SnapView
from games.sums import Sum
from scoring.slips import Slip, answers_from

View = ArithmeticView | SnapView

TAP_MS = (1_500, 5_000)
SUM_MS = (4_000, 14_000)
SEARCH_MS = (6_000, 20_000)
LEAVES_UNCORRECTED_PERCENT = 15
HABIT_SHOWS_PERCENT = 60


@dataclass(frozen=True, slots=True)
class SimulatedChild:
    slip_percent: int = 10  # of sums that they get wrong
    overlook_percent: int = 20  # of good plays, and neighbours' mistakes, that they don't see
    time_percent: int = 100  # of a typical child's thinking time
    habit: Slip | None = None

    def pace(self, view: View, dice: Dice) -> int:
        """How many milliseconds the child takes over their next move."""
        if isinstance(view, SnapView):
            span = SEARCH_MS
        else:
            span = TAP_MS if view.phase is Phase.TURNS else SUM_MS
        return dice.between("pace", *span) * self.time_percent // 100

    def choose(self, view: View, dice: Dice) -> Move:
        """A legal move, for a seat that the game is waiting for."""
        if isinstance(view, SnapView):
            return self._snap(view, dice)
        match view.phase:
            case Phase.TURNS if view.can_knock and view.laps >= dice.between("knock", 1, 2):
                return Move("knock")
            case Phase.TURNS:
                return arithmetic_bot.choose(view, Strength.STEADY, dice)
            case Phase.LAY_DOWN:
                return self._lay_down(view, dice)
            case Phase.CHECK:
                assert view.neighbour is not None
                return self._check(view.neighbour, view.options.level, dice)
            case Phase.REVEAL if dice.happens("leave", LEAVES_UNCORRECTED_PERCENT):
                return Move("close")
            case _:
                assert view.asking is not None
                data = {"question": view.asking.name, "said": self.answer(view.asking.sum, dice)}
                return Move("answer" if view.phase is Phase.WORKING else "correct", data=data)

    def answer(self, asked: Sum, dice: Dice) -> int:
        habitual = sorted(answers_from(self.habit, asked)) if self.habit else []
        if habitual and dice.happens("habit", HABIT_SHOWS_PERCENT):
            return dice.pick("which way", habitual)
        if dice.happens("slip", self.slip_percent):
            return dice.pick("which slip", plausible_mistakes(asked))
        return asked.value

    def _lay_down(self, view: ArithmeticView, dice: Dice) -> Move:
        level = view.options.level
        ways = sorted(hands.lay_downs(view.hand, level), key=lambda way: -way.score(level))
        laid = ways[0]
        if len(ways) > 1 and ways[1].group and dice.happens("overlook", self.overlook_percent):
            laid = ways[1]
        return Move("lay_down", data={"cards": list(map(str, laid.group)), "call": laid.call.value})

    def _check(self, neighbour: Neighbour, level: int, dice: Dice) -> Move:
        if dice.happens("overlook", self.overlook_percent):
            return Move("check", data={"said": neighbour.claim})
        miscount = dice.pick("miscount", (-1, 1)) if dice.happens("slip", self.slip_percent) else 0
        return Move("check", data={"said": neighbour.laid.score(level) + miscount})

    def _snap(self, view: SnapView, dice: Dice) -> Move:
        assert view.target is not None
        if self.habit and dice.happens("habit", HABIT_SHOWS_PERCENT):
            for claim in _seeming_claims(view, self.habit):
                return claim
        # A slip here is cards that nearly make the target.
        aims = [] if dice.happens("overlook", self.overlook_percent) else [view.target.value]
        if dice.happens("slip", self.slip_percent):
            step = view.wild_values[1] - view.wild_values[0]
            aims = [view.target.value + miss for miss in dice.shuffled("miss", (-step, step))]
        for aim in aims:
            for positions, spelled in solutions(
                [card.value for card in view.hand],
                aim,
                view.wild_values,
                addition_only=view.options.addition_only,
            ):
                return snap_bot.claim([view.hand[p] for p in positions], spelled, view.target.id)
        if view.can_swap:
            return Move("swap", data={"target": view.target.id})
        card = dice.pick("discard", [card for card in view.hand if card.value] or view.hand)
        return Move("discard", data={"card": card.id, "target": view.target.id})


def _seeming_claims(view: SnapView, habit: Slip) -> Iterator[Move]:
    """Those that a child with this habit takes to be right."""
    assert view.target is not None
    numbers = [card for card in view.hand if card.value is not None]
    for positions, spelled in equations(
        [card.value for card in numbers], (), addition_only=view.options.addition_only
    ):
        if view.target.value in answers_from(habit, spelled):
            yield snap_bot.claim([numbers[p] for p in positions], spelled, view.target.id)


def plausible_mistakes(asked: Sum) -> list[int]:
    """Wrong answers of the kinds that children give."""
    right, terms = asked.value, asked.terms
    mistakes = [right - 1, right + 1]
    if asked.doubling or len(terms) > 2:
        mistakes.append(right - terms[-1].value)  # not doubled, or a card left out
    if any(term.minus for term in terms):
        mistakes.append(sum(term.number for term in terms))  # added instead
    elif sum(term.number % 10 for term in terms) >= 10 and right >= 20:
        mistakes.append(right - 10)  # the carry dropped
    if right < 0:
        mistakes.append(-right)
    return [said for said in mistakes if said != right and (said >= 0 or right < 0)]

"""Stored sums and answers, written out for a teacher."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classroom.play.models import Attempt
from classroom.play.sums.sheet import STEP as EXTRA_SUM
from classroom.play.templatetags.cards import signed
from games.arithmetic.working import Step
from games.snap.claims import STEP as EQUATION
from games.sums import Sum

STEP_NAMES = {
    Step.CARD.value: gettext_lazy("Card’s value"),
    Step.GROUP.value: gettext_lazy("Group total"),
    Step.DOUBLE.value: gettext_lazy("Double"),
    Step.AGAINST.value: gettext_lazy("Total against"),
    Step.SCORE.value: gettext_lazy("Round score"),
    Step.TOTAL.value: gettext_lazy("Running total"),
    EQUATION: gettext_lazy("Equation"),
    EXTRA_SUM: gettext_lazy("Extra sum"),
}


@dataclass(frozen=True)
class Answer:
    attempt: Attempt
    too_late: bool = False

    @cached_property
    def sum(self) -> Sum:
        return Sum.parse(self.attempt.sum)

    @property
    def step(self) -> str:
        return str(STEP_NAMES[self.attempt.step])

    @property
    def seconds(self) -> int | None:
        """None for work on the score pad, which nobody timed."""
        took_ms = self.attempt.took_ms
        return None if took_ms is None else max(1, round(took_ms / 1000))


def written(asked: Sum) -> str:
    """Such as "8 + wild 5 − 2" or "double 12"."""
    if asked.doubling:
        return _("double %(number)s") % {"number": signed(asked.terms[0].value)}
    text = ""
    for term in asked.terms:
        if text:
            text += " − " if term.minus else " + "
        elif term.minus:
            text = "−"
        text += _("wild %(number)s") % {"number": term.number} if term.wild else str(term.number)
    return text

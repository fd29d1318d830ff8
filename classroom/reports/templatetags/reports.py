from django import template
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classroom.reports import answers
from games.arithmetic.hands import Card
from games.sums import Sum
from scoring.accuracy import Accuracy

register = template.Library()
register.filter(answers.signed)

COLOURS = {
    "violet": gettext_lazy("violet"),
    "blue": gettext_lazy("blue"),
    "yellow": gettext_lazy("yellow"),
    "orange": gettext_lazy("orange"),
    "red": gettext_lazy("red"),
}
SHAPES = {
    "circle": gettext_lazy("circle"),
    "crescent": gettext_lazy("crescent"),
    "triangle": gettext_lazy("triangle"),
    "square": gettext_lazy("square"),
    "star": gettext_lazy("star"),
}


@register.filter
def written(stored_sum: str) -> str:
    return answers.written(Sum.parse(stored_sum))


@register.filter
def k_of_n(accuracy: Accuracy) -> str:
    return _("%(right)d of %(attempts)d") % {"right": accuracy.right, "attempts": accuracy.attempts}


@register.filter
def look(card: Card) -> str:
    """In words, so that it survives a black-and-white printer."""
    return _("%(colour)s %(shape)s") % {"colour": COLOURS[card.colour], "shape": SHAPES[card.shape]}


@register.filter
def hand(values: list[int | None]) -> str:
    return ", ".join(_("a wild") if value is None else str(value) for value in values)

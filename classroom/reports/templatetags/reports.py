from collections.abc import Mapping
from typing import Any

from django import template
from django.utils.translation import gettext as _

from classroom.assignments.describe import options_label
from classroom.play.templatetags.cards import signed, word
from classroom.reports import answers
from games.arithmetic.hands import Card
from games.sums import Sum
from scoring.accuracy import Accuracy

register = template.Library()
register.filter(signed)


@register.filter
def written(asked: Sum | str) -> str:
    return answers.written(Sum.parse(asked) if isinstance(asked, str) else asked)


@register.filter
def k_of_n(accuracy: Accuracy) -> str:
    return _("%(right)d of %(attempts)d") % {"right": accuracy.right, "attempts": accuracy.attempts}


@register.filter
def level_or_deck(options: Mapping[str, Any], game: str) -> str:
    return options_label(game, options)


@register.filter
def look(card: Card) -> str:
    """In words, so that it survives a black-and-white printer."""
    return _("%(colour)s %(shape)s") % {"colour": word(card.colour), "shape": word(card.shape)}


@register.filter
def hand(values: list[int | None]) -> str:
    return ", ".join(_("a wild") if value is None else str(value) for value in values)

"""Cards, icons and sums as children see them. The shapes are in `play/cards/sprites.html`."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from classroom.play.names import joined
from games.arithmetic.hands import COLOURS, SHAPES, Card
from games.sums import Sum

register = template.Library()

WORDS = {
    "circle": _("circle"),
    "crescent": _("crescent"),
    "triangle": _("triangle"),
    "square": _("square"),
    "star": _("star"),
    "violet": _("violet"),
    "blue": _("blue"),
    "yellow": _("yellow"),
    "orange": _("orange"),
    "red": _("red"),
    "single": pgettext_lazy("a group that matches in one way", "Single"),
    "tic": pgettext_lazy("a group that matches in two ways", "Tic"),
    "snap": pgettext_lazy("first call", "Snap"),
    "it": pgettext_lazy("second call", "It"),
    "up": pgettext_lazy("third call", "Up"),
    "card": _("Card"),
    "group": _("Group"),
    "double": _("Doubled"),
    "against": _("Against"),
    "score": _("Score"),
    "total": _("Total"),
}

# Each pip's left, top and size, laid out as on a die so that a child can count them.
PIPS = {
    1: ((24, 42, 52),),
    2: ((44, 28, 40), (16, 66, 40)),
    3: ((58, 20, 32), (34, 48, 32), (10, 76, 32)),
    4: ((15, 40, 32), (53, 40, 32), (15, 76, 32), (53, 76, 32)),
    5: ((11, 39, 26), (63, 39, 26), (37, 60, 26), (11, 82, 26), (63, 82, 26)),
}


@register.filter
def word(name: str) -> str:
    return str(WORDS[name])


@register.filter
def called(call: str) -> str:
    return gettext("%(call)s!") % {"call": WORDS[call]}


@register.filter
def described(face: Card) -> str:
    """Such as "5, red star". The colour stands apart in Spanish, where it would have to agree."""
    parts = {"number": face.number, "colour": WORDS[face.colour], "shape": WORDS[face.shape]}
    return gettext("%(number)d, %(colour)s %(shape)s") % parts


@register.filter
def signed(number: int) -> str:
    return str(number).replace("-", "−")


@register.filter
def spelled(question: Sum) -> str:
    first, *rest = question.terms
    parts = (f" {'−' if term.minus else '+'} {term.number}" for term in rest)
    return signed(first.value) + "".join(parts)


@register.filter
def named(chairs: Sequence[Any], seats: Sequence[int]) -> str:
    return joined(chairs[seat].name for seat in seats)


@register.filter
def at(items: Sequence[Any], index: int) -> Any:
    return items[index]


register.filter("as_card", Card.parse)


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#icon-{}"/></svg>', name)


@register.simple_tag
def card(face: Card) -> SafeString:
    return _drawn("arithmetic", face, get_language())


@register.simple_tag
def number_card(value: int | None) -> SafeString:
    return _drawn("number", value, get_language())


@register.simple_tag
def target_card(value: int) -> SafeString:
    return _drawn("target", value, get_language())


@register.inclusion_tag("play/cards/key.html")
def level_3_key() -> dict[str, Any]:
    return {"shapes": SHAPES, "colours": COLOURS}


@lru_cache(maxsize=1024)
def _drawn(kind: str, face: Card | int | None, language: str | None) -> SafeString:
    pips = PIPS[face.number] if isinstance(face, Card) else ()
    svg = render_to_string(f"play/cards/{kind}.html", {"face": face, "pips": pips})
    return mark_safe(" ".join(svg.split()))

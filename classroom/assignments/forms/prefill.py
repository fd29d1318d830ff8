"""What the folded fields show for a preset, or for the session being copied."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _

from classroom.assignments.describe import summary
from classroom.assignments.forms.options import OPTIONS_FORMS
from classroom.assignments.models import Assignment
from classroom.assignments.presets import PRESETS, Preset

AS_BEFORE = "as-before"


@dataclass(frozen=True)
class Start:
    """One of the choices at the top of the form."""

    game: str
    label: str
    note: str
    values: Mapping[str, Any]  # by field name


def starts(source: Assignment | None) -> dict[str, Start]:
    """The first is chosen at first."""
    found = {name: _start(each, each.label, str(each.note)) for name, each in PRESETS.items()}
    if source is None:
        return found
    label = _("%(game)s, as before") % {"game": source.get_game_display()}
    return {AS_BEFORE: _start(source, label, summary(source))} | found


def values_shown(offered: Mapping[str, Start], name: str) -> dict[str, Any]:
    """The other game's fields are those of its first choice."""
    in_order = (*reversed(list(offered.values())), offered[name])
    return {field: value for start in in_order for field, value in start.values.items()}


def refilled(data: QueryDict, offered: Mapping[str, Start]) -> QueryDict:
    """With no script, the fields still show an earlier choice. Those left alone follow the new."""
    chosen, shown = data.get("preset", ""), data.get("filled_from", "")
    if chosen == shown or chosen not in offered or shown not in offered:
        return data
    data, before = data.copy(), values_shown(offered, shown)
    for field, value in offered[chosen].values.items():
        if data.get(field, "") == _as_sent(before[field]):
            data[field] = _as_sent(value)
    data["filled_from"] = chosen
    return data


def _start(model: Preset | Assignment, label: str, note: str) -> Start:
    values = OPTIONS_FORMS[model.game].values_for(model.options) | {
        "rounds": model.rounds,
        "table_size": model.table_size,
        "bot_strength": str(model.bot_strength),
    }
    return Start(str(model.game), label, note, values)


def _as_sent(value: object) -> str:
    if value is None or value is False:
        return ""
    return "on" if value is True else str(value)

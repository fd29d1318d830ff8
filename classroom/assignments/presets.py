"""Ready-made sessions by age.

Their rounds and table sizes are tuned with `scripts/bench presets`: a slow child answers most at
a small table, and needs enough rounds to fill twenty minutes.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classroom.assignments.models import GameName
from games import catalog
from games.engine import Strength

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

GENTLE_ARITHMETIC = {"no_negatives": True, "neighbour_check": False}
GENTLE_SNAP = {"simplified": True, "check_at_once": True, "play_on": True, "friendly_deal": True}


@dataclass(frozen=True)
class Preset:
    name: str  # stored in `Assignment.preset`
    game: GameName
    ages: tuple[int, int]
    note: "StrOrPromise"
    options: Mapping[str, Any]
    rounds: int
    table_size: int
    bot_strength: Strength

    @property
    def label(self) -> str:
        youngest, oldest = self.ages
        return _("%(game)s, ages %(youngest)d to %(oldest)d") % {
            "game": self.game.label,
            "youngest": youngest,
            "oldest": oldest,
        }


PRESETS = {
    preset.name: preset
    for preset in (
        Preset(
            "arithmetic-6",
            GameName.ARITHMETIC,
            (6, 8),
            gettext_lazy("Add and take away cards worth 1 to 5. No answer is below zero."),
            GENTLE_ARITHMETIC | {"level": 1},
            rounds=8,
            table_size=2,
            bot_strength=Strength.GENTLE,
        ),
        Preset(
            "arithmetic-9",
            GameName.ARITHMETIC,
            (9, 10),
            gettext_lazy("Doubling, running totals and scores below zero."),
            {"level": 2, "neighbour_check": False},
            rounds=8,
            table_size=2,
            bot_strength=Strength.STEADY,
        ),
        Preset(
            "arithmetic-10",
            GameName.ARITHMETIC,
            (10, 11),
            gettext_lazy("Totals past 100, and each child checks a neighbour’s score."),
            {"level": 3},
            rounds=4,
            table_size=4,
            bot_strength=Strength.STEADY,
        ),
        Preset(
            "snap-6",
            GameName.SNAP,
            (6, 7),
            gettext_lazy("Make a target of your own, within 10."),
            GENTLE_SNAP | {"deck": "within-10"},
            rounds=8,
            table_size=2,
            bot_strength=Strength.GENTLE,
        ),
        Preset(
            "snap-7",
            GameName.SNAP,
            (7, 8),
            gettext_lazy("Make a target of your own, within 20."),
            GENTLE_SNAP | {"deck": "within-20"},
            rounds=8,
            table_size=2,
            bot_strength=Strength.GENTLE,
        ),
        Preset(
            "snap-9",
            GameName.SNAP,
            (9, 11),
            gettext_lazy("Make a target of your own from tens, up to 160."),
            GENTLE_SNAP | {"deck": "tens"},
            rounds=8,
            table_size=2,
            bot_strength=Strength.STEADY,
        ),
    )
}


def name_for(game: str, options: Mapping[str, Any]) -> str:
    """That of the preset with exactly these options, if there is one."""
    chosen = catalog.find(game).options(options)
    for preset in PRESETS.values():
        if catalog.find(preset.game).options(preset.options) == chosen:
            return preset.name
    return ""

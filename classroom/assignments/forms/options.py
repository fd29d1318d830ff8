"""Each game's own options."""

from collections.abc import Mapping
from dataclasses import asdict
from math import ceil
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from classroom.assignments.describe import DECK_NAMES, LEVEL_NAMES
from classroom.assignments.forms.fields import ExplainedRadios
from classroom.assignments.models import GameName
from games import catalog


class OptionsForm(forms.Form):
    game: GameName

    @classmethod
    def values_for(cls, options: Mapping[str, Any]) -> dict[str, Any]:
        """What the fields show for these changes to the printed rules."""
        return asdict(catalog.find(cls.game).options(options))

    def options(self) -> dict[str, Any]:
        """The fields of the game's `Options`."""
        raise NotImplementedError


class ArithmeticForm(OptionsForm):
    game = GameName.ARITHMETIC

    level = forms.TypedChoiceField(
        label=_("Level"),
        coerce=int,
        choices=LEVEL_NAMES,
        widget=ExplainedRadios(
            {
                1: _("Add and take away cards worth 1 to 5. The level for ages 6 to 9."),
                2: _("A Tic, a group that matches in two ways, scores double. For ages 9 to 11."),
                3: _("Shapes and colours have values too, and totals pass 100. The hardest."),
            }
        ),
    )
    every_step = forms.BooleanField(
        label=_("Ask for every step"),
        required=False,
        help_text=_(
            "Children type the group’s total, the total against, the score and their running "
            "total. Without this they type only the score, so you can’t see where a slip began."
        ),
    )
    neighbour_check = forms.BooleanField(
        label=_("Neighbour check"),
        required=False,
        help_text=_("Each child checks the next player’s score. Turn it off for ages 6 to 8."),
    )
    no_negatives = forms.BooleanField(
        label=_("No negatives"),
        required=False,
        help_text=_(
            "A score below zero is asked the other way round: “how many more against?”. "
            "Turn it on for ages 6 to 8."
        ),
    )
    laps_before_knock = forms.IntegerField(
        label=_("Laps before anyone may knock"),
        required=False,
        min_value=0,
        max_value=9,
        help_text=_("A knock ends the round. One or two laps give everyone time to build a hand."),
    )
    seconds_a_turn = forms.IntegerField(
        label=_("Time limit for a turn, in seconds"),
        required=False,
        min_value=5,
        max_value=600,
        help_text=_("Leave it empty for no limit. It doesn’t apply to the sums."),
    )

    @classmethod
    def values_for(cls, options: Mapping[str, Any]) -> dict[str, Any]:
        values = super().values_for(options)
        values["seconds_a_turn"] = values.pop("turn_seconds") or None
        return values

    def options(self) -> dict[str, Any]:
        chosen = dict(self.cleaned_data)
        chosen["laps_before_knock"] = chosen["laps_before_knock"] or 0
        chosen["turn_seconds"] = chosen.pop("seconds_a_turn") or 0
        return chosen


class SnapForm(OptionsForm):
    game = GameName.SNAP

    variant = forms.ChoiceField(
        label=_("Targets"),
        choices=[
            ("race", _("Race")),
            ("simplified", _("Simplified")),
            ("friendly", _("Friendly deal")),
        ],
        widget=ExplainedRadios(
            {
                "race": _("Everyone goes for the same target. A slow child may never get one."),
                "simplified": _("Each child has a target of their own."),
                "friendly": _(
                    "The simplified game, dealt so that each hand can make its target. "
                    "It gives a slow child the most sums."
                ),
            }
        ),
    )
    deck = forms.ChoiceField(
        label=_("Deck"),
        choices=DECK_NAMES,
        widget=ExplainedRadios(
            {
                "within-10": _("Cards and targets from 0 to 10. A good start at age 6."),
                "within-20": _("Cards and targets from 1 to 20."),
                "tens": _("Cards of 10, 20 and so on to 100, and targets up to 160."),
            }
        ),
    )
    check_at_once = forms.BooleanField(
        label=_("Check each equation at once"),
        required=False,
        help_text=_(
            "Otherwise nothing is marked until a child has three and calls “Up”. "
            "Turn it on for ages 6 to 8."
        ),
    )
    play_on = forms.BooleanField(
        label=_("Play on after the winner"),
        required=False,
        help_text=_(
            "In the simplified game, the others get two minutes to finish their three. "
            "Turn it on for ages 6 to 8."
        ),
    )
    addition_only = forms.BooleanField(
        label=_("Addition only"),
        required=False,
        help_text=_("Cards can be added, but not taken away."),
    )
    minutes_a_round = forms.IntegerField(
        label=_("Time limit for a round, in minutes"),
        required=False,
        min_value=1,
        max_value=60,
        help_text=_("Leave it empty for no limit, which is best for ages 6 to 8."),
    )

    @classmethod
    def values_for(cls, options: Mapping[str, Any]) -> dict[str, Any]:
        values = super().values_for(options)
        values["variant"] = "simplified" if values.pop("simplified") else "race"
        if values.pop("friendly_deal"):
            values["variant"] = "friendly"
        values["minutes_a_round"] = ceil(values.pop("round_seconds") / 60) or None
        return values

    def clean_play_on(self) -> bool:
        play_on: bool = self.cleaned_data["play_on"]
        if play_on and self.cleaned_data.get("variant") == "race":
            raise forms.ValidationError(
                _("A race stops at its winner. Choose Simplified, or turn this off.")
            )
        return play_on

    def options(self) -> dict[str, Any]:
        chosen = dict(self.cleaned_data)
        variant = chosen.pop("variant")
        chosen |= {"simplified": variant != "race", "friendly_deal": variant == "friendly"}
        chosen["round_seconds"] = (chosen.pop("minutes_a_round") or 0) * 60
        return chosen


OPTIONS_FORMS: dict[str, type[OptionsForm]] = {
    form.game.value: form for form in (ArithmeticForm, SnapForm)
}

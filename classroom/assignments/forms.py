"""The new-session form: what every session has, and each game's own options."""

from dataclasses import asdict
from typing import Any
from uuid import uuid4

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from classroom.assignments.describe import DECK_NAMES
from classroom.assignments.models import MOST_ROUNDS, STRENGTHS, TEAM_SIZES, GameName, PlayAs
from games import catalog
from games.engine import Strength

USUAL_ROUNDS = 5
USUAL_TABLE = 4
TABLE_SIZES = sorted({size for game in catalog.GAMES for size in game.seats})


class ExplainedRadios(forms.RadioSelect):
    """Radio buttons that each have a sentence under their label."""

    template_name = "assignments/explained_radios.html"

    def __init__(self, notes: dict[Any, Any]) -> None:
        super().__init__()
        self.notes = notes

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        return super().create_option(name, value, *args, **kwargs) | {"note": self.notes[value]}


class OptionsForm(forms.Form):
    """Starts from the game's printed rules."""

    game: GameName

    def __init__(self, data: QueryDict | None) -> None:
        printed = asdict(catalog.find(self.game).options({}))
        super().__init__(data, initial=printed)

    def options(self) -> dict[str, Any]:
        """The fields of the game's `Options`."""
        raise NotImplementedError


class ArithmeticForm(OptionsForm):
    game = GameName.ARITHMETIC

    level = forms.TypedChoiceField(
        label=_("Level"),
        coerce=int,
        choices=[(1, _("Level 1")), (2, _("Level 2")), (3, _("Level 3"))],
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

    def options(self) -> dict[str, Any]:
        chosen = dict(self.cleaned_data)
        chosen["laps_before_knock"] = chosen["laps_before_knock"] or 0
        chosen["turn_seconds"] = chosen.pop("seconds_a_turn") or 0
        return chosen


class SnapForm(OptionsForm):
    game = GameName.SNAP

    variant = forms.ChoiceField(
        label=_("Way to play"),
        initial="race",
        choices=[("race", _("Race")), ("simplified", _("Simplified"))],
        widget=ExplainedRadios(
            {
                "race": _("Everyone goes for the same target. A slow child may never get one."),
                "simplified": _("Each child has a target of their own. Best for ages 6 to 8."),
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

    def clean_play_on(self) -> bool:
        play_on: bool = self.cleaned_data["play_on"]
        if play_on and self.cleaned_data.get("variant") == "race":
            raise forms.ValidationError(
                _("A race stops at its winner. Choose Simplified, or turn this off.")
            )
        return play_on

    def options(self) -> dict[str, Any]:
        chosen = dict(self.cleaned_data)
        chosen["simplified"] = chosen.pop("variant") == "simplified"
        chosen["round_seconds"] = (chosen.pop("minutes_a_round") or 0) * 60
        return chosen


class SessionForm(forms.Form):
    """Holds every game's options, so that none is lost, but checks only the chosen game's."""

    form_key = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4, required=False)
    game = forms.ChoiceField(
        label=_("Game"),
        initial=GameName.ARITHMETIC,
        choices=GameName.choices,
        widget=ExplainedRadios(
            {
                GameName.ARITHMETIC: _(
                    "Take turns to collect matching cards, then work out your own score. "
                    "About five minutes a round."
                ),
                GameName.SNAP: _(
                    "Everyone plays at once, adding and taking away cards to make a target. "
                    "The first to three wins the round."
                ),
            }
        ),
    )
    play_as = forms.ChoiceField(
        label=_("How children play"),
        initial=PlayAs.ALONE,
        choices=PlayAs.choices,
        widget=ExplainedRadios(
            {
                PlayAs.ALONE: _("Each child has a device and a hand of their own."),
                PlayAs.PARTNERS: _(
                    "Two children sign in on one device and take alternate rounds. Each child’s "
                    "answers count in their own accuracy. Choose an even number of rounds."
                ),
                PlayAs.TEAMS: _(
                    "A team plays one hand together, on one device or several. It counts as "
                    "taking part, but not in any child’s accuracy."
                ),
            }
        ),
    )
    team_size = forms.TypedChoiceField(
        label=_("Children in a team"),
        initial=TEAM_SIZES[0],
        coerce=int,
        choices=[(size, size) for size in TEAM_SIZES],
        help_text=_(
            "Teams fill as children arrive, and those at one device stay together. "
            "The last team may be smaller."
        ),
    )
    rounds = forms.IntegerField(
        label=_("Rounds"),
        initial=USUAL_ROUNDS,
        min_value=1,
        max_value=MOST_ROUNDS,
        help_text=_("From 1 to 20. You can end the session early and keep all that was played."),
    )
    table_size = forms.TypedChoiceField(
        label=_("Players at a table"),
        initial=USUAL_TABLE,
        coerce=int,
        choices=[(size, size) for size in TABLE_SIZES],
        help_text=_(
            "Children are seated as they arrive, and a pair or a team counts as one player. "
            "Smaller tables mean less waiting."
        ),
    )
    bot_strength = forms.ChoiceField(
        label=_("Bot strength"),
        initial=Strength.GENTLE.value,
        choices=STRENGTHS,
        help_text=_("Bots fill a table that is short of children. Gentle suits ages 6 to 8."),
    )

    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(data)
        self.games = {form.game.value: form(data) for form in (ArithmeticForm, SnapForm)}

    def clean_table_size(self) -> int:
        size: int = self.cleaned_data["table_size"]
        game = self.cleaned_data.get("game")
        if game and size not in (seats := catalog.find(game).seats):
            raise forms.ValidationError(
                _("%(game)s is for %(fewest)d to %(most)d players."),
                params={"game": GameName(game).label, "fewest": seats[0], "most": seats[-1]},
            )
        return size

    def is_valid(self) -> bool:
        return super().is_valid() and self.games[self.cleaned_data["game"]].is_valid()

    def options(self) -> dict[str, Any]:
        return self.games[self.cleaned_data["game"]].options()

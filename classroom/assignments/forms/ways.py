"""What only one way of playing needs."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from classroom.assignments.forms.fields import ExplainedRadios
from classroom.assignments.forms.times import TimesForm
from classroom.assignments.models import TEAM_SIZES, GameName, Grouping, PlayAs
from games import catalog

TABLE_SIZES = sorted({size for game in catalog.GAMES for size in game.seats})
# As many as every game has seats for.
BOT_COUNTS = range(1, min(game.seats[-1] for game in catalog.GAMES))


class TogetherForm(forms.Form):
    grouping = forms.ChoiceField(
        label=_("Who sits with whom"),
        initial=Grouping.RANDOM,
        choices=Grouping.choices,
        help_text=_(
            "Children wait in the lobby until you press Start, and you can regroup them there. "
            "With “As they arrive”, tables start by themselves."
        ),
    )
    table_size = forms.TypedChoiceField(
        label=_("Players at a table"),
        coerce=int,
        choices=[(size, size) for size in TABLE_SIZES],
        help_text=_(
            "A pair or a team counts as one player. Smaller tables mean less waiting and more sums."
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
        help_text=_("Children at one device stay together. The last team may be smaller."),
    )

    def __init__(self, *args: Any, game: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.game = game

    def clean_table_size(self) -> int:
        size: int = self.cleaned_data["table_size"]
        if size not in (seats := catalog.find(self.game).seats):
            raise forms.ValidationError(
                _("%(game)s is for %(fewest)d to %(most)d players."),
                params={"game": GameName(self.game).label, "fewest": seats[0], "most": seats[-1]},
            )
        return size


class OnYourOwnForm(TimesForm):
    bots = forms.TypedChoiceField(
        label=_("Bots to play against"),
        initial=BOT_COUNTS[0],
        coerce=int,
        choices=[(count, count) for count in BOT_COUNTS],
        help_text=_("With one, a child waits least for their turn."),
    )

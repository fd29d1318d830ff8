"""The whole form. It holds every part, so that nothing typed is lost, but checks those in use."""

from datetime import datetime, time, timedelta
from typing import Any
from uuid import uuid4

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from classroom.assignments import presets, schedule
from classroom.assignments.forms import prefill
from classroom.assignments.forms.children import ChildrenForm
from classroom.assignments.forms.fields import ExplainedRadios, PresetRadios
from classroom.assignments.forms.options import OPTIONS_FORMS
from classroom.assignments.forms.ways import BOT_COUNTS, OnYourOwnForm, TogetherForm
from classroom.assignments.models import MOST_ROUNDS, STRENGTHS, Assignment, Way
from classroom.people.access import classes_for
from classroom.people.models import SchoolClass, User

USUALLY_DUE_IN, USUALLY_DUE_AT = timedelta(weeks=1), time(20)


class SessionForm(forms.Form):
    form_key = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4, required=False)
    filled_from = forms.CharField(widget=forms.HiddenInput, required=False)
    preset = forms.ChoiceField(label=_("Game and age"), widget=PresetRadios({}))
    way = forms.ChoiceField(
        label=_("Way to play"),
        initial=Way.TOGETHER,
        choices=Way.choices,
        widget=ExplainedRadios(
            {
                Way.TOGETHER: _("Live in class, at tables with each other."),
                Way.OWN: _("Against bots until a due time, as for homework."),
                Way.CARDS: _("With the boxed game. Children enter their sums on a score pad."),
            }
        ),
    )
    rounds = forms.IntegerField(
        label=_("Rounds"),
        min_value=1,
        max_value=MOST_ROUNDS,
        help_text=_("From 1 to 20. You can end the session early and keep all that was played."),
    )
    bot_strength = forms.ChoiceField(
        label=_("Bot strength"),
        choices=STRENGTHS,
        help_text=_("Bots fill a table that is short of children. Gentle suits ages 6 to 8."),
    )
    score_pad = forms.BooleanField(
        label=_("Offer the score pad too"),
        required=False,
        help_text=_("For children who play with real cards while the rest play on screen."),
    )
    classes = forms.TypedMultipleChoiceField(
        label=_("Classes"),
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={
            "required": _("Tick at least one class."),
            "invalid_choice": _("A class that you chose isn’t one of yours. Check the list."),
        },
    )

    def __init__(
        self,
        data: QueryDict | None,
        *,
        user: User,
        school_class: SchoolClass,
        now: datetime,
        source: Assignment | None = None,
    ) -> None:
        """`source` is the session to copy."""
        self.school_class, self.now = school_class, now
        self.starts = prefill.starts(source)
        initial = self._initial(source)
        data = None if data is None else prefill.refilled(data, self.starts)
        super().__init__(data, initial=initial)
        self._offer_presets()
        self._offer_classes(user)

        self.game = self.starts.get(self["preset"].value(), self.starts[initial["preset"]]).game
        self.games = {game: form(data, initial=initial) for game, form in OPTIONS_FORMS.items()}
        self.together = TogetherForm(data, initial=initial, game=self.game)
        zones = dict.fromkeys(each.school.zone for each in self.classes_ticked())
        self.on_your_own = OnYourOwnForm(data, initial=initial, zones=zones, now=now)
        self.children = ChildrenForm(data, school_class, source)

    def is_valid(self) -> bool:
        return super().is_valid() and all(part.is_valid() for part in self._parts_in_use())

    def classes_ticked(self) -> list[SchoolClass]:
        ticked = set(map(str, self["classes"].value() or ()))
        return [each for each in self.classes_offered if str(each.pk) in ticked]

    def prefills(self) -> dict[str, Any]:
        """For the page's script."""
        return {name: start.values for name, start in self.starts.items()}

    def unfolded(self) -> dict[str, bool]:
        """A fold never hides a mistake, or a choice of children or classes."""
        faulty = [part for part in self._parts_in_use() if part.errors]
        return {
            "options": self.games[self.game] in faulty
            or bool(self.errors.keys() & {"rounds", "bot_strength"})
            or "refill" in self.data,
            "seating": self.together in faulty,
            "children": self.children in faulty or self.children.singles_anyone_out(),
            "classes": "classes" in self.errors or self.classes_ticked() != [self.school_class],
        }

    def settings_by_class(self) -> dict[SchoolClass, dict[str, Any]]:
        """For `create_assignments`."""
        typed, options = self.cleaned_data, self.games[self.game].options()
        shared = {
            "game": self.game,
            "options": options,
            "preset": presets.name_for(self.game, options),
            "score_pad": typed["score_pad"] and typed["way"] != Way.CARDS,
            "now": self.now,
            **{name: typed[name] for name in ("form_key", "way", "rounds", "bot_strength")},
        }
        by_class = {each: shared | self._way_settings(each) for each in self.classes_ticked()}
        if self.school_class in by_class:
            by_class[self.school_class] |= self.children.settings(self.game, options)
        return by_class

    def _way_settings(self, school_class: SchoolClass) -> dict[str, Any]:
        match self.cleaned_data["way"]:
            case Way.TOGETHER:
                return self.together.cleaned_data
            case Way.OWN:
                seats = {"table_size": 1 + self.on_your_own.cleaned_data["bots"]}
                return seats | self.on_your_own.times_in(school_class.school.zone)
        return {}

    def _parts_in_use(self) -> list[forms.Form]:
        by_way: dict[str, forms.Form] = {Way.TOGETHER: self.together, Way.OWN: self.on_your_own}
        parts: list[forms.Form] = [self.games[self.game]]
        if self["way"].value() in by_way:
            parts.append(by_way[self["way"].value()])
        if self.school_class in self.classes_ticked():
            parts.append(self.children)
        return parts

    def _initial(self, source: Assignment | None) -> dict[str, Any]:
        first, zone = next(iter(self.starts)), self.school_class.school.zone
        due_on = schedule.on_the_clock(self.now, zone) + USUALLY_DUE_IN
        initial = prefill.values_shown(self.starts, first) | {
            "preset": first,
            "filled_from": first,
            "classes": [self.school_class.pk],
            "due": datetime.combine(due_on, USUALLY_DUE_AT),
        }
        if source is None:
            return initial
        initial |= {"way": source.way, "score_pad": source.score_pad}
        if source.way == Way.TOGETHER:
            seating = ("grouping", "play_as", "team_size")
            initial |= {name: getattr(source, name) for name in seating}
        elif source.way == Way.OWN:
            initial["bots"] = min(source.table_size - 1, BOT_COUNTS[-1])
        if due_at := schedule.due_if_repeated(source, self.now):
            initial["due"] = schedule.on_the_clock(due_at, zone)
        return initial

    def _offer_presets(self) -> None:
        field: Any = self.fields["preset"]
        field.choices = [(name, start.label) for name, start in self.starts.items()]
        field.widget.notes = {name: start.note for name, start in self.starts.items()}
        field.widget.games = {name: start.game for name, start in self.starts.items()}

    def _offer_classes(self, user: User) -> None:
        others = classes_for(user).exclude(pk=self.school_class.pk).select_related("school")
        self.classes_offered = [self.school_class, *others.order_by("school__name", "name", "pk")]
        one_school = len({each.school_id for each in self.classes_offered}) == 1
        field: Any = self.fields["classes"]
        field.choices = [
            (
                each.pk,
                each.name if one_school else f"{each.name} ({each.school}, {each.school.zone})",
            )
            for each in self.classes_offered
        ]

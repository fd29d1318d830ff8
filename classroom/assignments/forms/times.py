"""When a session opens and is due."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.http import QueryDict
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from classroom.assignments import schedule
from classroom.assignments.forms.fields import ClockTimeField
from classroom.assignments.models import Assignment

FURTHEST_AHEAD = timedelta(days=366)
# A teacher who types the present time takes a while over the rest of the form.
STILL_NOW = timedelta(minutes=15)


class TimesForm(forms.Form):
    """The times must make sense in each of the `zones`."""

    opens = ClockTimeField(
        label=_("Opens"), required=False, help_text=_("Leave it empty to open now.")
    )
    due = ClockTimeField(label=_("Due"), help_text=_("Play stops then, and all of it is kept."))

    def __init__(
        self, data: QueryDict | None, *, zones: Collection[ZoneInfo], now: datetime, **kwargs: Any
    ) -> None:
        super().__init__(data, **kwargs)
        self.zones, self.now = zones, now

    def clean_opens(self) -> datetime | None:
        return self._checked(self.cleaned_data["opens"], after=self.now - STILL_NOW)

    def clean_due(self) -> datetime | None:
        due = self._checked(self.cleaned_data["due"], after=self.now)
        if due and (opens := self.cleaned_data.get("opens")) and due <= opens:
            raise forms.ValidationError(_("It must be due after it opens."))
        return due

    def times_in(self, zone: ZoneInfo) -> dict[str, datetime]:
        opens = self.cleaned_data["opens"]
        return {
            "opens_at": max(self.now, schedule.moment_of(opens, zone)) if opens else self.now,
            "due_at": schedule.moment_of(self.cleaned_data["due"], zone),
        }

    def _checked(self, typed: datetime | None, *, after: datetime) -> datetime | None:
        for zone in self.zones:
            if typed and (problem := self._problem(typed, zone, after)):
                now = date_format(self.now.astimezone(zone), str(_("D j M Y, H:i")))
                raise forms.ValidationError(problem, params={"zone": zone.key, "now": now})
        return typed

    def _problem(self, typed: datetime, zone: ZoneInfo, after: datetime) -> Any:
        today = schedule.on_the_clock(self.now, zone)
        # Years such as 1 and 9999 overflow when given a zone, so they are ruled out first.
        if typed > today + FURTHEST_AHEAD:
            return _("That is more than a year away. Check the year.")
        if typed < today - FURTHEST_AHEAD or schedule.moment_of(typed, zone) <= after:
            return _("That time has passed. It is now %(now)s in %(zone)s.")
        if schedule.is_skipped(typed, zone):
            return _("The clocks go forward in %(zone)s and skip that time. Choose another.")
        if schedule.is_repeated(typed, zone):
            return _("The clocks go back in %(zone)s, so that time comes twice. Choose another.")
        return None


class RescheduleForm(TimesForm):
    """An opening that is left as it was stands, though it has passed."""

    def __init__(
        self, data: QueryDict | None, assignment: Assignment, *, has_begun: bool, now: datetime
    ) -> None:
        self.assignment, self.zone = assignment, assignment.school_class.school.zone
        times = {"opens": assignment.opens_at, "due": assignment.due_at}
        initial = {name: at and schedule.on_the_clock(at, self.zone) for name, at in times.items()}
        super().__init__(data, zones=[self.zone], now=now, initial=initial)
        if has_begun:
            self.fields["opens"].disabled = True
            self.fields["opens"].help_text = _("Children have begun, so this can’t change.")

    def clean_opens(self) -> datetime | None:
        return self.cleaned_data["opens"] if self._keeps_opening() else super().clean_opens()

    def times(self) -> dict[str, datetime]:
        kept = {"opens_at": self.assignment.opens_at} if self._keeps_opening() else {}
        return self.times_in(self.zone) | kept

    def _keeps_opening(self) -> bool:
        return bool(self.cleaned_data["opens"] == self.initial["opens"])

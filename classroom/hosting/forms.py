from datetime import date, timedelta
from typing import Any
from uuid import uuid4

from django import forms
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classroom.assignments.models import Assignment

FURTHEST_AHEAD = timedelta(days=365)


class SubstituteForm(forms.Form):
    day = forms.DateField(
        label=gettext_lazy("Day"),
        help_text=gettext_lazy("It works from midnight to midnight, by the school’s clock."),
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
    )
    form_key = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)

    def __init__(self, data: Any, assignment: Assignment) -> None:
        self.assignment, school = assignment, assignment.school_class.school
        self.today, self.zone = school.today(), school.zone
        self.opens_on = timezone.localdate(assignment.opens_at, self.zone)
        super().__init__(data, initial={"day": max(self.today, self.opens_on)})

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"]
        due_at = self.assignment.due_at
        if self.assignment.ended_at:
            raise forms.ValidationError(_("This session has ended."))
        if day < self.today:
            raise forms.ValidationError(_("That day has passed."))
        if day < self.opens_on:
            words = _("The session doesn’t open until %(day)s.")
            raise forms.ValidationError(words % {"day": date_format(self.opens_on, _("l j F"))})
        if due_at and day > (closes_on := timezone.localdate(due_at, self.zone)):
            words = _("The session closes on %(day)s.")
            raise forms.ValidationError(words % {"day": date_format(closes_on, _("l j F"))})
        if day - self.today > FURTHEST_AHEAD:
            raise forms.ValidationError(_("Choose a day within the next year."))
        return day


class MoveForm(forms.Form):
    """One of the buttons on the page for moving a child."""

    table = forms.IntegerField(required=False)
    share_with = forms.IntegerField(required=False)
    anyway = forms.BooleanField(required=False)

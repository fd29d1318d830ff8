import zoneinfo
from functools import cache

from django import forms
from django.utils.dates import MONTHS
from django.utils.translation import gettext_lazy as _

from classroom.people.actions.schools import USUAL_FIRST_MONTH
from classroom.people.forms.fields import NameField


@cache
def time_zones() -> list[tuple[str, str]]:
    places = (
        zone
        for zone in zoneinfo.available_timezones()
        if "/" in zone and not zone.startswith(("Etc/", "SystemV/"))
    )
    return [(zone, zone.replace("_", " ")) for zone in ["UTC", *sorted(places)]]


class SchoolForm(forms.Form):
    school_name = NameField(label=_("School name"), max_length=200)
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=time_zones)


class NewSchoolForm(SchoolForm):
    first_month = forms.TypedChoiceField(
        label=_("The school year starts in"),
        choices=list(MONTHS.items()),
        coerce=int,
        initial=USUAL_FIRST_MONTH,
    )

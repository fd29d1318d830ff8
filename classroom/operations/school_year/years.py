"""Which year comes next, and recording it."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta

from django.utils.translation import gettext as _

from classroom.operations.school_year.refusals import NotDone
from classroom.people.actions.schools import year_after
from classroom.people.models import School, SchoolClass, SchoolYear

LONGEST_YEAR = timedelta(days=550)


@dataclass(frozen=True)
class NewYear:
    name: str
    starts_on: date
    ends_on: date  # exclusive

    @property
    def last_day(self) -> date:
        return self.ends_on - timedelta(days=1)


def proposed(school: School, classes: Collection[SchoolClass]) -> NewYear:
    """The year to come or, for classes left behind early in a year, the one that has begun."""
    today, years = school.today(), list(school.years.order_by("starts_on"))
    while years[-1].starts_on <= today:
        years.append(year_after(years[-1]))
    coming = next(year for year in years if year.starts_on > today)
    begun = [year for year in years if year.starts_on <= today < year.ends_on]
    for year in begun:
        is_early = today - year.starts_on < year.ends_on - today
        if is_early and any(each.year.starts_on < year.starts_on for each in classes):
            return NewYear(year.name, year.starts_on, year.ends_on)
    return NewYear(coming.name, coming.starts_on, coming.ends_on)


def check(school: School, new: NewYear, classes: Collection[SchoolClass]) -> SchoolYear | None:
    """Raises `NotDone` for dates that can't be. Returns the stored year that they replace."""
    if new.ends_on <= new.starts_on:
        raise NotDone(_("The last day must come after the first."))
    if new.ends_on <= school.today():
        raise NotDone(_("That year is already over."))
    if new.ends_on - new.starts_on > LONGEST_YEAR:
        raise NotDone(_("A school year can’t be longer than 18 months."))
    if new.starts_on - school.today() > LONGEST_YEAR:
        raise NotDone(_("The new year must begin within 18 months."))
    old = max((each.year for each in classes), key=lambda year: year.starts_on)
    if new.starts_on <= old.starts_on:
        raise NotDone(_("The new year must begin later than %(year)s did.") % {"year": old})
    later = school.years.filter(starts_on__gt=old.starts_on)
    overlapping = list(later.filter(starts_on__lt=new.ends_on, ends_on__gt=new.starts_on))
    if not overlapping:
        return None
    same = max(overlapping, key=lambda year: _days_shared(year, new))
    if clash := next((y for y in overlapping if y != same and y.starts_on >= new.starts_on), None):
        raise NotDone(_("Those dates run into %(year)s.") % {"year": clash})
    return same


def record(school: School, new: NewYear, classes: Collection[SchoolClass]) -> SchoolYear:
    """An earlier year that would overlap it is cut short."""
    year = check(school, new, classes) or SchoolYear(school=school)
    year.name, year.starts_on, year.ends_on = new.name, new.starts_on, new.ends_on
    year.save()
    earlier = school.years.filter(starts_on__lt=new.starts_on, ends_on__gt=new.starts_on)
    earlier.update(ends_on=new.starts_on)
    return year


def _days_shared(year: SchoolYear, new: NewYear) -> timedelta:
    return min(year.ends_on, new.ends_on) - max(year.starts_on, new.starts_on)

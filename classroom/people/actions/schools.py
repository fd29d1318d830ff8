from datetime import date, timedelta

from django.db import transaction

from classroom.people.models import District, Enrolment, School, SchoolYear
from classroom.people.names import tidy

USUAL_FIRST_MONTH = 8


def create_district(name: str) -> District:
    return District.objects.create(name=tidy(name))


@transaction.atomic
def create_school(
    district: District, name: str, time_zone: str = "UTC", first_month: int = USUAL_FIRST_MONTH
) -> School:
    """A school and its present year, which began on the 1st of `first_month`."""
    school = School.objects.create(district=district, name=tidy(name), time_zone=time_zone)
    _open_year(school, first_month)
    return school


@transaction.atomic
def change_school(school: School, name: str, time_zone: str) -> None:
    was_today = school.today()
    school.name, school.time_zone = tidy(name), time_zone
    school.save(update_fields=["name", "time_zone"])
    today = school.today()
    if today < was_today:
        # The date has gone back, so what was done today must not be left waiting for tomorrow.
        enrolments = Enrolment.objects.filter(school_class__school=school)
        enrolments.filter(starts_on__range=(today, was_today)).update(starts_on=today)
        enrolments.filter(ends_on__range=(today, was_today), starts_on__lte=today).update(
            ends_on=today
        )


def ensure_current_year(school: School) -> SchoolYear:
    """The year that a class made today belongs to, opened now if the last one has run out.

    That is the coming one in the holidays, and once the whole school has rolled over to it.
    """
    today = school.today()
    years = school.years.order_by("starts_on")
    present = years.filter(starts_on__lte=today, ends_on__gt=today).last()
    coming = years.filter(starts_on__gt=today).first()
    if coming and not (present and present.classes.filter(archived_at=None).exists()):
        return coming
    if present:
        return present
    if (year := years.last()) is None:
        return _open_year(school, USUAL_FIRST_MONTH)
    while year.ends_on <= today:
        year = year_after(year)
    defaults = {"name": year.name, "ends_on": year.ends_on}
    return school.years.get_or_create(starts_on=year.starts_on, defaults=defaults)[0]


def year_after(year: SchoolYear) -> SchoolYear:
    """Unsaved, and with the same dates a year on."""
    starts_on = max(_a_year_on(year.starts_on), year.ends_on)
    ends_on = min(_a_year_on(year.ends_on), _a_year_on(starts_on))
    return SchoolYear(name=_name_of(starts_on, ends_on), starts_on=starts_on, ends_on=ends_on)


def _a_year_on(day: date) -> date:
    return date(day.year + 1, day.month, 1) + timedelta(days=day.day - 1)  # 29 February included


def _name_of(starts_on: date, ends_on: date) -> str:
    first, last = starts_on.year, (ends_on - timedelta(days=1)).year
    return str(first) if first == last else f"{first}–{last % 100:02}"


def _open_year(school: School, first_month: int) -> SchoolYear:
    today = school.today()
    start = today.year if today.month >= first_month else today.year - 1
    starts_on, ends_on = date(start, first_month, 1), date(start + 1, first_month, 1)
    year, _created = school.years.get_or_create(
        starts_on=starts_on, defaults={"name": _name_of(starts_on, ends_on), "ends_on": ends_on}
    )
    return year

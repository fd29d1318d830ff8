from datetime import date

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
    """The year that today falls in, opened now if the last one has run out."""
    today = school.today()
    years = school.years.order_by("starts_on")
    if current := years.filter(starts_on__lte=today, ends_on__gt=today).last():
        return current
    latest = years.last()
    return _open_year(school, latest.starts_on.month if latest else USUAL_FIRST_MONTH)


def _open_year(school: School, first_month: int) -> SchoolYear:
    today = school.today()
    start = today.year if today.month >= first_month else today.year - 1
    year, _created = school.years.get_or_create(
        starts_on=date(start, first_month, 1),
        defaults={
            "name": str(start) if first_month == 1 else f"{start}–{(start + 1) % 100:02}",
            "ends_on": date(start + 1, first_month, 1),
        },
    )
    return year

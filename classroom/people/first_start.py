"""The one-time link that makes the first administrator, so that there is no default password."""

from django.db import transaction
from django.urls import reverse

from classroom.people import tokens
from classroom.people.actions.schools import change_school, create_district, create_school
from classroom.people.actions.staff import create_staff
from classroom.people.models import District, Role, SetupLink, User
from classroom.people.names import tidy


def is_set_up() -> bool:
    return User.objects.filter(role=Role.ADMINISTRATOR).exists()


def setup_path() -> str | None:
    """A new link each time, since only digests are kept. Using any one ends them all."""
    if is_set_up():
        return None
    token = tokens.new_token()
    SetupLink.objects.create(token_digest=tokens.digest(token))
    return reverse("people:setup", args=[token])


def link_works(token: str) -> bool:
    return SetupLink.objects.filter(token_digest=tokens.digest(token)).exists() and not is_set_up()


@transaction.atomic
def set_up(
    token: str,
    *,
    school_name: str,
    time_zone: str,
    first_month: int,
    given_name: str,
    family_name: str,
    email: str,
    password: str,
) -> User | None:
    """The first administrator, or None if the link is wrong or another request got there first."""
    list(SetupLink.objects.select_for_update().order_by("pk"))  # a second request waits here
    if not link_works(token):
        return None
    SetupLink.objects.all().delete()
    # A roster may have been imported from the command line first, knowing no time zone.
    district = District.objects.order_by("pk").first() or create_district(school_name)
    imported = list(district.schools.all())
    for school in imported:
        change_school(school, school.name, time_zone)
    if tidy(school_name).casefold() not in {school.name.casefold() for school in imported}:
        create_school(district, school_name, time_zone, first_month)
    return create_staff(
        district,
        None,
        role=Role.ADMINISTRATOR,
        given_name=given_name,
        family_name=family_name,
        email=email,
        password=password,
    )

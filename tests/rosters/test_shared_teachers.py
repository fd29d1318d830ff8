"""One school's import, and a teacher whose account also opens another school."""

from dataclasses import replace

import pytest

from classroom.people import access
from classroom.people.models import User
from tests import factories
from tests.rosters.files import export, person, staff

TOM = staff("Tom Vance", "tom@school.example")
MOVED = replace(TOM, email="sam@home.example")
WARNING = (
    "Tom Vance also teaches at another school, "
    "so this file doesn’t change their email or whether they can sign in."
)


@pytest.fixture
def larks(bring_in, school):
    bring_in(export({"Foxes": [TOM]}), school=school)
    lakeside = factories.make_school("Lakeside", school.district)
    return factories.make_class(lakeside, person("Tom"), name="Larks")


@pytest.mark.parametrize("listed", [[MOVED], [replace(MOVED, enabled=False)]])
def test_their_email_and_sign_in_are_left_alone(bring_in, school, larks, listed):
    plan = bring_in(export({"Foxes": listed}), school=school)

    assert (person("Tom").email, person("Tom").is_active) == (TOM.email, True)
    assert plan.warnings.count(WARNING) == 1
    assert larks in access.classes_for(person("Tom"))


def test_being_missing_from_the_file_does_not_deactivate_them(bring_in, school, larks):
    bring_in(export({"Foxes": []}), school=school)

    assert person("Tom").is_active
    assert list(access.classes_for(person("Tom"))) == [larks]


def test_they_are_not_given_a_first_email(bring_in, school, larks):
    User.objects.filter(given_name="Tom").update(email=None)

    assert WARNING in bring_in(export({"Foxes": [MOVED]}), school=school).warnings
    assert person("Tom").email is None


def test_they_are_not_let_back_in(bring_in, school, larks):
    bring_in(export({"Foxes": [replace(TOM, enabled=False)]}))

    assert WARNING in bring_in(export({"Foxes": [TOM]}), school=school).warnings
    assert not person("Tom").is_active


def test_a_new_name_is_taken_without_a_warning(bring_in, school, larks):
    plan = bring_in(export({"Foxes": [replace(TOM, family_name="Ng")]}), school=school)

    assert (person("Tom").family_name, plan.warnings) == ("Ng", [])


def test_the_districts_import_changes_both(bring_in, larks):
    bring_in(export({"Foxes": [replace(MOVED, enabled=False)]}))

    assert (person("Tom").email, person("Tom").is_active) == (MOVED.email, False)

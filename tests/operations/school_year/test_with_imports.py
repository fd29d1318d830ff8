"""The nightly import, after a person has changed things by hand."""

from datetime import UTC, date, datetime

import pytest

from classroom.operations.school_year import archiving, rollover, years
from classroom.operations.school_year.forms.rollover import ClassPlanForm
from classroom.operations.school_year.merging.action import merge
from classroom.operations.school_year.rollover import ClassPlan, Fate
from classroom.people import access
from classroom.people.actions.schools import create_district
from classroom.people.models import Role, SchoolClass, User
from classroom.rosters.apply import apply
from classroom.rosters.roster import (
    ClassRecord,
    EnrolmentRecord,
    Kind,
    Part,
    PersonRecord,
    Roster,
    SchoolRecord,
)
from classroom.rosters.scope import Scope
from tests import factories


@pytest.fixture
def nightly(db, clock):
    """Imports classes that each have Tess and the children named."""
    clock.now = datetime(2030, 6, 20, 12, tzinfo=UTC)
    district = create_district("Hills")

    def run(grade="", ends_on=None, **classes):
        roster = Roster("oneroster", [SchoolRecord("s", "Hillside")], complete=frozenset(Part))
        roster.people.append(PersonRecord(Kind.TEACHER, "t", "Tess", "Cole", "s"))
        for name in sorted({name for names in classes.values() for name in names}):
            roster.people.append(PersonRecord(Kind.STUDENT, name, name, "Ruiz", "s", grade))
        for key, names in classes.items():
            roster.classes.append(ClassRecord(key, key, "s"))
            for kind, person in [(Kind.TEACHER, "t"), *((Kind.STUDENT, name) for name in names)]:
                record = EnrolmentRecord(kind, person, key, f"{key}/{person}", ends_on=ends_on)
                roster.enrolments.append(record)
        apply(roster, Scope(district), consent=True)

    return run


def rolls():
    return sorted(
        (each.name, [child.given_name for child in access.students_in(each)])
        for each in SchoolClass.objects.filter(archived_at=None)
    )


def child(name):
    return User.objects.get(given_name=name)


def test_a_merged_duplicate_does_not_come_back(nightly, clock):
    nightly(Owls=["Ana", "Anna"], Foxes=["Anna"])
    merge(child("Ana").pk, child("Anna").pk, clock.now)
    nightly(Owls=["Ana", "Anna"], Foxes=["Anna"])
    assert rolls() == [("Foxes", ["Ana"]), ("Owls", ["Ana"])]
    nightly(Owls=["Ana"], Foxes=[])
    assert rolls() == [("Foxes", []), ("Owls", ["Ana"])]
    assert User.objects.filter(role=Role.STUDENT).count() == 1


def test_the_roster_can_still_take_out_a_child_merged_with_a_typed_one(nightly, clock):
    nightly(Owls=["Anna"])
    typed = factories.make_student(SchoolClass.objects.get(), "Ana Ruiz")
    merge(typed.pk, child("Anna").pk, clock.now)
    nightly(Owls=[])
    assert rolls() == [("Owls", [])]


def test_a_class_that_left_the_file_can_be_read_and_brought_back(nightly, clock):
    nightly(Owls=["Ana", "Ben"], Foxes=[])
    clock.advance(days=1)
    nightly(Owls=["Ana"], Foxes=[])
    clock.advance(days=1)
    nightly(Foxes=[])
    clock.advance(days=5)
    owls = access.get_class(
        child("Tess"), SchoolClass.objects.get(name="Owls").pk, or_archived=True
    )
    assert archiving.bring_back(owls, clock.now)
    nightly(Foxes=[])
    assert rolls() == [("Foxes", []), ("Owls", ["Ana"])]
    assert list(access.teachers_of(owls)) == [child("Tess")]


def test_a_class_archived_by_hand_stays_so_until_brought_back(nightly, clock):
    nightly(Owls=["Ana"])
    owls = SchoolClass.objects.get()
    archiving.archive(owls, clock.now)
    for _night in range(2):
        nightly(Owls=["Ana", "Ben"])
        assert rolls() == []
        clock.advance(days=1)
    archiving.bring_back(owls, clock.now)
    nightly(Owls=["Ben"])
    assert rolls() == [("Owls", ["Ben"])]


def test_last_years_class_is_not_refilled(nightly, clock):
    nightly(Owls=["Ana"])
    owls = SchoolClass.objects.get()
    year = years.NewYear("Next", date(2030, 9, 4), date(2031, 7, 19))
    plan = ClassPlan(owls, Fate.UP_AND_INTAKE, "Hawks")
    rollover.roll_over(owls.school, year, [plan], clock.now)
    for month in (6, 8):
        clock.now = datetime(2030, month, 21, 12, tzinfo=UTC)
        nightly(Owls=["Ana"])
        assert rolls() == [("Hawks", ["Ana"]), ("Owls", [])]

    clock.now = datetime(2030, 9, 4, 12, tzinfo=UTC)
    nightly(Owls=["Cy"], Hawks=["Ana"])
    assert rolls() == [("Hawks", ["Ana"]), ("Owls", ["Cy"])]
    owls.refresh_from_db()
    assert list(access.latest_members(owls, Role.STUDENT)) == [child("Ana")]


def test_a_file_that_has_yet_to_roll_over_changes_nothing_in_the_new_year(nightly, clock):
    nightly(Owls=["Ana"], grade="2")
    owls = SchoolClass.objects.get()
    year = years.NewYear("Next", date(2030, 8, 1), date(2031, 7, 19))
    plan = ClassPlan(owls, Fate.UP_AND_INTAKE, "Hawks", "3")
    rollover.roll_over(owls.school, year, [plan], clock.now)
    for month in (6, 8):
        clock.now = datetime(2030, month, 21, 12, tzinfo=UTC)
        nightly(Owls=["Ana"], grade="2")
        assert (rolls(), child("Ana").grade) == ([("Hawks", ["Ana"]), ("Owls", [])], "3")

    nightly(Owls=["Cy"], Hawks=["Ana"])
    assert rolls() == [("Hawks", ["Ana"]), ("Owls", ["Cy"])]


@pytest.mark.parametrize("typed", [[], ["Dee"]])
def test_a_rollover_after_the_rosters_end_date_moves_up_the_last_members(nightly, clock, typed):
    last_day = date(2030, 6, 25)
    nightly(Owls=["Ana", "Ben", "Cy"], ends_on=last_day)
    nightly(Owls=["Ana", "Ben"], ends_on=last_day)
    owls = SchoolClass.objects.get()
    for name in typed:
        factories.make_student(owls, name)
    clock.advance(days=10)

    form = ClassPlanForm(None, child("Tess"), owls, [])
    assert (form.initial["fate"], form.present_teachers) == (Fate.UP, [child("Tess")])
    year = years.proposed(owls.school, [owls])
    rollover.roll_over(owls.school, year, [ClassPlan(owls, Fate.UP, "Hawks")], clock.now)

    assert rolls() == [("Hawks", ["Ana", "Ben", *typed])]

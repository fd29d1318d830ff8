"""Schools that each send their own export."""

import pytest

from classroom.people import access
from classroom.people.models import School, User
from classroom.rosters.roster import Refusal, SchoolRecord
from tests import factories
from tests.rosters.files import child, children_in, everything, export, person, staff

TOM = staff("Tom Vance", "tom@school.example")


def oak(*people):
    return export({"2A": people}, school="Oak")


def elm(*people):
    return export({"3C": people}, school="Elm")


def named(name):
    return School.objects.get(name=name)


@pytest.mark.parametrize(
    "second",
    [
        elm(child("Zed Kay", "1")),
        elm(child("Ana Lopez", "1")),
        elm(staff("Una West", key="tom")),
        export({"2A": ["Zed Kay"]}, school="Elm"),
    ],
)
def test_an_id_that_another_school_uses_is_refused_until_a_school_is_chosen(bring_in, second):
    bring_in(oak(TOM, child("Ana Ruiz", "1")))
    before = everything()

    with pytest.raises(Refusal, match=r"already belongs to .* at Oak"):
        bring_in(second)
    assert everything() == before

    bring_in(second, school=factories.make_school("Elm", named("Oak").district), may_transfer=True)
    assert children_in(named("Oak").classes.get()) == ["Ana Ruiz"]
    assert User.objects.count() == 3


def test_two_schools_with_one_id_are_not_taken_for_a_renaming(bring_in):
    bring_in(oak(child("Ana Ruiz", "1")))
    other = oak(child("Zed Kay", "1"))
    other.schools[0] = SchoolRecord("Oak", "Elm")

    with pytest.raises(Refusal, match="Ana Ruiz at Oak"):
        bring_in(other)


@pytest.mark.parametrize("first_to_drop", [0, 1])
def test_a_shared_teacher_stays_until_both_schools_drop_them(bring_in, first_to_drop):
    files = [oak, elm]
    for file in files:
        bring_in(file(TOM))
    assert [bring_in(file(TOM)).changes for file in files] == [[], []]

    bring_in(files.pop(first_to_drop)())
    assert person("Tom").is_active
    assert [each.name for each in access.classes_for(person("Tom"))] == [files[0]().classes[0].name]

    bring_in(files[0]())
    assert not person("Tom").is_active


def test_one_schools_import_leaves_a_shared_teacher_their_other_class(bring_in):
    bring_in(oak(TOM))
    bring_in(elm(TOM))

    bring_in(oak(), school=named("Oak"))

    assert person("Tom").is_active
    assert [each.name for each in access.classes_for(person("Tom"))] == ["3C"]


@pytest.mark.parametrize("order", [1, -1])
def test_the_same_id_and_name_at_another_school_is_a_transfer(bring_in, order):
    bring_in(oak("Ivy Moss"))
    bring_in(elm())

    for name, file in [("Oak", oak()), ("Elm", elm("Ivy Moss"))][::order]:
        bring_in(file, school=named(name), may_transfer=True)

    assert person("Ivy").school.name == "Elm"
    assert (children_in("2A"), children_in("3C")) == ([], ["Ivy Moss"])


def test_a_schools_administrator_neither_takes_nor_regains_another_schools_child(bring_in):
    bring_in(oak("Ivy Moss", "Al Fox"))
    bring_in(elm("Ivy Moss"))
    bring_in(oak("Al Fox"))
    ivy, al = person("Ivy"), person("Al")

    plan = bring_in(oak("Ivy Moss", "Al Fox"), school=named("Oak"))
    bring_in(elm("Ivy Moss", "Al Fox"), school=named("Elm"))

    assert plan.warnings == ["Ivy Moss is now at another school, so is left out."]
    assert [access.classes_for(each).get().name for each in (ivy, al)] == ["3C", "2A"]

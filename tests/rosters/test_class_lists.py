"""A teacher's list, from the file's bytes to the class."""

import pytest
from django.utils import timezone

from classroom.operations.school_year import archiving, moving
from classroom.people import access
from classroom.people.actions import children
from classroom.people.models import ExternalId, SchoolClass, User
from classroom.people.names import short_names
from classroom.rosters import apply, readers
from classroom.rosters.roster import Refusal
from tests import factories
from tests.rosters.files import children_in, everything, export, lines, person


@pytest.fixture
def bring_list(bring_in, school, school_class, teacher):
    def run(text, **choices):
        reading = readers.read(text.encode(), name="list.csv")
        assert not reading.questions
        scope = {"school": school, "school_class": school_class, "teacher": teacher}
        return bring_in(reading.roster, **scope | choices)

    return run


def test_sam_reed_twice_is_two_children_told_apart(bring_list, school_class):
    plan = bring_list("Name\nSam Reed\nSam Reed\n")

    assert children_in(school_class) == ["Sam Reed (1)", "Sam Reed (2)"]
    shown = short_names(access.students_in(school_class))
    assert sorted(shown.values()) == ["Sam R. (1)", "Sam R. (2)"]
    assert lines(plan) == [("added", "Sam Reed (1)"), ("added", "Sam Reed (2)")]
    assert "2 children in Owls are called Sam Reed" in plan.warnings[0]
    assert sorted(User.objects.filter(given_name="Sam").values_list("namesake_number")) == [
        (1,),
        (2,),
    ]


def test_the_sam_reed_who_was_there_first_is_number_one(bring_list, school_class):
    first = factories.make_student(school_class, "Sam Reed")

    plan = bring_list("Name\nSam Reed\nSam Reed\n")

    assert sorted(lines(plan)) == [("added", "Sam Reed (2)"), ("changed", "Sam Reed (1)")]
    assert User.objects.get(namesake_number=1) == first


def test_with_one_sam_reed_left_nobody_guesses_which_goes(bring_list, school_class):
    bring_list("Name\nSam Reed\nSam Reed\n")

    plan = bring_list("Name\nSam Reed\n", remove_missing=True)

    assert len(children_in(school_class)) == 2
    assert "take out the right one by hand" in plan.warnings[0]


def test_the_class_has_ana_and_the_file_only_bo(bring_list, school_class, ana):
    plan = bring_list("Name\nBo Lind\n")

    assert children_in(school_class) == ["Ana Ruiz", "Bo Lind"]
    assert plan.missing == ["Ana Ruiz"]


def test_removal_is_a_choice_and_a_large_one_needs_consent(bring_list, school_class, ana):
    with pytest.raises(apply.NeedsConsent):
        bring_list("Name\nBo Lind\n", remove_missing=True, consent=False)
    assert children_in(school_class) == ["Ana Ruiz"]

    plan = bring_list("Name\nBo Lind\n", remove_missing=True)

    assert sorted(lines(plan)) == [("added", "Bo Lind"), ("leaves", "Ana Ruiz")]
    assert list(access.former_students_of(school_class)) == [ana]
    assert person("Ana").password != ana.password, "her sign-ins end"


def test_ivy_present_then_missing_then_present_is_the_same_ivy(bring_list, school_class):
    bring_list("Name\nIvy Chen\nBo Lind\n")
    ivy = person("Ivy")
    bring_list("Name\nBo Lind\n", remove_missing=True)
    assert children_in(school_class) == ["Bo Lind"]

    plan = bring_list("Name\nIvy Chen\nBo Lind\n")

    assert ivy in access.students_in(school_class)
    assert (person("Ivy").picture_salt, ivy.enrolments.count()) == (ivy.picture_salt, 2)
    assert "earlier results" in plan.changes[0].detail


def test_an_id_stays_text_and_follows_a_change_of_name(bring_list, school_class):
    bring_list("Student_Number,Name\n00417,Ivy Chen\n417,Bo Lind\n")
    ivy = person("Ivy")

    plan = bring_list("Student_Number,Name\n00417,Ivy Park\n417,Bo Lind\n")

    assert ExternalId.objects.get(user=ivy).value == "00417"
    assert lines(plan) == [("changed", "Ivy Park")]
    assert person("Ivy").pk == ivy.pk


def test_an_id_that_is_only_a_row_number_renames_nobody(bring_list, school_class):
    bring_list("ID,Name\n1,Bo Lind\n2,Ivy Lind\n")
    before = {each.pk: each.full_name for each in access.students_in(school_class)}

    bring_list("ID,Name\n1,Al Lind\n2,Bo Lind\n3,Ivy Lind\n")

    assert children_in(school_class) == ["Al Lind", "Bo Lind", "Ivy Lind"]
    assert {pk: User.objects.get(pk=pk).full_name for pk in before} == before


def test_odd_names_are_intact(bring_list, school_class):
    bring_list("First name,Last name\nZoë,Núñez\nSeán,O'Neil\n李明,\nCher,\nkofi ,\n")

    assert children_in(school_class) == ["Cher", "Seán O'Neil", "Zoë Núñez", "kofi", "李明"]


def test_a_list_that_says_less_takes_nothing_away_and_one_that_says_more_adds_it(
    bring_list, school_class
):
    for name in ("Zoë Núñez", "Ana Ruiz", "Bo", "Ivy Chen"):
        factories.make_student(school_class, name)

    bring_list("First name,Last name\nZOE,NUNEZ\nAna,\nBo,Lind\nIvy,Park\n")

    assert children_in(school_class) == ["Ana Ruiz", "Bo Lind", "Ivy Chen", "Ivy Park", "Zoë Núñez"]


def test_a_list_that_names_one_class_goes_into_this_one(bring_list, school_class):
    bring_list("Name,Class\nBo Lind,2B\n")

    assert (children_in(school_class), SchoolClass.objects.count()) == (["Bo Lind"], 1)


def test_several_classes_are_the_teachers_own_and_never_a_colleagues(
    bring_list, school, teacher, colleague
):
    theirs = factories.make_class(school, colleague, name="Foxes")

    bring_list("Name,Class\nBo Lind,owls\nIvy Chen,Foxes\n")

    ours = access.classes_for(teacher).get(name="Foxes")
    assert (children_in("Owls"), children_in(ours)) == (["Bo Lind"], ["Ivy Chen"])
    assert children_in(theirs) == []


def test_an_id_moves_a_child_between_a_teachers_classes(bring_list):
    bring_list("ID,Name,Class\n7,Bo Lind,Owls\n8,Ivy Chen,Foxes\n9,Al Fox,Owls\n")

    plan = bring_list(
        "ID,Name,Class\n7,Bo Lind,Foxes\n8,Ivy Chen,Foxes\n9,Al Fox,Owls\n", remove_missing=True
    )

    assert lines(plan) == [("moved", "Bo Lind")]
    assert children_in("Foxes") == ["Bo Lind", "Ivy Chen"]


def test_an_id_gives_a_teacher_no_hold_on_a_colleagues_child(bring_list, school, colleague):
    theirs = factories.make_class(school, colleague, name="Foxes")
    bring_list("ID,Name\n7,Bo Lind\n", teacher=colleague, school_class=theirs)
    bo = person("Bo")

    plan = bring_list("ID,Name\n7,Bo Lind\n")

    assert list(access.classes_for(bo)) == [theirs]
    assert "their ids are in use" in plan.warnings[0]


def test_a_teachers_list_makes_no_staff(bring_list):
    plan = bring_list("Name,Role,Email\nBo Lind,student,\nTom Vance,teacher,tom@school.example\n")

    assert not User.objects.filter(given_name="Tom").exists()
    assert "Only an administrator" in plan.warnings[0]


def test_a_list_leaves_alone_whoever_the_district_enrolled(bring_in, bring_list, school_class):
    bring_in(export({"Owls": ["Ivy Chen"]}))

    bring_list("Name\nBo Lind\n", remove_missing=True)

    assert children_in(school_class) == ["Bo Lind", "Ivy Chen"]


def test_an_archived_class_is_not_filled_again(bring_list, school_class):
    SchoolClass.objects.update(archived_at=timezone.now())

    plan = bring_list("Name,Class\nBo Lind,Owls\n", teacher=None, school_class=None)

    assert (children_in("Owls"), school_class.enrolments.count()) == (["Bo Lind"], 1)
    assert "Owls is archived" in plan.warnings[0]


def test_too_many_for_one_class_adds_nobody(bring_list):
    before = everything()

    with pytest.raises(Refusal, match="201 children"):
        bring_list("Name\n" + "Sam Reed\n" * 201)

    assert everything() == before


def test_without_ids_a_child_missing_from_one_class_is_the_one_new_to_another(bring_list):
    bring_list("Name,Class\nAna Ruiz,2A\nBo Lind,2A\nCy Day,2B\n")

    plan = bring_list("Name,Class\nAna Ruiz,2B\nBo Lind,2A\nCy Day,2B\n", remove_missing=True)

    assert lines(plan) == [("moved", "Ana Ruiz")]


def test_septembers_list_finds_last_years_children(bring_list, school, school_class, teacher, ana):
    archiving.archive(school_class, timezone.now())
    hawks = factories.make_class(school, teacher, name="Hawks")

    bring_list("Name\nAna Ruiz\n", school_class=hawks)

    assert list(access.students_in(hawks)) == [ana]


def test_a_namesake_in_a_class_that_the_list_does_not_cover_is_a_warning(bring_list, ana):
    plan = bring_list("Name,Class\nAna Ruiz,2A\nBo Lind,2B\n")

    assert [each.name for each in access.classes_for(ana)] == ["Owls"]
    assert "children with their names: Ana Ruiz." in plan.warnings[-1]


def test_a_name_gives_a_teacher_no_hold_on_a_colleagues_child(bring_list, school, colleague):
    theirs = factories.make_class(school, colleague, name="Foxes")
    bo = factories.make_student(theirs, "Bo Lind")
    children.take_out(theirs, bo)

    plan = bring_list("Name\nBo Lind\n")

    assert (list(access.classes_for(bo)), plan.warnings) == ([], [])


@pytest.mark.parametrize("text", ["Name\nAna Ruiz\n", "ID,Name\n1001,Ana Ruiz\n"])
def test_an_old_list_does_not_regain_a_child_who_changed_school(
    bring_list, school, school_class, ana, text
):
    bring_list(text)
    hares = factories.make_class(factories.make_school("Brook", school.district), name="Hares")
    moving.move_child(ana, school_class, hares, timezone.now())

    bring_list(text)

    assert list(access.classes_for(ana)) == [hares]


def test_ids_that_count_from_one_never_rename(bring_list, school_class):
    bring_list("ID,Name\n1,Ana Ruiz\n2,Bo Lind\n")

    bring_list("ID,Name\n1,Ana Lopez\n2,Cy Lind\n")

    assert children_in(school_class) == ["Ana Lopez", "Ana Ruiz", "Bo Lind", "Cy Lind"]


def test_row_numbers_give_way_to_real_ids(bring_list, school_class):
    bring_list("ID,Name\n1,Ana Ruiz\n2,Bo Lind\n")

    bring_list("ID,Name\n1001,Ana Ruiz\n1002,Bo Lind\n")

    assert children_in(school_class) == ["Ana Ruiz", "Bo Lind"]


def test_a_namesake_with_another_real_id_is_another_child(bring_list):
    bring_list("ID,Name\n1001,Sam Reed\n1002,Sam Reed\n")

    plan = bring_list("ID,Name\n1002,Sam Reed\n1009,Sam Reed\n")

    assert (lines(plan), plan.missing) == ([("added", "Sam Reed (3)")], ["Sam Reed (1)"])

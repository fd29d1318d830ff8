"""A district's nightly file, night after night."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from classroom.people import access
from classroom.people.actions import children
from classroom.people.actions import staff as staff_actions
from classroom.people.models import Enrolment, ExternalId, Role, School, SchoolClass, User
from classroom.rosters import apply, summary
from classroom.rosters.roster import ClassRecord, EnrolmentRecord, Kind, Refusal, Roster
from tests import factories
from tests.rosters.files import (
    child,
    children_in,
    everything,
    export,
    lines,
    person,
    staff,
    together,
)

FIVE = ["Al Fox", "Bo Lind", "Cy Moss", "Di Nash", "Ivy Chen"]
TOM = staff("Tom Vance", "tom@school.example")


def day(offset):
    return timezone.now().date() + timedelta(days=offset)


def delta(**parts):
    return Roster("oneroster", **parts)


def test_a_first_import_makes_everything_and_gives_teachers_no_password(bring_in, school):
    bring_in(export({"Foxes": [TOM, "Ivy Chen"]}, school="Brook"))

    foxes = SchoolClass.objects.get(name="Foxes")
    assert (foxes.school.name, foxes.school.district) == ("Brook", school.district)
    assert (children_in(foxes), list(access.teachers_of(foxes))) == (["Ivy Chen"], [person("Tom")])
    assert not person("Tom").has_usable_password()
    assert person("Tom").picture_salt != person("Ivy").picture_salt


def test_a_first_import_adopts_what_teachers_typed(bring_in, school_class, teacher, ana, ben):
    bo = factories.make_student(school_class, "Bo")
    tess = staff("Theresa Cole", teacher.email.upper())

    bring_in(export({"owls": [tess, "Ana Ruiz", "Bo Lind", "Ivy Chen"]}))

    assert (School.objects.count(), SchoolClass.objects.count(), User.objects.count()) == (1, 1, 5)
    assert children_in(school_class) == ["Ana Ruiz", "Ben Okafor", "Bo Lind", "Ivy Chen"]
    assert (person("Bo"), person("Theresa")) == (bo, teacher)
    assert person("Theresa").check_password(factories.PASSWORD)


def test_a_name_that_could_be_either_child_adopts_neither(bring_in, school_class):
    sams = [factories.make_student(school_class, "Sam Reed") for _ in range(2)]

    plan = bring_in(export({"Owls": ["Sam Reed"]}))

    assert not ExternalId.objects.filter(user__in=sams).exists()
    assert "Merge any" in plan.warnings[0]


def test_a_name_in_another_class_is_another_child(bring_in, ana):
    bring_in(export({"Foxes": ["Ana Ruiz"]}))

    assert User.objects.filter(given_name="Ana").count() == 2


def test_a_student_and_a_teacher_may_share_an_id(bring_in):
    bring_in(export({"Foxes": [staff("Tom Vance", key="1"), child("Ivy Chen", "1")]}))

    assert (person("Tom").role, person("Ivy").role) == (Role.TEACHER, Role.STUDENT)


@pytest.mark.parametrize("source", ["oneroster", "clever", "lti:https://lms.example"])
def test_a_missing_child_leaves_and_revives(bring_in, source):
    bring_in(export({"Foxes": FIVE}, source=source))
    ivy = person("Ivy")

    plan = bring_in(export({"Foxes": FIVE[:4]}, source=source), consent=False)
    assert (lines(plan), children_in("Foxes")) == ([("leaves", "Ivy Chen")], FIVE[:4])
    assert person("Ivy").password != ivy.password

    bring_in(export({"Foxes": FIVE}, source=source))
    assert (children_in("Foxes"), ivy.enrolments.count()) == (FIVE, 2)


def test_more_than_a_fifth_needs_consent(bring_in):
    bring_in(export({"Foxes": FIVE}))
    before = everything()

    with pytest.raises(apply.NeedsConsent) as refused:
        bring_in(export({"Foxes": [*FIVE[:3], "Jo New"]}), consent=False)

    assert (refused.value.plan.removed, refused.value.plan.covered) == (2, 5)
    assert everything() == before


def test_moves_renames_and_grades(bring_in):
    bring_in(export({"Foxes": ["Al Fox", "Bo Lind"], "Hares": []}))

    plan = bring_in(export({"Foxes": [child("Al Reed", grade="3")], "Hares": ["Bo Lind"]}))

    assert lines(plan) == [("changed", "Al Reed"), ("moved", "Bo Lind")]
    assert (person("Al").grade, children_in("Hares")) == ("3", ["Bo Lind"])


def test_a_child_moves_to_another_school(bring_in):
    bring_in(together(export({"Foxes": ["Al Fox"]}), export({"Hares": []}, school="Brook")))

    bring_in(together(export({"Foxes": []}), export({"Hares": ["Al Fox"]}, school="Brook")))

    assert (person("Al").school.name, children_in("Foxes")) == ("Brook", [])


def test_what_a_teacher_or_another_source_or_school_owns_stays(bring_in, school_class, ana):
    bring_in(export({"Owls": ["Bo Lind", "Cy Moss"]}, source="clever"))
    bring_in(export({"Owls": ["Al Fox", "Cy Moss"]}))
    bring_in(export({"Hares": ["Di Nash"]}, school="Brook"))

    bring_in(export({"Owls": []}))

    assert children_in(school_class) == ["Ana Ruiz", "Bo Lind", "Cy Moss"]
    assert children_in("Hares") == ["Di Nash"]


def test_a_child_whom_a_teacher_put_back_stays(bring_in, school_class):
    bring_in(export({"Owls": ["Al Fox"]}))
    bring_in(export({"Owls": []}))
    children.add_existing_children(school_class, [person("Al")])

    assert bring_in(export({"Owls": []})).changes == []


def test_a_delta_changes_only_what_it_names(bring_in):
    bring_in(export({"Foxes": FIVE, "Hares": []}))

    plan = bring_in(
        delta(
            people=[child("Bo Lind", gone=True)],
            enrolments=[
                EnrolmentRecord(Kind.STUDENT, "", "", "Foxes/student/al", gone=True),
                EnrolmentRecord(Kind.STUDENT, "cy", "Hares", "Foxes/student/cy"),
                EnrolmentRecord(Kind.STUDENT, "nobody", "Hares", "x"),
            ],
        )
    )

    assert (children_in("Foxes"), children_in("Hares")) == (FIVE[3:], ["Cy Moss"])
    assert (plan.removed, plan.covered) == (3, 5)
    assert "1 enrolment is left out" in plan.warnings[0]


def test_a_delta_that_gives_no_role_changes_only_someone_known(bring_in):
    bring_in(export({"Foxes": ["Al Fox"]}))
    unsure = [make(name) for name in ("Al Reed", "Jo New") for make in (child, staff)]

    assert lines(bring_in(delta(amendments=unsure))) == [("changed", "Al Reed")]


def test_a_delta_adds_a_class_to_a_school_that_it_does_not_repeat(bring_in):
    bring_in(export({"Foxes": ["Al Fox"]}, school="Brook"))

    bring_in(
        delta(classes=[ClassRecord("h", "Hares", "Brook"), ClassRecord("Foxes", "", gone=True)])
    )

    assert [
        (each.name, each.school.name) for each in SchoolClass.objects.filter(archived_at=None)
    ] == [("Hares", "Brook")]


def test_dates_in_the_past_and_the_future(bring_in):
    dates = [
        {"starts_on": day(-30), "ends_on": day(0)},
        {"starts_on": day(-30), "ends_on": day(1)},
        {"starts_on": day(1)},
        {"starts_on": day(0)},
        {"starts_on": day(9), "ends_on": day(3)},
    ]

    bring_in(export({"Foxes": list(zip(FIVE, dates, strict=True))}))

    assert children_in("Foxes") == ["Bo Lind", "Di Nash"]
    assert person("Cy").enrolments.get().starts_on == day(1)


def test_dates_that_change(bring_in):
    later = {"starts_on": day(7)}
    bring_in(export({"Foxes": ["Al Fox", "Bo Lind", ("Cy Moss", later), ("Di Nash", later)]}))

    bring_in(
        export(
            {
                "Foxes": [
                    ("Al Fox", {"ends_on": day(-1)}),
                    ("Bo Lind", {"ends_on": day(5)}),
                    "Cy Moss",
                ]
            }
        )
    )

    assert children_in("Foxes") == ["Bo Lind", "Cy Moss"]
    assert person("Bo").enrolments.get().ends_on == day(5)
    assert not person("Di").enrolments.exists()


def test_two_terms_are_two_enrolments(bring_in):
    terms = [("Al Fox", {"ends_on": day(10)}), ("Al Fox", {"starts_on": day(20)})]

    bring_in(export({"Foxes": terms}))

    spans = Enrolment.objects.order_by("starts_on").values_list("starts_on", "ends_on")
    assert list(spans) == [(day(0), day(10)), (day(20), None)]


def test_a_disabled_user_is_signed_out_loses_nothing_and_can_return(bring_in, client, teacher):
    tess = staff("Tess Cole", teacher.email)
    bring_in(export({"Foxes": [tess, "Al Fox"]}))
    client.force_login(teacher)

    bring_in(
        export({"Foxes": [replace(tess, enabled=False), child("Al Fox", enabled=False)]}),
        consent=False,
    )
    assert (children_in("Foxes"), Enrolment.objects.filter(ends_on=None).count()) == ([], 2)
    assert not person("Tess").is_active

    bring_in(export({"Foxes": [tess, "Al Fox"]}))
    assert (children_in("Foxes"), person("Tess").is_active) == (["Al Fox"], True)
    assert client.get("/classes/").status_code == 302, "the old session stays ended"


def test_a_teacher_who_leaves_the_file_can_no_longer_sign_in(bring_in):
    bring_in(export({"Foxes": [TOM]}))

    assert lines(bring_in(export({"Foxes": []}))) == [("leaves", "Tom Vance")]
    assert not person("Tom").is_active

    bring_in(export({"Foxes": [TOM]}))
    assert person("Tom").is_active


@pytest.mark.parametrize("blocked_before", [False, True])
def test_a_file_does_not_undo_an_administrators_deactivation(bring_in, blocked_before):
    bring_in(export({"Foxes": [replace(TOM, enabled=not blocked_before)]}))
    staff_actions.reactivate(person("Tom"))
    staff_actions.deactivate(person("Tom"))

    for night in (TOM, replace(TOM, enabled=False), TOM):
        plan = bring_in(export({"Foxes": [night]}))

    assert not person("Tom").is_active
    assert "Tom Vance is deactivated" in plan.warnings[0]


def test_a_file_never_changes_an_administrator(bring_in, administrator):
    before = User.objects.values().get()
    bring_in(export({"Foxes": [staff("Ada Field", administrator.email)]}))
    assert list(access.teachers_of(SchoolClass.objects.get())) == [administrator]

    bring_in(export({"Foxes": [staff("Ada Other", "new@school.example", enabled=False)]}))
    bring_in(export({"Foxes": []}))

    assert User.objects.values().get() == before


def test_an_email_that_someone_else_has_is_a_warning(bring_in, outsider):
    twins = [child(name, email="home@family.example") for name in FIVE[:2]]

    plan = bring_in(export({"Foxes": [staff("Tom Vance", outsider.email.upper()), *twins]}))

    assert [person(name).email for name in ("Tom", "Al", "Bo")] == [None, twins[0].email, None]
    assert (len(plan.warnings), outsider.enrolments.count()) == (2, 0)


def test_an_email_passes_from_one_person_to_another(bring_in):
    bring_in(
        export({"Foxes": [child("Al Fox", email="a@x.example"), child("Bo", email="b@x.example")]})
    )

    bring_in(
        export({"Foxes": [child("Al Fox", email="b@x.example"), child("Bo", email="c@x.example")]})
    )

    assert (person("Al").email, person("Bo").email) == ("b@x.example", "c@x.example")


def test_a_merged_child_has_two_ids_and_stays_while_either_does(bring_in, school):
    bring_in(export({"Foxes": ["Al Fox"]}))
    ExternalId.objects.create(
        district=school.district, source="oneroster:student", value="alfie", user=person("Al")
    )

    assert bring_in(export({"Foxes": ["Alfie Fox", "Al Fox"]})).changes == []
    bring_in(export({"Foxes": [child("Al Fox", "alfie")]}))

    assert (children_in("Foxes"), Enrolment.objects.count()) == (["Al Fox"], 1)


def test_a_missing_class_is_archived_and_revives(bring_in):
    bring_in(export({"Foxes": [TOM, "Al Fox"], "Hares": [TOM]}))
    foxes = SchoolClass.objects.get(name="Foxes")

    bring_in(export({"Hares": [TOM]}))
    assert foxes not in access.classes_for(person("Tom"))
    assert foxes in access.classes_for(person("Tom"), or_archived=True)

    bring_in(export({"Foxes": [TOM, "Al Fox"], "Hares": [TOM]}))
    assert (children_in(foxes), SchoolClass.objects.count()) == (["Al Fox"], 2)


def test_a_class_that_a_person_brought_back_is_not_archived_again(bring_in):
    bring_in(export({"Foxes": []}))
    bring_in(export({}))
    SchoolClass.objects.update(archived_at=None)

    assert bring_in(export({})).changes == []


def test_a_class_archived_by_hand_is_left_alone_then_starts_afresh_next_year(bring_in, school):
    bring_in(export({"Foxes": ["Al Fox"]}))
    old = SchoolClass.objects.get()
    SchoolClass.objects.update(archived_at=timezone.now())

    plan = bring_in(export({"Foxes": ["Al Fox", "Bo Lind"]}))
    assert (SchoolClass.objects.count(), old.enrolments.count()) == (1, 1)
    assert "archived by hand" in plan.warnings[0]

    school.years.update(ends_on=day(0))
    plan = bring_in(export({"Foxes": ["Bo Lind"]}))
    assert (children_in("Foxes"), old.enrolments.count()) == (["Bo Lind"], 1)
    assert "starts afresh" in plan.warnings[0]


def test_one_schools_import_never_touches_another(bring_in, school):
    brook = export({"Foxes": [TOM, child("Al Fox", "1")]}, school="Brook")
    bring_in(brook)
    theirs = SchoolClass.objects.get()
    before = list(User.objects.values()), list(theirs.enrolments.values())
    # The same ids, as two schools' own systems would give.
    ours = export({"Foxes": [replace(TOM, enabled=False), child("Bo Lind", "1")]})

    bring_in(together(ours, export({"Hares": ["Cy Moss"]}, school="Brook")), school=school)

    assert (
        list(User.objects.filter(school=theirs.school).values()),
        list(theirs.enrolments.values()),
    ) == before
    assert children_in(school.classes.get()) == ["Bo Lind"]
    assert not User.objects.filter(given_name="Cy").exists()
    with pytest.raises(Refusal, match="Nothing in this file is for Hillside"):
        bring_in(brook, school=school)


def test_another_districts_ids_mean_nothing_here(bring_in, outsider):
    apply.apply(export({"Foxes": ["Al Fox"]}), apply.Scope(outsider.district))
    theirs = SchoolClass.objects.get()

    bring_in(export({"Foxes": []}))

    assert (children_in(theirs), SchoolClass.objects.count()) == (["Al Fox"], 2)


def test_a_member_list_speaks_for_its_one_class(bring_in, school, school_class, teacher, ana):
    bring_in(export({"Foxes": ["Cy Moss"]}, source="lti"))
    scope = {"school": school, "school_class": school_class, "teacher": teacher}
    bring_in(export({"Course 9": ["Ana Ruiz", "Bo Lind"]}, source="lti"), **scope)

    bring_in(export({"Course 9": ["Ana Ruiz"]}, source="lti"), **scope)

    assert (children_in(school_class), children_in("Foxes")) == (["Ana Ruiz"], ["Cy Moss"])


def test_what_may_be_about_to_be_doubled_is_named(bring_in, school_class):
    assert "match none in the file: Owls" in bring_in(export({"2B": []})).warnings[0]

    factories.make_school("Brook", school_class.school.district)
    plan = bring_in(export({}, school="Brook Primary"))
    assert "match none in the file: Brook" in plan.warnings[0]


def test_a_school_that_closes_takes_its_classes_with_it(bring_in):
    roster = export({"Foxes": ["Al Fox"]}, complete=())
    bring_in(roster)

    plan = bring_in(replace(roster, schools=[replace(roster.schools[0], gone=True)]))

    assert lines(plan) == [("leaves", "Foxes"), ("leaves", "Al Fox")]


def test_more_than_a_fifth_of_the_teachers_needs_consent_unless_it_is_one(bring_in):
    teachers = [staff(name) for name in ("Tom Vance", "Una West", "Val Young")]
    pupils = [f"Kid{number} Fox" for number in range(20)]
    bring_in(export({"Foxes": teachers + pupils}))

    with pytest.raises(apply.NeedsConsent) as refused:
        bring_in(export({"Foxes": pupils}), consent=False)
    assert "deactivates 3 of the 3 teachers" in summary.removal(refused.value.plan)

    bring_in(export({"Foxes": teachers[1:] + pupils}), consent=False)
    assert [person(name).is_active for name in ("Tom", "Una")] == [False, True]


def test_an_end_date_that_is_brought_forward_counts_towards_the_fifth(bring_in):
    def until(offset):
        return export({"Foxes": [(name, {"ends_on": day(offset)}) for name in FIVE]})

    bring_in(until(90), consent=False)
    bring_in(until(100), consent=False)

    with pytest.raises(apply.NeedsConsent) as refused:
        bring_in(until(1), consent=False)
    assert (refused.value.plan.removed, refused.value.plan.covered) == (5, 5)

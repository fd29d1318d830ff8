import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.operations.school_year.archiving import archive
from classroom.operations.school_year.moving import move_child
from classroom.operations.school_year.refusals import NotDone
from classroom.people import access
from classroom.people.actions import children
from classroom.people.names import full_names
from classroom.people.pictures import pictures_for
from classroom.play.progress import progress_of
from classroom.reports.school_class import class_report
from tests import factories
from tests.people.steps import device_of, said, who_is_on
from tests.play.lessons import Classroom
from tests.reports.lessons import attempts


def send(browser, child, source, destination):
    address = f"/classes/{source.pk}/children/{child.pk}/move/"
    return browser.post(address, {"destination": destination.pk})


@pytest.fixture
def far_class(school):
    return factories.make_class(factories.make_school("Lakeside", school.district), name="Herons")


def test_a_teacher_sends_a_child_to_a_class_that_they_cannot_see(
    signed_in, teacher, school_class, foxes, ana
):
    factories.make_student(foxes, "Zed Hidden")
    attempts(ana, school_class, right=3)
    browser, pictures = signed_in(teacher), pictures_for(ana)
    page = browser.get(f"/classes/{school_class.pk}/children/{ana.pk}/move/").text
    assert "Foxes (Colin Marsh)" in page
    assert foxes.code not in page
    assert "Zed" not in page

    assert send(browser, ana, school_class, foxes).status_code == 302
    ana.refresh_from_db()
    assert list(access.classes_for(ana)) == [foxes]
    assert pictures_for(ana) == pictures
    assert who_is_on(device_of(ana, foxes)) == ana.pk
    assert browser.get(f"/classes/{foxes.pk}/children/").status_code == 404
    (line,) = class_report(school_class).children
    assert (line.has_left, line.accuracy.attempts) == (True, 3)
    assert class_report(foxes).accuracy.attempts == 0
    assert progress_of([ana]).right == 3


def test_pressing_twice_moves_once(signed_in, teacher, school_class, foxes, ana):
    browser = signed_in(teacher)
    send(browser, ana, school_class, foxes)
    assert (
        said(send(browser, ana, school_class, foxes))[-1] == "Ana Ruiz has already left this class."
    )
    with pytest.raises(NotDone):
        move_child(ana, school_class, foxes, timezone.now())
    assert ana.enrolments.count() == 2


def test_only_an_administrator_of_both_changes_school(
    signed_in, teacher, administrator, district_administrator, school_class, foxes, far_class, ana
):
    factories.enrol(ana, foxes)
    abroad = factories.make_class(factories.make_school("Elsewhere"))
    for staff, destination in (
        (teacher, far_class),
        (administrator, far_class),
        (district_administrator, abroad),
    ):
        assert "can’t be chosen" in send(signed_in(staff), ana, school_class, destination).text

    send(signed_in(district_administrator), ana, school_class, far_class)
    ana.refresh_from_db()
    assert (ana.school, list(access.classes_for(ana))) == (far_class.school, [far_class])


def test_a_full_or_archived_class_refuses_and_the_child_stays(
    monkeypatch, signed_in, teacher, school_class, foxes, ana
):
    monkeypatch.setattr(children, "LARGEST_CLASS", 1)
    factories.make_student(foxes, "Zed Hidden")
    assert "Foxes is full" in send(signed_in(teacher), ana, school_class, foxes).text
    archive(foxes, timezone.now())
    with pytest.raises(NotDone, match="archived"):
        move_child(ana, school_class, foxes, timezone.now())
    assert [each.school_class for each in ana.enrolments.filter(ends_on=None)] == [school_class]


def test_a_namesake_in_the_new_class_is_told_apart(school_class, foxes, ana):
    factories.make_student(foxes, "Ana Ruiz")
    move_child(ana, school_class, foxes, timezone.now())
    assert sorted(access.students_in(foxes).values_list("namesake_number", flat=True)) == [1, 2]
    assert len(set(full_names(access.students_in(foxes)).values())) == 2


@pytest.mark.parametrize("game", ["arithmetic", "snap"])
def test_the_table_goes_on_without_them(school_class, foxes, ana, ben, game):
    device = device_of(ana, school_class)
    lesson = Classroom(school_class, [ana, ben], game=game)
    move_child(ana, school_class, foxes, lesson.now)

    assert lesson.state(ben).players[0].away
    lesson.next_round(ben)
    assert lesson.round(ben).number == 2
    assert lesson.state(ben).players[0].away
    assert device.get(reverse("play:home")).url == "/join/"


def test_the_lobby_starts_without_them(signed_in, teacher, school_class, foxes, ana, ben):
    lesson = Classroom(school_class)
    lesson.arrive(ana)
    lesson.arrive(ben)
    move_child(ana, school_class, foxes, lesson.now)
    page = signed_in(teacher).get(f"/sessions/{lesson.pk}/lobby/")
    assert "Ben" in page.text
    assert "Ana" not in page.text

from datetime import date

from django.urls import reverse

from classroom.assignments.actions import create_assignment
from tests import factories
from tests.reports.lessons import Lesson, attempts


def test_participation_stands_beside_accuracy(report, administrator, school_class, ana, ben):
    leaver = factories.make_student(school_class, "Cleo Park")
    Lesson(school_class, "snap", [ana, leaver])
    Lesson(school_class, "arithmetic", [ana])
    create_assignment(school_class, None, game="snap", options={}, rounds=1)  # nobody came
    attempts(ana, school_class, right=30, wrong=range(1, 8))
    attempts(leaver, school_class, right=10, wrong=[1, 2, 3])
    attempts(ben, school_class, right=5, in_team=True)
    leaver.enrolments.update(ends_on=date(2024, 4, 1))

    owls = report("overview", user=administrator).one("data-class")

    assert owls.text == (
        "Owls Tess Cole 2 of 2 children 2 sessions, the last on 5 Mar 2024 "
        "40 of 50 right 80% 67–89%"
    )
    assert owls.values("href") == [reverse("reports:class", args=[school_class.pk])]


def test_a_class_that_has_not_started_has_no_figure(report, administrator, school, ana):
    larks = factories.make_class(school, name="Larks")
    factories.enrol(ana, larks)
    attempts(ana, ana.enrolments.earliest("pk").school_class, right=10)

    page = report("overview", user=administrator)

    assert page.one("data-class", "Larks").text == "Larks 0 of 1 child Not started No answers"


def test_an_administrator_sees_their_own_schools(
    report, administrator, outsider, school, school_class
):
    factories.make_class(factories.make_school("Valley", school.district), name="Wrens")

    assert report("overview", user=administrator).values("data-class") == ["Owls"]
    assert "There are no classes yet" in report("overview", user=outsider).text

    administrator.school = None
    administrator.save()
    assert report("overview", user=administrator).values("data-class") == ["Owls", "Wrens"]

"""Homework, the score pad and extra sums, and whom a session was for."""

from datetime import date, timedelta

import pytest
from django.utils import timezone

from classroom.assignments.actions import create_assignment
from classroom.play import flow
from classroom.play.progress import Progress, progress_of
from tests.reports.lessons import MORNING, Lesson, extra_sums, pad_round
from tests.reports.pages import first_tries

# The reds make 12 and the others 3. Laying only two reds scores 9 - 6, which misses 6 points.
TWO_REDS = "single | 5-star-red 4-circle-red | 3-square-red 2-triangle-blue 1-crescent-yellow"


def session_for(school_class, **fields):
    fields = {"now": MORNING, **fields}
    return create_assignment(school_class, None, game="arithmetic", options={}, rounds=2, **fields)


@pytest.fixture
def with_cards(school_class, teacher, ana, ben, cleo):
    session = session_for(school_class, way="cards")
    pad_round(session, ana, right=2, wrong=[10], lay_down=TWO_REDS, points=3)
    pad_round(session, ana, right=1, points=-2)
    pad_round(session, ben, right=1, typed_up=True, entered_by=teacher)
    return session


def test_the_score_pad_reaches_the_session_report(report, with_cards):
    page = report("session", with_cards)

    assert first_tries(page) == {"Ana Ruiz": (3, 4), "Ben Okafor": (1, 1)}
    assert page.one("data-attendance").text == "Children here 2 of 3"
    assert page.texts("data-origin") == [
        "4 answers on the score pad",
        "1 score pad answer entered by a teacher",
    ]
    assert page.texts("data-pad-player") == ["Ana Ruiz 3 · −2 1", "Ben Okafor 1 1"]
    assert page.texts("data-typed-up") == ["Entered by a teacher, Tess Cole."]
    assert page.one("data-group").text == "Single 5 red star 4 red circle"
    assert page.one("id", "strategy").texts("data-child") == ["Ana Ruiz 6 points missed"]
    assert len(page.all("data-attempt")) == 5


def test_the_score_pad_reaches_the_class_and_the_overview(
    report, with_cards, school_class, administrator
):
    page = report("class", school_class)
    owls = report("overview", user=administrator).one("data-class")

    assert first_tries(page) == {"Ana Ruiz": (3, 4), "Ben Okafor": (1, 1)}
    assert page.one("data-child", "Ana Ruiz").text.startswith("Ana Ruiz 1 session")
    assert page.values("data-origin") == owls.values("data-origin") == ["score_pad", "typed_up"]
    assert owls.one("data-participation").text == "2 of 3 children"
    assert owls.one("data-sessions").text == "1 session, on 5 Mar 2024"


def test_a_teams_round_on_the_pad_is_taking_part_and_nobodys_accuracy(report, school_class, ana):
    session = session_for(school_class, way="cards", play_as="teams")
    entry = pad_round(session, ana, right=2, in_team=True)

    page = report("session", session)
    assert (first_tries(page), page.texts("data-in-team")) == ({}, ["Played in a team"])
    assert report("class", school_class).one("data-participation").text.endswith("1 of 1")

    session.pad_entries.filter(pk=entry.pk).update(voided_at=MORNING)
    assert "No answers yet" in report("class", school_class).text


def test_homework_and_extra_sums_are_labelled_and_counted(report, school_class, ana, ben):
    lesson = Lesson(school_class, "snap", [ana], how={"way": "own"})
    lesson.equations(ana, right=1, wrong=1)
    extra_sums(lesson.session, ana, right=2, wrong=[12], source="home")
    extra_sums(lesson.session, ana, right=1, first_try=False, source="home")

    page = report("session", lesson.session)

    for each in (page, report("class", school_class)):
        assert first_tries(each) == {"Ana Ruiz": (3, 5)}
        assert each.texts("data-origin") == ["2 answers at home", "3 extra sums"]
    assert page.one("data-extra-sums").values("data-try") == ["first"] * 3 + ["correction"]
    assert page.texts("data-absent") == ["Ben Okafor Not started yet"]
    lesson.end()
    assert report("session", lesson.session).texts("data-absent") == ["Ben Okafor Didn’t play"]


def test_only_chosen_children_are_expected(report, school_class, ana, ben, cleo):
    lesson = Lesson(school_class, "snap", [ana], how={"chosen": [ana, cleo]})

    page = report("session", lesson.session)

    assert page.one("id", "summary").values("data-child") == ["Ana Ruiz", "Cleo Park"]


def test_children_are_expected_from_the_opening_to_the_due_time(
    report, school_class, ana, ben, cleo, dev
):
    week = timedelta(days=7)
    session = session_for(school_class, opens_at=MORNING + week, due_at=MORNING + 2 * week)
    pad_round(session, ana, right=1)
    ben.enrolments.update(ends_on=date(2024, 3, 8))
    cleo.enrolments.update(starts_on=date(2024, 3, 15))
    dev.enrolments.update(starts_on=date(2024, 3, 25))

    page = report("session", session)

    assert page.texts("data-absent") == ["Cleo Park Absent"]
    assert "Tue 12 Mar 2024, 09:30" in page.text


def test_a_session_that_is_still_to_open_says_so(report, school_class, ana):
    session = session_for(school_class, opens_at=timezone.now() + timedelta(days=2))

    assert "hasn’t opened yet" in report("session", session).text


def test_a_childs_progress_has_finished_pad_rounds_and_extra_sums(school_class, ana):
    session = session_for(school_class, way="cards")
    pad_round(session, ana, right=5, finished_at=None)
    pad_round(session, ana, right=7, voided_at=MORNING)
    assert progress_of([ana]) == Progress(games=0)

    pad_round(session, ana, right=2)
    pad_round(session, ana, right=1)
    pad_round(session, ana, right=1, wrong=[3])
    extra_sums(session, ana, right=3)
    extra_sums(session, ana, right=1, first_try=False)

    assert progress_of([ana]) == Progress(games=1, stars=2, right=7, fixed=1)
    flow.end_session(session.pk, MORNING)
    assert progress_of([ana]).right == 12

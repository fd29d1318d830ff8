from datetime import UTC, date, datetime

import pytest

from classroom.assignments.actions import create_assignment
from classroom.play import flow
from tests import factories
from tests.reports.lessons import MORNING, Lesson

# A Tic of 12, doubled to 24, less 3, is 21.
STARS = "5-star-red 4-star-red 3-star-red 2-circle-blue 1-square-yellow"
# The best is the three 2s: 6 - 9 = -3. Two of them make 4 - 11 = -7.
TWOS = "2-star-blue 2-circle-yellow 2-square-violet 4-triangle-orange 5-crescent-red"


def child(page, section, name):
    return page.one("id", section).one("data-child", name)


@pytest.fixture
def arithmetic(school_class, ana, ben):
    """One round, in which Ana adds 12 as 13 and Ben lays down badly but works it out rightly."""
    lesson = Lesson(school_class, "arithmetic", [ana, ben], level=2, rounds=3)
    lesson.deal(STARS, TWOS)
    lesson.play(ana, "lay_down", cards=STARS.split()[:3], call="tic")
    lesson.play(ben, "lay_down", cards=TWOS.split()[:2], call="single")
    lesson.answer(ana, group=13, double=26, against=3, score=23)
    lesson.answer(ben, group=4, against=11, score=-7)
    lesson.play(ana, "check", said=-6)
    lesson.play(ben, "check", said=21)
    lesson.play(ana, "correct", question="group", said=12)
    return lesson


def test_the_summary_counts_one_slip_once_and_leaves_out_its_correction(report, arithmetic):
    page = report("session", arithmetic.session)

    ana, ben = (child(page, "summary", name) for name in ("Ana Ruiz", "Ben Okafor"))
    assert ana.texts("data-accuracy") == ["3 of 4"]
    assert ana.texts("data-wrong-answer") == ["5 + 4 + 3 = 13 (12)"]
    assert ben.texts("data-accuracy") == ["3 of 3"]
    assert ben.texts("data-wrong-answer") == []
    assert page.one("data-overall").texts("data-accuracy") == ["6 of 7"]
    assert "%" not in page.text


def test_every_attempt_shows_its_step_answers_and_time(report, arithmetic):
    work = child(report("session", arithmetic.session), "work", "Ana Ruiz")

    assert work.texts("data-attempt") == [
        "Group total 5 + 4 + 3 = 13 12 Wrong 4 s",
        "Double double 13 = 26 26 Right 4 s",
        "Total against 2 + 1 = 3 3 Right 4 s",
        "Round score 26 − 3 = 23 23 Right 4 s",
        "Group total 5 + 4 + 3 = 12 12 Right Correction 4 s",
    ]
    assert work.values("data-attempt") == ["wrong", "right", "right", "right", "right"]
    assert work.one("data-score").text == "Scored 21, for a total of 21."
    assert work.one("data-group").text == "Tic 5 red star 4 red star 3 red star"
    assert work.one("data-against").text == "Against 2 blue circle 1 yellow square"


def test_checks_and_strategy_are_reported_on_their_own(report, arithmetic):
    page = report("session", arithmetic.session)

    assert page.one("id", "neighbour-checks").texts("data-caught") == ["None seen", "1 of 1"]
    assert page.one("id", "neighbour-checks").texts("data-false-alarms") == ["1 of 1", "None seen"]
    assert page.texts("data-points-missed") == ["0 points missed", "4 points missed"]


def test_scores_carry_over_a_bots_lay_down_and_an_unscored_round(report, arithmetic, ana, ben):
    arithmetic.go_on(ana, ben)
    arithmetic.deal(TWOS, STARS)
    arithmetic.direct("away", seat=1)
    arithmetic.wake()
    arithmetic.play(ana, "lay_down", cards=TWOS.split()[:3], call="single")
    arithmetic.answer(ana, group=6, against=9, score=-3, total=18)
    arithmetic.go_on(ana)
    arithmetic.end()

    page = report("session", arithmetic.session)

    assert page.texts("data-player") == [
        "1 Ana Ruiz 21 −3 Not scored 18",
        "2 Ben Okafor −7 21 Not scored 14",
    ]
    _, second, third = child(page, "work", "Ben Okafor").texts("data-round")
    assert "A bot laid down for them. Away for some or all of this round." in second
    assert second.endswith("No answers")
    assert "Ended before it was scored." in third
    assert "bot" not in child(page, "work", "Ana Ruiz").text
    assert child(page, "summary", "Ben Okafor").texts("data-accuracy") == ["3 of 3"]
    assert child(page, "strategy", "Ben Okafor").texts("data-points-missed") == ["4 points missed"]


def test_a_voided_round_is_shown_but_counts_for_nothing(report, arithmetic):
    arithmetic.table.rounds.update(voided_at=MORNING)

    page = report("session", arithmetic.session)

    assert child(page, "summary", "Ana Ruiz").text == "Ana Ruiz No answers"
    assert page.all("id", "neighbour-checks") == page.all("data-points-missed") == []
    assert page.texts("data-total") == ["–", "–"]
    assert "Voided" in child(page, "work", "Ana Ruiz").text


def test_every_equation_is_shown_with_what_became_of_it(report, school_class, ana, ben):
    lesson = Lesson(school_class, "snap", [ana, ben], check_at_once=True)
    thirteen = lesson.snap_cards(0, [8, 6, None], target=13)
    lesson.snap_cards(1, [20, 7, 1], target=13)
    lesson.claim(ana, "8 + 6", thirteen)
    lesson.claim(ana, "8 + [5]", thirteen)
    lesson.claim(ben, "20 - 7", thirteen)
    nine = lesson.snap_cards(1, [4, 5, 18], target=9)
    lesson.play(ben, "discard", card=lesson.state.players[1].hand[0], target=nine)
    lesson.end()

    page = report("session", lesson.session)

    assert child(page, "work", "Ana Ruiz").texts("data-attempt") == [
        "8 + 6 = 13 14 Wrong 4 s",
        "8 + wild 5 = 13 13 Right Correction 4 s",
    ]
    bens = child(page, "work", "Ben Okafor")
    assert bens.texts("data-attempt") == ["20 − 7 = 13 13 Right Too late 12 s"]
    assert bens.texts("data-missed-chance") == ["Missed chance: 9 from 4, 5, 18."]
    assert page.one("id", "summary").texts("data-accuracy") == ["0 of 1", "1 of 1"]
    assert page.texts("data-missed-chances") == ["0 missed chances", "1 missed chance"]
    assert page.texts("data-player") == ["1 Ana Ruiz ★ 1 1 1", "2 Ben Okafor 0 0 0"]


def test_a_bots_equation_is_labelled_and_is_nobodys_work(report, school_class, ana):
    lesson = Lesson(school_class, "snap", [ana])
    lesson.round.seats.get(number=1).equations.create(
        sum="9 - [2]", target=7, correct=True, first_try=True, too_late=False
    )

    page = report("session", lesson.session)

    assert page.texts("data-bot-equation") == ["Bolt (bot), round 1: 9 − wild 2 = 7 Right"]
    assert page.all("data-attempt") == page.all("data-accuracy") == []
    assert page.all("open") == []
    assert len(report("session", lesson.session, show="all").all("open")) == 2


def test_a_child_who_did_not_come_is_absent_and_never_zero(report, school_class, ana, ben):
    lesson = Lesson(school_class, "arithmetic", [ana])
    assert report("session", lesson.session).texts("data-absent") == ["Ben Okafor Not here yet"]

    lesson.end()
    page = report("session", lesson.session)

    assert page.texts("data-absent") == ["Ben Okafor Absent"]
    assert page.one("data-attendance").text == "Children here 1 of 2"


def test_days_and_times_are_the_schools(report, school, administrator, ana):
    # 21:30 on the 4th in Greenwich is 10:30 on the 5th in Auckland.
    auckland = factories.make_school("Harbour", school.district, "Pacific/Auckland")
    school_class = factories.make_class(auckland)
    factories.enrol(ana, school_class)
    for name, dates in {
        "Joined Thatday": {"starts_on": date(2024, 3, 5)},
        "Joined Later": {"starts_on": date(2024, 3, 6)},
        "Left Before": {"ends_on": date(2024, 3, 5)},
        "Left Later": {"ends_on": date(2024, 3, 6)},
    }.items():
        factories.make_student(school_class, name).enrolments.update(**dates)
    lesson = Lesson(school_class, "snap", [ana], now=datetime(2024, 3, 4, 21, 30, tzinfo=UTC))
    lesson.end()
    administrator.school = None
    administrator.save()

    page = report("session", lesson.session, user=administrator)

    assert page.texts("data-absent") == ["Joined Thatday Absent", "Left Later Absent"]
    assert "Tue 5 Mar 2024, 10:30" in page.text


def test_a_child_who_has_left_stays_in_the_session(report, arithmetic, ana):
    ana.enrolments.update(ends_on=date(2001, 1, 1))

    page = report("session", arithmetic.session)

    assert child(page, "summary", "Ana Ruiz").texts("data-accuracy") == ["3 of 4"]


def test_a_session_that_nobody_played_says_so(report, school_class, teacher, ana):
    session = create_assignment(school_class, teacher, game="snap", options={}, rounds=1)
    assert "Nobody has joined yet" in report("session", session).text

    flow.end_session(session.pk, session.created_at)
    assert "Nobody played in this session" in report("session", session).text

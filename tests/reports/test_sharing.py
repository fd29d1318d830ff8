"""Teams, partners and free practice, in every report."""

import pytest
from django.urls import reverse

from classroom.play import presence, seating
from tests import factories
from tests.reports.lessons import MORNING, Lesson

TEAMS, PARTNERS = {"play_as": "teams"}, {"play_as": "partners"}
PAIR = "Ana Ruiz & Ben Okafor"
# The reds make 12 and the others 3. Laying only two reds scores 9 - 6, which misses 6 points.
HAND = "5-star-red 4-circle-red 3-square-red 2-triangle-blue 1-crescent-yellow"
OTHER_HAND = "5-star-blue 4-circle-blue 3-square-blue 2-triangle-red 1-crescent-orange"


def claim(lesson, child, spelled, target, seat=0):
    cards = [int(number) for number in spelled.split(" + ")]
    lesson.claim(child, spelled, lesson.snap_cards(seat, [*cards, 20], target))


def lay_two_reds(lesson, child):
    lesson.deal(HAND, OTHER_HAND)
    lesson.play(child, "lay_down", cards=HAND.split()[:2], call="single")
    while lesson.state.phase == "lay_down":
        lesson.wake()


@pytest.fixture
def team_lesson(school_class, ana, ben, cleo):
    """Ana sends both of the team's equations. Cleo is left over, and plays alone."""
    lesson = Lesson(school_class, "snap", [ana, ben, cleo], how=TEAMS)
    claim(lesson, ana, "3 + 4", 7)
    claim(lesson, ana, "5 + 6", 12)
    claim(lesson, cleo, "1 + 8", 9, seat=1)
    lesson.end()
    return lesson


def test_a_teams_answers_are_shown_once_as_the_teams(report, team_lesson):
    page = report("session", team_lesson.session)

    assert page.one("id", "teams").texts("data-team") == [f"{PAIR} 1 of 2 right 5 + 6 = 12 (11)"]
    assert page.one("id", "summary").texts("data-child") == [
        "Ana Ruiz Played in a team No answers of their own",
        "Ben Okafor Played in a team No answers of their own",
        "Cleo Park 1 of 1 right",
    ]
    assert page.one("data-attendance").text == "Children here 3 of 3"
    assert page.one("data-overall").texts("data-accuracy") == ["1 of 1"]
    assert page.one("data-teams-overall").texts("data-accuracy") == ["1 of 2"]
    work = page.one("id", "work")
    assert work.one("data-team").text.startswith(f"Team: {PAIR}")
    assert work.one("data-team").values("data-sum") == ["3 + 4", "5 + 6"]
    assert work.values("data-child") == ["Cleo Park"]
    assert page.one("id", "strategy").values("data-team") == [PAIR]
    assert sorted(page.values("data-player")) == [PAIR, "Cleo Park"]


def test_every_member_takes_part_and_none_gets_the_teams_figure(
    report, team_lesson, school_class, administrator
):
    factories.make_student(school_class, "Dev Shah")

    page = report("class", school_class)
    overview = report("overview", user=administrator).one("data-class")

    assert page.one("data-participation").text == "Children taking part 3 of 4"
    assert page.texts("data-child")[:2] == [
        f"{name} 1 session Played in a team No answers of their own" for name in PAIR.split(" & ")
    ]
    assert page.all("data-wrong-answer") == []
    assert overview.one("data-participation").text == "3 of 4 children"
    assert overview.texts("data-accuracy") == ["1 of 1"]


def test_a_class_that_has_only_played_in_teams_has_a_report_until_that_is_voided(
    report, school_class, ana, ben
):
    lesson = Lesson(school_class, "snap", [[ana, ben]], how=TEAMS)
    claim(lesson, ben, "5 + 6", 12)

    page = report("class", school_class)
    assert page.one("data-participation").text == "Children taking part 2 of 2"
    assert page.all("data-accuracy") == []

    lesson.table.rounds.update(voided_at=MORNING)
    assert "No answers yet" in report("class", school_class).text
    assert report("session", lesson.session).all("data-accuracy") == []


def test_answers_given_before_a_teammate_came_stay_the_childs_own(report, school_class, ana, ben):
    lesson = Lesson(school_class, "snap", [ana], how=TEAMS)
    claim(lesson, ana, "3 + 4", 7)
    seating.arrive([ana, ben], lesson.session.pk, lesson.now)
    claim(lesson, ana, "5 + 6", 12)

    work = report("session", lesson.session).one("id", "work")

    assert work.one("data-child", "Ana Ruiz").values("data-sum") == ["3 + 4"]
    assert work.one("data-team", PAIR).values("data-sum") == ["5 + 6"]


def test_each_partner_has_their_own_rounds_and_they_stand_together(report, school_class, ana, ben):
    lesson = Lesson(school_class, "snap", [[ana, ben]], how=PARTNERS)
    claim(lesson, ana, "3 + 4", 7)
    lesson.direct("end_now")
    lesson.go_on(ana)
    claim(lesson, ben, "5 + 6", 12)
    claim(lesson, ben, "1 + 8", 9)
    lesson.end()

    page = report("session", lesson.session)

    assert page.one("id", "summary").texts("data-child") == [
        "Ana Ruiz 1 of 1 right",
        "Ben Okafor 1 of 2 right 5 + 6 = 12 (11)",
    ]
    rounds = [child.values("data-round") for child in page.one("id", "work").all("data-child")]
    assert rounds == [["1"], ["2"]]
    assert page.one("data-player", PAIR).one("data-total").text == "2"
    assert page.all("data-team") == []


def test_a_round_goes_to_the_partner_who_stood_in(report, school_class, ana, ben):
    lesson = Lesson(school_class, "arithmetic", [[ana, ben]], how=PARTNERS)
    presence.leave([ana], "", lesson.now)
    lay_two_reds(lesson, ben)
    lesson.answer(ben, group=9)
    lesson.end()

    page = report("session", lesson.session)

    assert page.one("id", "work").values("data-child") == ["Ben Okafor"]
    assert page.one("id", "strategy").texts("data-child") == ["Ben Okafor 6 points missed"]
    assert page.one("id", "summary").one("data-child", "Ana Ruiz").text == "Ana Ruiz No answers"


def test_a_round_that_both_partners_played_is_split_by_who_answered(report, school_class, ana, ben):
    lesson = Lesson(school_class, "arithmetic", [[ana, ben]], how=PARTNERS)
    lay_two_reds(lesson, ana)
    lesson.answer(ana, group=9)
    presence.leave([ana], "", lesson.now)
    lesson.answer(ben, against=7)
    lesson.end()

    page = report("session", lesson.session)

    hers, his = page.one("id", "work").all("data-child")
    assert (hers.values("data-said"), his.values("data-said")) == (["9"], ["7"])
    assert len(page.all("data-shared")) == 2
    assert page.all("data-points-missed") == []


def test_free_practice_counts_in_accuracy_but_is_no_session(
    client, report, administrator, school_class, ana
):
    practice = Lesson(school_class, "snap", [ana], how={"practice_for": ana})
    claim(practice, ana, "3 + 4", 7)
    claim(practice, ana, "5 + 6", 12)
    assert report("overview", user=administrator).texts("data-sessions") == ["Free practice only"]
    claim(Lesson(school_class, "snap", [ana]), ana, "1 + 8", 9)

    page = report("class", school_class)

    assert page.one("data-child").text == (
        "Ana Ruiz 1 session 2 of 3 right 2 answers in free practice "
        "Too few for a percentage 5 + 6 = 12 (11)"
    )
    assert "free practice count in accuracy" in page.one("id", "what-counts").text
    assert client.get(reverse("reports:session", args=[practice.session.pk])).status_code == 404
    overview = report("overview", user=administrator)
    assert overview.texts("data-sessions") == ["1 session, on 5 Mar 2024"]
    assert overview.texts("data-accuracy") == ["2 of 3"]

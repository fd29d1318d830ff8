"""Scores by table, when children come late, move or leave."""

import pytest

from classroom.play import moving, seating
from classroom.play.models import Score
from classroom.play.standing import standings
from tests.reports.lessons import Lesson


def lines(page, table):
    return page.one("data-table", str(table)).texts("data-player")


def assert_agrees_with_the_screens(page, session):
    tables = dict(session.tables.values_list("pk", "number"))
    for pk, places in standings(session.game, tables).items():
        shown = [
            (line.one("data-place").text, line.one("data-total").text)
            for line in page.one("data-table", str(tables[pk])).all("data-player")
        ]
        placed = [pair for pair in shown if pair[0] != "–"]
        assert sorted(placed) == sorted((str(place.rank), str(place.total)) for place in places)


@pytest.fixture
def two_tables(school_class, ana, ben, cleo, cleo_sits_apart):
    """Ana and Ben, and Cleo with a bot. Each table is in its second round."""
    lesson = Lesson(school_class, "snap", [ana, ben, cleo], rounds=3)
    lesson.equations(cleo, right=1)
    lesson.next_round(cleo)
    lesson.at_table_of(ana)
    lesson.equations(ana, right=2)
    lesson.equations(ben, right=1)
    lesson.next_round(ana, ben)
    return lesson


def test_a_moved_childs_total_includes_their_other_table(report, two_tables, ana, ben, cleo):
    lesson = two_tables
    lesson.equations(ana, right=1)
    second = moving.to_table(
        lesson.session.pk, [ana.pk], lesson.session.tables.get(number=2).pk, lesson.now
    )
    lesson.next_round(ben)
    lesson.direct("end_now")
    lesson.table = second
    lesson.next_round(cleo)
    lesson.equations(ana, right=1)
    lesson.end()

    page = report("session", lesson.session)

    assert lines(page, 1) == [
        "1 Zap (bot) Took over from Ana Ruiz – ★ 1 0 – 1 1",
        "2 Ben Okafor 1 0 0 – 0 1",
        "– Ana Ruiz Also at table 2 ★ 2 – – 1 2 3",
    ]
    assert lines(page, 2) == [
        "1 Ana Ruiz Also at table 1 – – ★ 1 2 2 3",
        "2 Cleo Park ★ 1 0 0 – 1 1",
        "– Bolt (bot) 0 0 – – 0 0",
    ]
    assert_agrees_with_the_screens(page, lesson.session)
    rounds = page.one("id", "work").one("data-child", "Ana Ruiz").all("data-round")
    assert [len(each.all("data-left")) for each in rounds] == [0, 1, 0]
    assert page.one("id", "summary").one("data-child", "Ana Ruiz").texts("data-accuracy") == [
        "4 of 4"
    ]


def test_a_solo_table_starts_at_the_round_that_the_child_had_reached(report, two_tables, ana):
    lesson = two_tables
    lesson.table = moving.to_solo(lesson.session.pk, [ana.pk], lesson.now)
    lesson.equations(ana, right=1)
    lesson.end()

    page = report("session", lesson.session)

    assert page.one("data-table", "3").values("data-round-links") == ["2"]
    assert lines(page, 3)[0] == "1 Ana Ruiz Also at table 1 ★ 1 2 2 3"
    assert "2 Seat left by Ana Ruiz – 0 – 0 0" in lines(page, 1)
    assert_agrees_with_the_screens(page, lesson.session)


def test_a_late_arrival_does_not_inherit_the_bots_scores(report, school_class, ana, ben):
    lesson = Lesson(school_class, "snap", [ana])
    lesson.direct("end_now")
    Score.objects.filter(seat__number=1).update(points=2)
    seating.arrive([ben], lesson.session.pk, lesson.now)
    seating.start_waiting(lesson.session.pk, lesson.now)
    lesson.go_on(ana)
    lesson.equations(ben, right=1)
    lesson.end()

    page = report("session", lesson.session)

    assert lines(page, 1) == [
        "1 Ben Okafor – ★ 1 1 1",
        "2 Ana Ruiz 0 0 0 0",
        "– Bolt (bot) 2 – 0 2",
    ]
    assert_agrees_with_the_screens(page, lesson.session)


def test_a_team_that_moves_is_still_one_team(report, school_class, ana, ben):
    lesson = Lesson(school_class, "snap", [ana, ben], rounds=3, how={"play_as": "teams"})
    lesson.equations(ana, right=1)
    lesson.next_round(ana)
    lesson.equations(ben, wrong=1)
    lesson.table = moving.to_solo(lesson.session.pk, [ana.pk, ben.pk], lesson.now)
    lesson.equations(ben, right=1)

    teams = report("session", lesson.session).one("id", "teams")

    assert teams.texts("data-accuracy") == ["2 of 3"]


def test_a_childs_own_level_and_their_tables_are_named(report, school_class, ana, ben):
    how = {"own_options": {ben: {"level": 3}}}
    lesson = Lesson(school_class, "arithmetic", [ana, ben], how=how)

    page = report("session", lesson.session)

    summary = page.one("id", "summary").all("data-child")
    assert [child.texts("data-own-options") for child in summary] == [[], ["Level 3"]]
    assert [table.texts("data-own-options") for table in page.all("data-table")] == [
        [],
        ["Level 3"],
    ]
    assert page.texts("data-setting") == ["Table 1 · Level 1", "Table 2 · Level 3"]

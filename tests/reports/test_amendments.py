"""Voiding and moving work, and what every report then says."""

import threading
from datetime import timedelta

import pytest
from django.db import connections

from classroom.play import amendments, controls, presence, snapshot
from classroom.play.controls import Declined
from classroom.play.models import Amendment, Attempt, PadEntry, Seat
from classroom.play.progress import Progress, progress_of
from classroom.play.screens.scenes import scene_for
from tests import factories
from tests.reports.lessons import MORNING, Lesson, extra_sums, pad_round
from tests.reports.pages import first_tries

LATER = MORNING + timedelta(hours=1)
ANA, BEN, CLEO = "Ana Ruiz", "Ben Okafor", "Cleo Park"


@pytest.fixture
def lesson(school_class, ana, ben, cleo):
    """Ana gets 2 of 2 and then 0 of 1, and Ben 1 of 2 and then 1 of 1. Cleo never comes."""
    lesson = Lesson(school_class, "snap", [ana, ben])
    lesson.equations(ana, right=2)
    lesson.equations(ben, right=1, wrong=1)
    lesson.first = lesson.round
    lesson.next_round(ana, ben)
    lesson.equations(ana, wrong=1)
    lesson.equations(ben, right=1)
    lesson.end()
    return lesson


@pytest.fixture
def move(teacher):
    def move(lesson, named, really, now=LATER, **how):
        how.setdefault("seen", amendments.latest(lesson.session))
        return amendments.move(lesson.session.pk, named, really, teacher, now, **how)

    return move


@pytest.fixture
def undo(teacher):
    return lambda made: amendments.undo(made.assignment_id, made.pk, teacher, LATER)


def whose():
    """Every row that names a child."""
    return (
        set(Attempt.objects.values_list("pk", "student")),
        set(Seat.objects.values_list("pk", "students")),
        set(PadEntry.objects.values_list("pk", "student")),
    )


def test_a_void_takes_the_round_from_everyone_until_it_is_undone(
    report, lesson, school_class, teacher, undo, ana
):
    before, stamp = report("session", lesson.session), snapshot.take(lesson.table.pk).stamp

    made = amendments.void(lesson.session.pk, lesson.first, teacher, LATER)

    page = report("session", lesson.session)
    assert first_tries(page) == first_tries(report("class", school_class))
    assert first_tries(page) == {ANA: (0, 1), BEN: (1, 1)}
    assert page.texts("data-total") == ["1", "0"]
    assert progress_of([ana]) == Progress(games=1)
    at_table = snapshot.take(lesson.table.pk)
    assert [place.total for place in at_table.standing] == [1, 0]
    assert at_table.stamp != stamp
    with pytest.raises(Declined, match="already voided"):
        amendments.void(lesson.session.pk, lesson.first, teacher, LATER)

    undo(made)

    after = report("session", lesson.session)
    assert (first_tries(after), after.texts("data-player")) == (
        first_tries(before),
        before.texts("data-player"),
    )
    assert progress_of([ana]) == Progress(games=1, stars=1, right=2)


def test_undoing_an_old_void_twice_leaves_a_newer_one(lesson, teacher, undo):
    old = amendments.void(lesson.session.pk, lesson.first, teacher, LATER)
    undo(old)
    amendments.void(lesson.session.pk, lesson.first, teacher, LATER)

    with pytest.raises(Declined, match="already been undone"):
        undo(old)

    assert lesson.table.rounds.get(number=1).voided_at


def test_nothing_is_amended_while_an_answer_can_still_land(school_class, teacher, move, ana, ben):
    lesson = Lesson(school_class, "snap", [ana])
    session, second = lesson.session.pk, timedelta(seconds=1)

    def refusals(now):
        said = set()
        for action in (
            lambda: amendments.void(session, lesson.round, teacher, now),
            lambda: move(lesson, ana, ben, now, only=lesson.round),
        ):
            with pytest.raises(Declined) as declined:
                action()
            said.add(str(declined.value))
        (reason,) = said
        return reason

    assert "still being played" in refusals(lesson.now)
    lesson.direct("end_now")
    assert "only just ended" in refusals(lesson.now + 10 * second)
    controls.pause(session, lesson.now + 5 * second)
    assert "before the pause" in refusals(LATER)
    controls.resume(session, LATER)
    assert "only just ended" in refusals(LATER + 5 * second)

    assert amendments.void(session, lesson.round, teacher, LATER + 6 * second)


def test_all_of_a_childs_work_moves_to_one_who_never_arrived(
    report, lesson, school_class, administrator, move, undo, ana, cleo
):
    extra_sums(lesson.session, ana, right=1)
    pad_round(lesson.session, ana, right=1)
    elsewhere = Lesson(school_class, "snap", [ana])
    elsewhere.equations(ana, wrong=1)
    before = whose()

    made = move(lesson, ana, cleo)

    page, class_page = report("session", lesson.session), report("class", school_class)
    assert first_tries(page) == {BEN: (2, 3), CLEO: (4, 5)}
    assert page.texts("data-absent") == ["Ana Ruiz Absent"]
    assert page.texts("data-player") == ["1 Cleo Park ★ 2 0 1 2", "1 Ben Okafor 1 ★ 1 1 2"]
    assert first_tries(class_page) == {ANA: (0, 1), BEN: (2, 3), CLEO: (4, 5)}
    assert all(" 1 session " in text for text in class_page.texts("data-child"))
    assert report("overview", user=administrator).texts("data-participation") == ["3 of 3 children"]
    assert progress_of([cleo]) == Progress(games=1, stars=2, right=4)
    assert progress_of([ana]) == Progress(games=0)

    undo(made)

    assert whose() == before
    assert report("session", lesson.session).texts("data-absent") == ["Cleo Park Absent"]


def test_one_round_moves_with_its_score(report, lesson, move, ana, cleo):
    extra_sums(lesson.session, ana, right=1)

    move(lesson, ana, cleo, only=lesson.first)

    page = report("session", lesson.session)
    assert first_tries(page) == {ANA: (1, 2), BEN: (2, 3), CLEO: (2, 2)}
    assert page.all("data-absent") == []
    assert page.texts("data-player") == [
        "1 Ben Okafor 1 ★ 1 1 2",
        "2 Ana Ruiz – 0 0 0",
        "– Cleo Park ★ 2 – 1 2",
    ]


@pytest.mark.usefixtures("cleo_sits_apart")
def test_a_round_joins_the_total_of_a_child_who_went_on_under_their_own_name(
    report, school_class, move, ana, ben, cleo
):
    lesson = Lesson(school_class, "snap", [ana, ben, cleo])
    lesson.equations(cleo, right=1)
    lesson.at_table_of(ana)
    lesson.equations(ana, right=2)
    lesson.end()

    move(lesson, ana, cleo)

    cleos = report("session", lesson.session).all("data-player", CLEO)
    assert [line.text for line in cleos] == [
        "1 Cleo Park Also at table 2 ★ 2 1 2 3",
        "1 Cleo Park Also at table 1 ★ 1 2 2 3",
    ]


def test_two_children_at_one_table_can_only_swap(report, lesson, move, undo, ana, ben):
    before = whose()
    with pytest.raises(Declined, match="Ben Okafor had another seat in round 1"):
        move(lesson, ana, ben)
    assert (whose(), Amendment.objects.count()) == (before, 0)

    made = move(lesson, ana, ben, only=lesson.first, swap=True)

    page = report("session", lesson.session)
    assert first_tries(page) == {ANA: (1, 3), BEN: (3, 3)}
    assert page.texts("data-player") == ["1 Ben Okafor ★ 2 ★ 1 2 3", "2 Ana Ruiz 1 0 0 1"]
    undo(made)
    assert whose() == before


@pytest.mark.usefixtures("cleo_sits_apart")
@pytest.mark.parametrize("one_round", [False, True])
def test_two_children_at_different_tables_swap(
    report, school_class, move, undo, ana, ben, cleo, one_round
):
    lesson = Lesson(school_class, "snap", [ana, ben, cleo])
    lesson.equations(cleo, wrong=1)
    lesson.at_table_of(ana)
    lesson.equations(ana, right=2)
    lesson.end()
    before = whose()

    made = move(lesson, ana, cleo, swap=True, only=lesson.round if one_round else None)

    page = report("session", lesson.session)
    assert first_tries(page) == {ANA: (0, 1), CLEO: (2, 2)}
    assert page.values("data-player") == [CLEO, BEN, ANA, "Bolt (bot)"]
    assert page.all("data-absent") == []
    undo(made)
    assert whose() == before


def test_a_swap_needs_work_on_both_sides(lesson, move, ana, cleo):
    with pytest.raises(Declined, match="Cleo Park has no finished work"):
        move(lesson, ana, cleo, swap=True)
    with pytest.raises(Declined, match="Cleo Park has no round 1"):
        move(lesson, ana, cleo, swap=True, only=lesson.first)


def test_a_partners_round_moves_and_the_pair_keeps_its_total(
    report, school_class, move, ana, ben, cleo
):
    lesson = Lesson(school_class, "snap", [[ana, ben]], how={"play_as": "partners"})
    lesson.equations(ana, right=1)
    lesson.next_round(ana)
    lesson.equations(ben, right=2)
    lesson.end()

    move(lesson, ana, cleo)

    page = report("session", lesson.session)
    assert first_tries(page) == {BEN: (2, 2), CLEO: (1, 1)}
    assert page.texts("data-player")[0] == "1 Ben Okafor & Cleo Park ★ 1 ★ 2 2 3"


@pytest.mark.parametrize(
    ("swap", "expected"), [(False, {BEN: (1, 2)}), (True, {ANA: (0, 1), BEN: (1, 1)})]
)
def test_partners_who_shared_a_round_get_their_own_answers_back(
    report, school_class, move, undo, ana, ben, swap, expected
):
    lesson = Lesson(school_class, "snap", [[ana, ben]], how={"play_as": "partners"})
    lesson.equations(ana, right=1)
    presence.leave([ana], "", lesson.now)
    lesson.equations(ben, wrong=1)
    lesson.end()
    before = whose()

    made = move(lesson, ana, ben, swap=swap)

    assert first_tries(report("session", lesson.session)) == expected
    undo(made)
    assert whose() == before


def test_a_team_gets_its_real_member(report, school_class, move, ana, ben, cleo):
    lesson = Lesson(school_class, "snap", [ana, ben], how={"play_as": "teams"})
    lesson.equations(ana, right=1)
    lesson.end()

    move(lesson, ana, cleo)

    page = report("session", lesson.session)
    assert page.one("id", "teams").texts("data-team") == ["Ben Okafor & Cleo Park 1 of 1 right"]
    assert (first_tries(page), page.texts("data-absent")) == ({}, ["Ana Ruiz Absent"])
    ana_line, _, cleo_line = report("class", school_class).texts("data-child")
    assert ana_line == "Ana Ruiz 0 sessions No answers"
    assert cleo_line.startswith("Cleo Park 1 session Played in a team")


def test_a_target_outside_the_class_is_refused(lesson, school, teacher, move, ana):
    stranger = factories.make_student(factories.make_class(school, teacher, name="Larks"), "Zed Lo")

    for target in (stranger, teacher):
        with pytest.raises(Declined, match="isn’t in this class"):
            move(lesson, ana, target)
    with pytest.raises(Declined, match="different child"):
        move(lesson, ana, ana)


def test_a_chain_of_moves_is_undone_from_its_end(report, lesson, move, undo, ana, cleo, dev):
    before = whose()
    first, second = move(lesson, ana, cleo), move(lesson, cleo, dev)
    assert report("session", lesson.session).values("data-absent") == [None, None]

    with pytest.raises(Declined, match="Undo the later move first"):
        undo(first)
    undo(second)
    undo(first)

    assert whose() == before


def test_an_undo_never_gives_a_child_two_seats_in_a_round(lesson, move, undo, ana, ben, cleo):
    first = move(lesson, ana, cleo)
    move(lesson, ben, ana)

    with pytest.raises(Declined, match="later move"):
        undo(first)


def test_separate_moves_and_voids_are_undone_in_any_order(
    lesson, teacher, move, undo, ana, ben, cleo, dev
):
    before = whose()
    made = [
        move(lesson, ana, cleo, only=lesson.first),
        amendments.void(lesson.session.pk, lesson.first, teacher, LATER),
        move(lesson, ana, cleo),
        move(lesson, ben, dev),
    ]

    for each in made:
        undo(each)

    assert whose() == before


def test_a_second_teacher_does_not_swap_them_back(lesson, move, ana, ben):
    seen = amendments.latest(lesson.session)
    move(lesson, ana, ben, swap=True, seen=seen)
    swapped = whose()

    with pytest.raises(amendments.Overtaken):
        move(lesson, ben, ana, swap=True, seen=seen)

    assert whose() == swapped


@pytest.mark.django_db(transaction=True)
def test_simultaneous_swaps_happen_once(lesson, move, ana, ben):
    start, outcomes = threading.Barrier(2), []

    def press():
        try:
            start.wait()
            move(lesson, ana, ben, swap=True, seen=0)
            outcomes.append("swapped")
        except Declined:
            outcomes.append("declined")
        finally:
            connections.close_all()

    threads = [threading.Thread(target=press) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()

    assert sorted(outcomes) == ["declined", "swapped"]


def test_a_table_plays_on_with_its_seats_and_totals(school_class, teacher, move, ana, ben, cleo):
    lesson = Lesson(school_class, "snap", [ana, ben], rounds=4)
    lesson.equations(ana, right=2)
    first = lesson.round
    lesson.direct("end_now")
    lesson.now = LATER

    move(lesson, ana, cleo)
    assert scene_for(snapshot.take(lesson.table.pk), [ana.pk], LATER)[0] == "snap"
    lesson.go_on(ana, ben)
    assert lesson.round.seats.get(students=ana).carried == 2

    lesson.equations(ana, right=1)
    with pytest.raises(Declined, match="no finished work"):
        move(lesson, ana, cleo)
    amendments.void(lesson.session.pk, first, teacher, lesson.now)
    lesson.next_round(ana, ben)
    assert lesson.round.seats.get(students=ana).carried == 1


def test_a_pad_round_is_voided_and_moved_once_it_is_finished(
    report, school_class, teacher, move, undo, ana, ben
):
    lesson = Lesson(school_class, "snap", [], how={"way": "cards"})
    kept, moved = pad_round(lesson.session, ana, right=1), pad_round(lesson.session, ana, wrong=[1])
    unfinished = pad_round(lesson.session, ana, finished_at=None)
    before = whose()
    with pytest.raises(Declined, match="still being entered"):
        amendments.void(lesson.session.pk, unfinished, teacher, LATER)

    made = [move(lesson, ana, ben, only=moved)]
    assert first_tries(report("session", lesson.session)) == {ANA: (1, 1), BEN: (0, 1)}
    made.append(amendments.void(lesson.session.pk, kept, teacher, LATER))
    assert first_tries(report("session", lesson.session)) == {BEN: (0, 1)}
    for each in made:
        undo(each)

    assert whose() == before
    assert first_tries(report("session", lesson.session)) == {ANA: (1, 2)}

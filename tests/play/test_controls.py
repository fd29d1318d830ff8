from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection

from classroom.play import controls, flow, records, seating
from classroom.play.controls import Declined
from classroom.play.models import Attempt, Round
from games.arithmetic.state import Phase
from games.engine import Refused
from tests.play.lessons import Classroom


def move_on(room, child):
    round_ = room.round(child)
    controls.move_on(room.pk, round_.pk, controls.mark_of(round_), room.now)


def reach(room, phase, *children):
    while room.state(children[0]).phase is not phase:
        for child in children:
            if room.state(child).phase is not phase:
                room.step(child)


def test_a_pause_stops_bots_time_limits_and_children(school_class, ana):
    room = Classroom(school_class, [ana], game="snap", round_seconds=60)
    room.wait(20)
    controls.pause(room.pk, room.now)
    before = room.state(ana)
    room.wait(600)
    flow.tend(room.table(ana).pk, room.now)
    with pytest.raises(Refused, match="on_hold"):
        room.step(ana)
    assert room.state(ana) == before
    assert "Paused" in room.screen(ana)["pause"]
    assert "data-ms-left" not in room.screen(ana)["status"]

    controls.resume(room.pk, room.now)
    assert room.screen(ana)["pause"] == ""
    assert 'data-ms-left="40000"' in room.screen(ana)["status"]
    room.wait(40)
    assert room.state(ana).over
    assert records.replay(room.round(ana)) == room.state(ana)


def test_a_pause_changes_nothing_under_the_childs_finger_or_in_their_time(school_class, ana, ben):
    room = Classroom(school_class, [ana, ben])
    reach(room, Phase.WORKING, ana, ben)
    room.wait(5)
    mine = room.screen(ana)["mine"]
    controls.pause(room.pk, room.now)
    room.wait(900)
    assert room.screen(ana)["mine"] == mine
    controls.resume(room.pk, room.now)
    room.wait(2)
    room.step(ana)
    assert Attempt.objects.get().took_ms == 7000


def test_no_round_is_dealt_in_a_pause_and_reading_time_begins_again(school_class, ana, ben):
    room = Classroom(school_class, [ana, ben])
    room.play_round(ana, ben)
    room.go_on(ana)
    controls.pause(room.pk, room.now)
    room.wait(600)
    controls.resume(room.pk, room.now)
    room.wait(85)
    assert room.round(ana).number == 1
    room.wait(5)
    assert room.round(ana).number == 2


def test_a_gathering_table_keeps_the_time_that_it_had(school_class, ana, ben):
    room = Classroom(school_class, grouping="arrival")
    room.arrive(ana)
    room.wait(20)
    controls.pause(room.pk, room.now)
    room.wait(300)
    seating.start_all_due(room.now)
    controls.resume(room.pk, room.now)
    room.wait(39)
    assert room.round(ana) is None
    room.wait(1)
    assert room.round(ana).number == 1


def test_a_table_that_fills_in_a_pause_is_dealt_paused(school_class, ana, ben):
    room = Classroom(school_class, grouping="arrival")
    controls.pause(room.pk, room.now)
    room.arrive(ana), room.arrive(ben)
    with pytest.raises(Refused, match="on_hold"):
        room.step(ana)
    controls.resume(room.pk, room.now)
    assert room.step(ana)


def test_ending_in_a_pause_uncovers_the_screens(school_class, ana, ben):
    room = Classroom(school_class, [ana, ben])
    controls.pause(room.pk, room.now)
    assert [flow.end_session(room.pk, room.now) for _ in range(2)] == [True, False]
    assert room.screen(ana)["pause"] == ""
    assert "finale" in room.screen(ana)["mine"]


CONTROLS = {
    "pause": lambda room, child: controls.pause(room.pk, room.now),
    "wind up": lambda room, child: controls.set_winding_up(room.pk, True, room.now),
    "away": lambda room, child: controls.mark_away(room.pk, [child.pk], room.now),
}


@pytest.mark.parametrize("control", CONTROLS.values(), ids=CONTROLS)
def test_a_control_says_why_not_the_second_time_and_after_the_end(school_class, ana, ben, control):
    room = Classroom(school_class, [ana, ben])
    control(room, ana)
    with pytest.raises(Declined, match="already"):
        control(room, ana)
    flow.end_session(room.pk, room.now)
    with pytest.raises(Declined, match="has ended"):
        control(room, ben)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("game", ["arithmetic", "snap"])
def test_four_teachers_moving_a_table_on_at_once_skip_one_step(school_class, ana, ben, game):
    room = Classroom(school_class, [ana, ben], game=game)
    round_ = room.round(ana)
    seen = controls.mark_of(round_)

    def press(_):
        try:
            controls.move_on(room.pk, round_.pk, seen, room.now)
        except Declined:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(press, range(4))) == 1
    assert round_.moves.filter(kind="move_on").count() == 1


def test_a_stale_move_on_does_not_skip_the_next_childs_turn(school_class, ana, ben):
    room = Classroom(school_class, [ana, ben])
    seen = controls.mark_of(room.round(ana))
    while room.state(ana).turn == 0:
        room.step(ana)
    with pytest.raises(Declined, match="already moved on"):
        controls.move_on(room.pk, room.round(ana).pk, seen, room.now)
    assert room.state(ana).turn == 1


def test_moving_on_from_a_result_deals_one_round(school_class, ana, ben):
    room = Classroom(school_class, [ana, ben])
    room.play_round(ana, ben)
    first = room.round(ana)
    move_on(room, ana)
    with pytest.raises(Declined):
        controls.move_on(room.pk, first.pk, controls.mark_of(first), room.now)
    assert room.round(ana).number == 2
    assert [player.away for player in room.state(ana).players] == [False, False]


def test_another_sessions_round_cannot_be_moved_on(school_class, ana, ben):
    ours, theirs = Classroom(school_class, [ana]), Classroom(school_class, [ben])
    round_ = theirs.round(ben)
    with pytest.raises(Declined):
        controls.move_on(ours.pk, round_.pk, controls.mark_of(round_), ours.now)
    assert not round_.moves.exists()


def test_a_child_marked_away_is_played_for_until_marked_back(school_class, ana, ben):
    room = Classroom(school_class, [ana, ben])
    controls.mark_away(room.pk, [ana.pk], room.now)
    room.next_round(ben)
    assert room.state(ben).players[0].away
    assert not ana.attempts.exists()
    controls.mark_back(room.pk, [ana.pk], room.now)
    assert not room.state(ben).players[0].away
    with pytest.raises(Declined, match="aren’t marked away"):
        controls.mark_back(room.pk, [ana.pk], room.now)


def test_a_child_whom_the_table_gave_up_on_can_be_marked_back(school_class, ana, ben):
    room = Classroom(school_class, [ana, ben])
    room.wait(61)
    assert room.state(ana).players[0].away
    controls.mark_back(room.pk, [ana.pk], room.now)
    assert not room.state(ana).players[0].away


@pytest.mark.parametrize(("has_screen", "patience"), [(True, 180), (False, 75)])
def test_a_table_waits_less_for_a_child_whose_screen_has_gone(
    school_class, ana, ben, has_screen, patience
):
    room = Classroom(school_class, [ana, ben])
    reach(room, Phase.WORKING, ana, ben)
    while room.step(ana):
        pass
    room.closed_screens = set() if has_screen else {ben}
    controls.pause(room.pk, room.now)
    room.wait(600)
    controls.resume(room.pk, room.now)
    room.wait(patience - 1)
    assert not room.state(ana).players[1].away
    room.wait(1)
    assert room.state(ana).players[1].away


def test_the_first_screen_back_after_an_outage_costs_the_others_nothing(school_class, ana, ben):
    room = Classroom(school_class, [ana, ben])
    reach(room, Phase.WORKING, ana, ben)
    while room.step(ana):
        pass
    room.closed_screens = {ben}
    room.now += timedelta(seconds=120)
    room.wait(70)
    assert (room.state(ana).phase, room.state(ana).players[1].away) == (Phase.WORKING, False)


def test_the_last_round_is_each_tables_present_one(school_class, six):
    ahead, behind, reading = six[:2], six[2:4], six[4:]
    room = Classroom(school_class, ahead, behind, reading, rounds=5)
    room.next_round(*ahead)
    room.play_round(*reading)
    controls.set_winding_up(room.pk, True, room.now)
    assert "Last round" in room.screen(ahead[0])["status"]
    room.play_round(*ahead), room.play_round(*behind), room.wait(0)
    tables = room.session.tables.order_by("number")
    assert [(t.rounds.count(), bool(t.finished_at)) for t in tables] == [(2, 1), (1, 1), (1, 1)]
    assert not Round.objects.filter(moves__kind="end_now").exists()


def test_taking_back_the_last_round_reopens_only_the_tables_that_it_cut_short(school_class, six):
    reading, done = six[:2], six[2:4]
    room = Classroom(school_class, reading, done, rounds=2)
    room.next_round(*done), room.next_round(*done), room.play_round(*reading)
    controls.set_winding_up(room.pk, True, room.now)
    room.wait(1)
    assert room.table(reading[0]).finished_at

    controls.set_winding_up(room.pk, False, room.now)
    room.go_on(*reading)

    assert (room.round(reading[0]).number, room.table(reading[0]).finished_at) == (2, None)
    assert room.table(done[0]).finished_at


def test_making_a_round_the_last_can_be_taken_back(school_class, ana, ben):
    room = Classroom(school_class, [ana, ben])
    for winding_up in (True, False):
        controls.set_winding_up(room.pk, winding_up, room.now)
    room.next_round(ana, ben)
    assert room.round(ana).number == 2

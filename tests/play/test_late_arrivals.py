import pytest

from classroom.play import controls, moving, presence, seating
from classroom.play.controls import Declined
from classroom.play.waiting import Status
from tests.play.lessons import Classroom


def test_children_wait_in_the_lobby_however_long(school_class, ana, ben):
    room = Classroom(school_class)
    assert (room.arrive(ana), room.arrive(ben)) == (None, None)
    room.wait(3600)
    assert room.status(ana) is Status.LOBBY
    assert not room.session.tables.exists()


def test_a_lone_late_child_takes_a_bots_seat_at_the_next_round(school_class, six):
    first, second, late = six[:3]
    room = Classroom(school_class, [first, second], table_size=3)
    room.arrive(late)
    assert room.status(late) is Status.GATHERING
    room.wait(60)
    assert room.status(late) is Status.NEXT_ROUND
    room.next_round(first, second)
    assert room.status(late) is Status.PLAYING
    assert room.seats(late) == [[first], [second], [late]]
    carried = [player.carried for player in room.state(late).players]
    assert carried == [*room.points(first), *room.points(second), None]
    assert room.session.tables.count() == 1


def test_late_children_who_come_together_do_not_wait_for_a_round(school_class, six):
    room = Classroom(school_class, six[:2], table_size=3)
    room.arrive(six[2]), room.arrive(six[3])
    room.wait(30)
    assert room.seats(six[2]) == [[six[2]], [six[3]], []]


def test_a_late_child_gets_bots_when_no_table_has_a_round_left(school_class, ana, ben):
    room = Classroom(school_class, [ana], rounds=1)
    room.arrive(ben)
    assert room.seats(ben) == [[ben], []]


def test_a_late_child_joins_neither_another_level_nor_a_child_to_keep_from(school_class, six):
    rival, easy, friend, late = six[:4]
    school_class.kept_apart.create(first=rival, second=late)
    room = Classroom(
        school_class, [rival], [easy], [friend], level=2, own_options={easy: {"level": 1}}
    )
    room.arrive(late)
    assert moving.to_best_table(room.pk, [late.pk], room.now) == room.table(friend)
    assert [room.state(child).options.level for child in (rival, easy, friend)] == [2, 1, 2]
    with pytest.raises(Declined, match="already have a table"):
        moving.to_best_table(room.pk, [late.pk], room.now)


def test_children_seated_as_they_arrive_are_parted_in_the_same_way(school_class, six):
    school_class.kept_apart.create(first=six[0], second=six[1])
    room = Classroom(
        school_class, grouping="arrival", table_size=4, own_options={six[2]: {"level": 2}}
    )
    for child in six:
        room.arrive(child)
    assert [room.table(child).number for child in six] == [1, 2, 3, 1, 1, 1]
    assert room.state(six[2]).options.level == 2


def test_a_late_child_goes_where_the_teacher_had_put_them(school_class, six):
    room = Classroom(school_class, six[:2], six[2:3])
    room.session.placements.create(student=six[3], table_number=1)
    assert room.arrive(six[3]).number == 1
    room.next_round(*six[:2])
    assert room.seats(six[3]) == [[six[0]], [six[1]], [six[3]]]


def test_a_late_teammate_joins_their_team_at_once(school_class, six):
    room = Classroom(school_class, six[:2], play_as="teams")
    for child in (six[1], six[2]):
        room.session.placements.create(student=child, table_number=1, team=1)
    room.arrive(six[2])
    assert room.seats(six[2]) == [[six[0]], [six[1], six[2]]]


def test_a_child_who_missed_the_start_is_seated_when_next_heard_from(school_class, ana, ben):
    room = Classroom(school_class)
    room.arrive(ana), room.arrive(ben)
    seating.open_tables(room.session, {1: [[ana.pk]]}, room.now)
    assert room.status(ben) is Status.NEXT_ROUND


@pytest.mark.parametrize("mishap", ["signs out", "drops off", "stops playing", "last round"])
def test_nobody_waits_for_a_deal_that_will_not_come(school_class, ana, ben, mishap):
    room = Classroom(school_class, [ana])
    room.arrive(ben)
    assert room.status(ben) is Status.NEXT_ROUND
    if mishap == "signs out":
        presence.leave([ana], "", room.now)
    elif mishap == "drops off":
        room.closed_screens.add(ana)
        room.wait(45)
    elif mishap == "stops playing":
        room.wait(235)
        assert room.status(ben) is Status.NEXT_ROUND
        room.wait(10)
    else:
        controls.set_winding_up(room.pk, True, room.now)
    assert room.status(ben) is Status.PLAYING
    assert room.seats(ben) == [[ben], []]


def test_a_late_child_who_has_gone_again_is_dealt_in_away(school_class, ana, ben):
    room = Classroom(school_class, [ana])
    room.arrive(ben)
    presence.leave([ben], "", room.now)
    room.next_round(ana)
    assert [player.away for player in room.state(ana).players] == [False, True]

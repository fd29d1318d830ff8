import pytest

from classroom.play import flow, moving, referee, snapshot, standing
from classroom.play.controls import Declined
from classroom.play.screens import regions
from classroom.play.standing import standings
from classroom.play.waiting import Status
from games.engine import Move, Refused
from tests.play.lessons import Classroom


def move(room, child, to, **how):
    return moving.to_table(room.pk, [child.pk], room.table(to).pk, room.now, **how)


def test_a_moved_child_takes_their_total_and_leaves_a_bot(school_class, six):
    stays, goes, *others = six[:4]
    room = Classroom(school_class, [stays, goes], others, rounds=3)
    room.next_round(stays, goes)
    (first_score,) = room.points(goes)
    move(room, goes, others[0])
    assert room.status(goes) is Status.NEXT_ROUND

    room.next_round(stays)
    assert room.seats(stays) == [[stays], []]
    room.next_round(*others)
    assert room.seats(goes) == [[others[0]], [others[1]], [goes]]
    assert room.state(goes).players[2].carried == first_score

    room.next_round(*others, goes), room.next_round(*others, goes)
    table = room.table(goes)
    totals = {p.seat.students.get(): p.total for p in standings("arithmetic", [table.pk])[table.pk]}
    later = room.points(goes)[2:]  # a bot finished their second hand
    assert totals[goes] == first_score + sum(later)
    assert f"data-total>{totals[goes]}<" in room.screen(goes)["mine"]


def test_a_moved_childs_old_screen_shows_no_cards_and_plays_none(school_class, six):
    room = Classroom(school_class, six[:2], six[2:4])
    old = room.round(six[0])
    move(room, six[0], six[2])
    drawn = regions.draw(snapshot.take(old.table_id), [six[0].pk], room.now)
    assert drawn["mine"].html == ""
    for round_ in (old, room.round(six[2])):
        with pytest.raises(Refused, match="no_such_seat"):
            referee.submit([six[0]], round_.pk, Move("knock"), room.now)


def test_solo_starts_at_once_from_the_round_they_had_reached(school_class, six):
    room = Classroom(school_class, six[:2])
    room.next_round(*six[:2])
    moving.to_solo(room.pk, [six[0].pk], room.now)
    assert (room.round(six[0]).number, room.seats(six[0])) == (2, [[six[0]], []])
    assert [room.state(six[0]).players[0].carried] == room.points(six[0])
    with pytest.raises(Declined, match="already playing solo"):
        moving.to_solo(room.pk, [six[0].pk], room.now)

    room.arrive(six[2])
    assert moving.to_best_table(room.pk, [six[2].pk], room.now) == room.table(six[1])


def test_a_table_that_loses_its_last_child_finishes(school_class, ana, ben):
    room = Classroom(school_class, [ana], [ben])
    left = room.table(ana)
    move(room, ana, ben)
    left.refresh_from_db()
    assert left.finished_at is not None
    with pytest.raises(Declined, match="already at that table"):
        move(room, ana, ben)


def test_a_child_who_has_finished_can_join_a_table_still_playing(school_class, ana, ben):
    room = Classroom(school_class, [ana], [ben], rounds=2)
    room.next_round(ana), room.next_round(ana)
    move(room, ana, ben)
    room.next_round(ben)
    assert room.seats(ana) == [[ben], [ana]]


def test_playing_on_after_finishing_is_a_new_game_that_leaves_the_standing(school_class, ana, ben):
    room = Classroom(school_class, [ana, ben], rounds=2)
    room.next_round(ana, ben), room.next_round(ana, ben)
    first = room.table(ana).pk
    before = standing.standings("arithmetic", [first])[first]

    moving.to_solo(room.pk, [ana.pk], room.now)

    assert (room.round(ana).number, room.state(ana).players[0].carried) == (1, None)
    room.next_round(ana), room.next_round(ana)
    assert standing.standings("arithmetic", [first])[first] == before


@pytest.mark.parametrize("obstacle", ["kept apart", "different level", "solo"])
def test_a_teacher_is_told_of_an_obstacle_and_may_overrule_it(school_class, ana, ben, obstacle):
    own = {ben: {"level": 2}} if obstacle == "different level" else {}
    room = Classroom(school_class, [ana], [ben], own_options=own)
    if obstacle == "kept apart":
        school_class.kept_apart.create(first=ana, second=ben)
    if obstacle == "solo":
        moving.to_solo(room.pk, [ben.pk], room.now)
    with pytest.raises(Declined, match=obstacle):
        move(room, ana, ben)
    assert room.status(ana) is Status.PLAYING
    assert move(room, ana, ben, anyway=True) == room.table(ben) == room.table(ana)


def test_nobody_is_moved_to_a_full_table_or_one_on_its_last_round(school_class, six, ana):
    room = Classroom(school_class, six[:5], six[5:], [ana], rounds=2)
    room.next_round(six[5])
    for to, why in ((six[0], "full"), (six[5], "no more rounds")):
        with pytest.raises(Declined, match=why):
            move(room, ana, to, anyway=True)


def test_nobody_is_moved_to_another_sessions_table(school_class, ana, ben):
    ours, theirs = Classroom(school_class, [ana]), Classroom(school_class, [ben])
    with pytest.raises(Declined):
        moving.to_table(ours.pk, [ana.pk], theirs.table(ben).pk, ours.now)
    with pytest.raises(Declined, match="hasn’t come"):
        moving.to_solo(ours.pk, [ben.pk], ours.now)


def test_a_child_whose_device_ran_flat_becomes_a_partner(school_class, six):
    host, other, flat = six[:3]
    room = Classroom(school_class, [host, other, flat])
    moving.to_seat_of(room.pk, [flat.pk], host.pk, room.now)
    room.next_round(host, other)
    assert room.seats(flat) == [[flat], [other]]
    assert not flat.attempts.exists()


def test_a_child_who_leaves_a_team_leaves_it_its_total(school_class, six):
    room = Classroom(school_class, grouping="arrival", play_as="teams", rounds=3)
    for child in six[:4]:
        room.arrive(child)
    room.next_round(six[0], six[2])
    moving.to_solo(room.pk, [six[1].pk], room.now)
    assert room.state(six[1]).players[0].carried is None
    room.next_round(six[0], six[2])
    assert room.seats(six[0])[0] == [six[0]]
    assert room.state(six[0]).players[0].carried == sum(room.points(six[0]))


def test_a_late_child_sees_an_end_before_their_first_score(school_class, ana, ben):
    room = Classroom(school_class, [ana])
    room.arrive(ben)
    room.next_round(ana)
    flow.end_session(room.pk, room.now)
    final = room.screen(ben)["mine"]
    assert "finale" in final
    assert "data-total" not in final

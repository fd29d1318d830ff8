"""The board of a session without shared tables."""

from datetime import timedelta

from django.urls import reverse

from classroom.play import flow
from tests.hosting.lessons import buttons


def enter(room, child, **fields):
    room.session.pad_entries.create(student=child, created_at=room.now, **fields)


def test_homework_lists_each_childs_progress_and_when_it_is_due(room, school, ana, ben):
    school.time_zone = "Asia/Tokyo"
    school.save()
    room.open(ana, ben, way="own", due_at=room.now + timedelta(days=1))
    flow.finish(room.arrival(ana).table, room.now)
    room.wait(hours=1, but_for=[ana, ben])

    live = room.page().one("id", "live")

    rows = ["Ana R. Finished", "Ben O. Round 1 of 3", "Cleo P. Not started"]
    assert live.texts("data-child")[:3] == rows
    assert live.one("id", "due").text == "Due on Wednesday 6 March at 19:00."
    assert live.one("data-tally").text == "Started: 2 of 6 Finished: 1"
    assert buttons(live) == ["End it now"]

    room.wait(days=2)
    flow.end_session(room.session.pk, room.now)
    assert room.page().texts("data-child")[:3] == rows


def test_homework_has_no_tables_to_move_between_and_no_pause(room, ana, ben):
    room.open(ana, ben, way="own")

    for to in (["pause"], ["wind_up"], ["solo", ana], ["away", ana], ["move", ana]):
        assert "answer-warning" in room.client.post(room.url(*to), follow=True).text

    room.session.refresh_from_db()
    assert (room.session.paused_at, room.session.winding_up) == (None, False)


def test_a_session_that_has_yet_to_open_says_when_it_will(room):
    room.open(opens_at=room.now + timedelta(hours=3))

    live = room.page().one("id", "live")

    assert live.one("id", "opens").text == "Opens on Tuesday 5 March at 13:00."
    assert buttons(live) == ["End it now"]


def test_real_cards_list_each_childs_entries(room, ana, ben):
    session = room.open(way="cards")
    enter(room, ana)
    enter(room, ana)
    enter(room, ben, voided_at=room.now)
    room.answer(ana, "✗✗✗")

    live = room.page().one("id", "live")

    assert live.texts("data-child")[:2] == ["Ana R. May need help 2 entries", "Ben O. Not started"]
    assert reverse("play:pad_for_teacher", args=[session.pk]) in live.values("href")
    assert buttons(live) == ["End it now", "Pause"]


def test_a_child_with_real_cards_beside_the_screen_game_is_not_absent(room, ana, ben):
    room.open(ana, score_pad=True)
    enter(room, ben)

    page = room.page()

    assert page.one("id", "progress").texts("data-child") == ["Ben O. 1 entry"]
    assert "Ben O." not in page.texts("data-absent")

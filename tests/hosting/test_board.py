"""What the board shows of a session that is played together."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from classroom.people.actions.children import take_out
from classroom.play import controls, flow, referee
from tests import factories
from tests.hosting.lessons import buttons
from tests.reports.pages import read


def whose_turn(room):
    return ["Ana R.", "Ben O."][room.round().load()[1].turn]


def test_a_gathering_table_and_who_has_not_come(room, ana):
    room.open(ana, start=False)

    page = room.page()

    assert page.one("data-table", "1").one("data-round").text == "Waiting for players"
    assert page.values("data-child") == ["Ana R."]
    assert page.texts("data-absent") == ["Ben O.", "Cleo P.", "Dev S.", "Eli M.", "Fay L."]
    assert page.one("data-tally").text == "Here: 1 of 6"
    assert page.all("data-concern") == []


def test_only_chosen_children_are_expected(room, ana, ben):
    room.open(ana, chosen=[ana, ben], start=False)

    assert room.page().texts("data-absent") == ["Ben O."]


def test_the_board_gives_way_to_the_lobby(room):
    room.open(grouping="random")

    assert room.client.get(room.url("board")).url == room.url("lobby")


def test_a_table_shows_its_round_phase_and_whom_it_waits_for(room, ana, ben):
    room.open(ana, ben)
    room.wait(seconds=24)

    page, name = room.page(), whose_turn(room)

    assert page.texts("data-round") + page.texts("data-phase") == ["Round 1 of 3", "Taking turns"]
    assert page.one("data-awaited").text == f"Waiting for {name} 20 s"
    assert page.all("data-concern") == []

    room.wait(seconds=6)
    assert room.page().texts("data-concern") == [f"Table 1 is waiting for {name}"]


def test_a_pause_adds_nothing_to_a_wait(room, ana, ben):
    room.open(ana, ben)
    room.wait(seconds=35)
    controls.pause(room.session.pk, room.now)
    room.wait(minutes=10)

    page = room.page()

    assert page.one("data-awaited").text.endswith(" 30 s")
    assert page.all("data-concern") == []
    assert page.one("data-tally").text.startswith("Paused")


def test_a_race_waits_for_nobody_until_they_have_long_been_still(room, ana, ben):
    room.open(ana, ben, game="snap")
    room.wait(seconds=29)
    assert room.page().all("data-awaited") == []

    room.wait(seconds=61)
    assert room.page().one("data-awaited").text == "Waiting for Ana R. & Ben O. 1 min"


def test_after_a_round_it_waits_for_those_still_reading(room, ana, ben):
    room.open(ana, ben)
    referee.direct(room.round().pk, "end_now", room.now)
    flow.mark_ready([ana], room.round().pk)
    room.wait(seconds=15)

    page = room.page()

    assert page.one("data-phase").text == "Reading the result"
    assert page.one("data-awaited").text == "Waiting for Ben O. 10 s"


def test_a_silent_screen_has_dropped_off_until_the_child_is_marked_away(room, ana, ben):
    room.open(ana, ben, game="snap")
    room.wait(seconds=41, but_for=[ben])
    assert room.page().texts("data-concern") == ["Ben O. has dropped off"]
    assert room.note("Ben O.") == "Dropped off"

    controls.mark_away(room.session.pk, [ben.pk], room.now)

    assert (room.page().all("data-concern"), room.note("Ben O.")) == ([], "Away")
    assert room.page().one("data-tally").text == "Here: 2 of 6 Away: 1"


@pytest.mark.parametrize(
    ("marks", "fields", "flagged"),
    [
        ("✗✓✗✓✗", {}, True),
        ("✗✗", {}, False),
        ("✗✗✗✓✓✓", {}, False),
        ("✗✗✗", {"first_try": False}, False),
    ],
)
def test_three_wrong_of_the_last_five_first_tries_are_pointed_out(
    room, ana, ben, marks, fields, flagged
):
    room.open(ana, ben)
    room.answer(ana, marks, **fields)

    assert room.page().texts("data-concern") == ["Ana R. may need help"] * flagged


def test_mistakes_are_forgotten_after_five_minutes_and_belong_to_one_session(room, ana, ben):
    room.open(ana, ben)
    room.answer(ana, "✗✗✗")
    room.open(ana, ben)
    assert room.page().all("data-struggling") == []

    room.answer(ana, "✗✗✗")
    room.wait(minutes=5)
    assert room.page().all("data-struggling") == []


def test_a_teams_mistakes_are_not_put_down_to_whoever_typed(room, ana, ben):
    room.open(ana, ben, play_as="teams", game="snap")
    room.answer(ana, "✗✗✗", in_team=True)

    assert room.page().texts("data-concern") == ["Ana R. may need help", "Ben O. may need help"]


def test_a_late_arrival_is_waiting_for_a_seat(room, ana, ben):
    room.open(ana, ben)
    room.come(room.children[2])

    assert room.page().texts("data-concern") == ["Cleo P. is waiting for a seat"]
    assert room.page().values("data-table") == ["1", "2"]


def test_partners_take_rounds_in_turn(room, ana, ben):
    room.open([ana, ben], game="snap", play_as="partners")
    assert room.page().texts("data-note") == ["Plays this round", "With Ana R."]

    referee.direct(room.round().pk, "end_now", room.now)
    flow.mark_ready([ana], room.round().pk)
    flow.tend(room.round().table_id, room.now)
    assert room.page().texts("data-note") == ["With Ben O.", "Plays this round"]


def test_a_team_is_named_together_before_and_after_the_deal(room):
    room.open(*room.children[:3], game="snap", play_as="teams", table_size=3, start=False)
    notes = ["With Ben O.", "With Ana R.", ""]
    assert (room.page().texts("data-note"), room.page().texts("data-bot")) == (notes, [])

    room.press("Start now, with bots")
    assert room.page().texts("data-note") == notes
    assert room.page().texts("data-bot") == ["Gizmo (bot)"]


def test_an_ended_session_has_nothing_to_press_or_worry_about(room, ana, ben):
    room.open(ana, ben)
    room.answer(ana, "✗✗✗")
    flow.end_session(room.session.pk, room.now)
    room.wait(minutes=1, but_for=[ana, ben])

    live = room.page().one("id", "live")

    assert "This session has ended." in live.text
    assert (buttons(live), live.all("data-struggling")) == ([], [])
    assert live.texts("data-note") == ["", ""]


def test_a_child_taken_out_of_the_class_is_still_named(room, ana, ben):
    room.open(ana, ben)
    take_out(room.school_class, ben)

    assert room.page().values("data-child") == ["Ana R.", "Ben O."]


def test_names_stay_text(room, ana):
    child = factories.make_student(room.school_class, '"><u>%(name)s</u> Ruiz')
    room.open([ana, child], room.children[1], start=False, table_size=3)
    room.answer(child, "✗✗✗")

    pages = [room.client.get(room.url(*to)) for to in (["board"], ["projector"], ["move", ana])]
    for response in [*pages, room.client.post(room.url("solo", child), follow=True)]:
        assert "&quot;&gt;&lt;u&gt;%(name)s" in response.text
        assert "<u>" not in response.text


@pytest.mark.parametrize("name", ["board", "projector"])
def test_a_poll_gets_only_what_has_changed_and_leaves_messages_alone(room, ana, ben, name):
    room.open(ana, ben)
    shown = {"shown": room.page(name).one("id", "live").attributes["data-digest"]}
    assert room.client.get(room.url(name), shown).status_code == 204

    room.client.post(room.url("pause"))
    part = room.client.get(room.url(name), shown)

    assert "Paused" in read(part).one("id", "live").text
    assert "<html" not in part.text
    assert room.page().texts("data-answer") == ["Every child’s screen is paused."]


@pytest.mark.parametrize(
    "settings",
    [{}, {"game": "snap", "play_as": "teams"}, {"way": "own"}],
    ids=["alone", "teams", "own"],
)
def test_query_counts_do_not_grow_with_the_class(room, ana, settings):
    def queries(children):
        room.open(*children, **settings)
        for child in children:
            room.answer(child, "✗✗✗")
        counts = []
        for ended in (False, True):
            if ended:
                flow.end_session(room.session.pk, room.now)
            for address in (room.url("board"), room.url("projector"), room.url("move", ana)):
                with CaptureQueriesContext(connection) as captured:
                    room.client.get(address, follow=True)
                counts.append(len(captured))
        return counts

    few = queries(room.children[:2])
    more = [factories.make_student(room.school_class, f"Child{n} Test") for n in range(10)]

    assert queries(room.children + more) == few
    assert few[0] <= 22


def test_staff_have_links_to_the_sessions_other_pages(room):
    session = room.open(score_pad=True)
    names = ["hosting:projector", "hosting:substitute", "reports:session", "assignments:copy"]
    names += ["play:pad_for_teacher", "play:trial"]

    assert {reverse(name, args=[session.pk]) for name in names} <= set(room.page().values("href"))

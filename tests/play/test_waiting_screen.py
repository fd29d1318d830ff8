from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from classroom.assignments.presets import GENTLE_SNAP
from classroom.people import idle
from classroom.play import controls, flow, moving, seating
from classroom.play.models import Arrival, ExtraSum, Table
from tests import factories
from tests.play.lessons import Classroom
from tests.play.tables import Playing, assign
from tests.play.tabletop import Tab

PAGES = ["wait", "sums"]


def url(name, assignment):
    return reverse(f"play:{name}", args=[assignment.pk])


@pytest.fixture
def lobby(client, school_class, ana, ben):
    """Ana is signed in, and waits for the teacher to start."""
    assignment = assign(school_class, grouping="random")
    seating.arrive([ana], assignment.pk, timezone.now())
    client.force_login(ana)
    return assignment


def start(assignment, *students):
    seating.open_tables(assignment, {1: [[one.pk] for one in students]}, timezone.now())


def test_a_winner_can_do_sums_while_the_others_play_on_and_is_then_dealt_in(
    client, school_class, ana, ben
):
    room = Classroom(school_class, [ana, ben], game="snap", **GENTLE_SNAP)
    while not room.state(ana).winners:
        assert "data-sums" not in room.screen(ana)["mine"]
        room.step(ana), room.wait(3)
    assert room.status(ana) == "playing"

    room.go_on(ana)

    assert (room.status(ana), room.status(ben)) == ("ready", "playing")
    assert "data-sums" in room.screen(ana)["mine"]
    client.force_login(ana)
    assert "Waiting for the others" in Tab(client, "sums", room.session).words("seats")
    room.next_round(ben)
    assert client.get(url("sums_poll", room.session))["HX-Redirect"] == url("table", room.session)


def test_a_child_in_the_lobby_sees_that_they_are_in_and_is_only_offered_sums(client, lobby):
    assert client.get(url("table", lobby)).url == url("wait", lobby)
    tab = Tab(client, "wait", lobby)

    assert "You’re in, Ana!" in tab.words("centre")
    assert "teacher" in tab["centre"]
    assert tab.words("prompt") == "Your teacher will start the game."
    assert url("sums", lobby) in tab["mine"]
    assert not ExtraSum.objects.exists()


@pytest.mark.parametrize("page", PAGES)
def test_the_page_goes_to_the_table_when_the_game_starts(client, lobby, ana, page):
    tab = Tab(client, page, lobby)
    assert tab.poll().status_code == 204

    start(lobby, ana)

    assert tab.poll().headers["HX-Redirect"] == url("table", lobby)
    assert client.get(tab.url).url == url("table", lobby)


@pytest.mark.parametrize("page", PAGES)
def test_the_page_goes_home_when_the_session_ends_unplayed(client, lobby, page):
    tab = Tab(client, page, lobby)
    flow.end_session(lobby.pk, timezone.now())

    assert tab.poll().headers["HX-Redirect"] == reverse("play:home")


def test_the_poll_finds_a_table_for_a_child_who_missed_the_start(client, lobby, ben):
    tab = Tab(client, "wait", lobby)
    seating.arrive([ben], lobby.pk, timezone.now())
    start(lobby, ben)

    tab.poll()

    assert not Arrival.objects.filter(table=None).exists()


def test_a_gathering_table_offers_sums_and_starts_while_they_are_done(
    client, school_class, ana, ben
):
    assignment = assign(school_class)
    seating.arrive([ana], assignment.pk, timezone.now())
    client.force_login(ana)
    assert url("sums", assignment) in client.get(url("table", assignment)).text
    tab = Tab(client, "sums", assignment)
    assert "Waiting for friends." in tab.words("seats")

    Table.objects.update(starts_at=timezone.now())

    assert tab.poll().headers["HX-Redirect"] == url("table", assignment)


def test_a_late_child_is_told_that_they_join_at_the_next_round(client, school_class, ana, ben):
    assignment = assign(school_class, rounds=2, table_size=3)
    playing = Playing(assignment, ben)
    factories.make_student(school_class, "Cai Lin")
    seating.arrive([ana], assignment.pk, timezone.now())
    moving.to_table(assignment.pk, [ana.pk], playing.table.pk, timezone.now())
    client.force_login(ana)

    assert "next round" in Tab(client, "wait", assignment).words("prompt")


def test_a_child_who_has_finished_goes_between_their_result_and_sums(client, school_class, ana):
    assignment = assign(school_class)
    playing = Playing(assignment, ana)
    playing.play_round()
    playing.go_on()
    client.force_login(ana)
    assert url("sums", assignment) in client.get(url("table", assignment)).text
    tab = Tab(client, "sums", assignment)
    assert f'href="{url("table", assignment)}"' in tab["seats"]
    assert tab.poll().status_code == 204

    flow.end_session(assignment.pk, timezone.now())

    assert tab.poll().headers["HX-Redirect"] == url("table", assignment)
    assert url("sums", assignment) not in client.get(url("table", assignment)).text


@pytest.mark.parametrize(("page", "region"), [("wait", "mine"), ("sums", "seats")])
def test_a_child_marked_away_can_say_that_they_are_back(client, lobby, ana, page, region):
    tab = Tab(client, page, lobby)
    controls.mark_away(lobby.pk, [ana.pk], timezone.now())
    tab.poll()
    assert 'data-move="here"' in tab[region]
    assert "You’re in" not in tab["centre"]

    assert tab.send("here", round_id=0) == ""

    assert not Arrival.objects.get().has_left
    assert 'data-move="here"' not in tab[region]


def test_the_poll_covers_a_sum_for_a_pause_but_never_replaces_it(client, lobby, ana):
    tab = Tab(client, "sums", lobby)
    tab.regions["mine"] = ("stale", "")
    controls.pause(lobby.pk, timezone.now())
    controls.mark_away(lobby.pk, [ana.pk], timezone.now())

    tab.poll()

    assert tab.changed == {"pause", "seats"}
    assert "Paused" in tab["pause"]


@pytest.mark.parametrize("page", PAGES)
def test_the_poll_shows_the_teacher_a_screen_but_is_not_activity(client, lobby, page):
    tab = Tab(client, page, lobby)
    long_ago = timezone.now() - timedelta(minutes=5)
    Arrival.objects.update(seen_at=long_ago)
    session = client.session
    session[idle.LAST_ACTIVE] = long_ago.timestamp()
    session.save()

    tab.poll()

    assert Arrival.objects.get().seen_at > long_ago
    assert client.session[idle.LAST_ACTIVE] == long_ago.timestamp()


def test_the_poll_costs_no_more_in_a_full_class(client, lobby, school_class):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert tab.poll().status_code == 204
        return len(captured)

    tab = Tab(client, "wait", lobby)
    alone = queries()
    for number in range(8):
        child = factories.make_student(school_class, f"Child {number}")
        seating.arrive([child], lobby.pk, timezone.now())

    assert queries() == alone <= 10


@pytest.mark.parametrize("page", PAGES)
def test_it_is_only_for_a_child_who_has_come(client, lobby, school, teacher, ben, page):
    stranger = factories.make_student(factories.make_class(school, name="Wrens"), "Zed Park")
    address = url(page, lobby)

    client.force_login(ben)
    assert client.get(address).url == reverse("play:home")
    client.post(f"{address}move/", {"message": "{}"})
    client.force_login(stranger)
    assert client.get(address).status_code == 404
    assert client.get(f"{address}poll/").status_code == 404
    assert client.post(f"{address}move/").status_code == 404
    assert client.get(f"/play/{10**30}/{page}/").status_code == 404
    client.force_login(teacher)
    assert client.get(address).url == reverse("people:join")
    assert not ExtraSum.objects.exists()

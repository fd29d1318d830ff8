"""Who is in, and what Start does."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from classroom.play import flow, presence, waiting
from classroom.play.models import Round
from tests import factories
from tests.hosting.lobby.tables import number_of, seats, without
from tests.reports.pages import read

PRESSES = ["start", "grouping", "shuffle", "as_they_arrive", "place_everyone", "stop_keeping_apart"]


@pytest.mark.parametrize("who", ["colleague", "outsider", "ana"])
def test_only_the_classs_staff_use_the_lobby(request, open_lobby, children, who):
    lobby = open_lobby().used_by(request.getfixturevalue(who))
    pages = [lobby.url(), lobby.url("lobby_place", children["Ben"].pk)]
    for url in [*pages, lobby.url("lobby_as_they_arrive")]:
        assert lobby.client.get(url).status_code == 404
    for url in [*pages, *(lobby.url(f"lobby_{name}") for name in PRESSES)]:
        assert lobby.client.post(url).status_code == 404


def test_signed_out_or_dropped_off_is_not_in(open_lobby, children):
    lobby = open_lobby(chosen=list(children.values())[:5])
    lobby.come("Ana", "Ben", "Cai", "Dev")
    lobby.drop_off("Cai")
    presence.leave([children["Dev"]], "", timezone.now())
    page = lobby.look()
    assert page.one("id", "count").text == "2 of 5 in"
    assert page.one("id", "not-in").texts("href") == ["Cai dropped off", "Dev signed out", "Eve"]
    assert lobby.shown() == {1: seats("Ana Ben")}


def test_a_poll_answers_only_with_news_and_leads_on_to_the_board(open_lobby):
    lobby = open_lobby()
    lobby.come("Ana")
    poll = f"{lobby.url()}?shown={lobby.look().one('id', 'live').attributes['data-digest']}"
    assert lobby.client.get(poll).status_code == 204
    lobby.come("Ben")
    assert "2 of 8 in" in lobby.client.get(poll).text
    lobby.press("lobby_start")
    assert lobby.client.get(poll).headers["HX-Redirect"] == lobby.url("board")
    assert lobby.client.get(lobby.url()).url == lobby.url("board")


@pytest.mark.parametrize("play_as", ["alone", "teams"])
@pytest.mark.parametrize("grouping", ["random", "like", "mixed", "by_hand"])
def test_the_tables_shown_are_dealt(open_lobby, grouping, play_as):
    lobby = open_lobby(grouping, play_as=play_as, table_size=2)
    lobby.come(["Ana", "Ben"], "Cai", "Dev", "Eve", "Fay", "Gus", "Hal")
    shown = lobby.shown()
    reply = lobby.client.post(lobby.url("lobby_start"), {"tables": lobby.token})
    assert reply.url == lobby.url("board")
    assert lobby.seated() == shown
    assert seats("Ana+Ben") <= shown[number_of(shown, "Ana")]
    assert Round.objects.count() == len(shown) > 1


@pytest.mark.parametrize("grouping", ["random", "like", "by_hand"])
def test_only_those_who_came_or_went_differ_from_what_was_shown(open_lobby, grouping):
    lobby = open_lobby(grouping)
    lobby.come("Ana", "Ben", "Cai", "Dev")
    shown = lobby.shown()
    lobby.drop_off("Dev")
    lobby.come("Eve", "Fay", "Gus")
    lobby.press("lobby_start")
    assert shown == {1: seats("Ana Ben Cai Dev")}
    assert lobby.seated() == {1: seats("Ana Ben Cai Eve"), 2: seats("Fay Gus")}


def test_a_child_who_had_dropped_off_is_seated_on_coming_back(open_lobby, children):
    lobby = open_lobby()
    lobby.come("Ana", "Ben", "Cai")
    lobby.drop_off("Cai")
    lobby.press("lobby_start")
    assert number_of(lobby.seated(), "Cai") is None
    waiting.keep_waiting([children["Cai"]], lobby.assignment.pk, timezone.now())
    assert lobby.assignment.arrivals.get(student=children["Cai"]).table is not None


def test_two_teachers_start_it_once(open_lobby, administrator):
    lobby = open_lobby()
    other = lobby.used_by(administrator)
    lobby.come("Ana", "Ben")
    lobby.look()
    other.look()
    assert lobby.press("lobby_start") == ""
    for name in ("start", "shuffle", "as_they_arrive", "place_everyone"):
        assert other.press(f"lobby_{name}") == "The session has already started."
    assert Round.objects.count() == 1


def test_tables_that_another_teacher_has_changed_are_not_started_unseen(open_lobby, administrator):
    lobby = open_lobby()
    lobby.come("Ana", "Ben", "Cai", "Dev")
    lobby.look()
    lobby.used_by(administrator).keep_apart("Ana", "Ben")
    assert "just been changed" in lobby.press("lobby_start")
    assert "just been changed" in lobby.press("lobby_start", tables="nonsense\0:é")
    assert lobby.assignment.in_lobby


def test_start_says_why_not(open_lobby):
    assert open_lobby().press("lobby_start") == "Nobody is in yet."
    ended = open_lobby()
    flow.end_session(ended.assignment.pk, timezone.now())
    for name in ("lobby_start", "lobby_shuffle"):
        assert ended.press(name) == "This session has ended."


def test_it_can_be_prepared_before_it_opens_but_not_started(open_lobby):
    lobby = open_lobby(opens_at=timezone.now() + timedelta(days=1))
    assert lobby.move("Ana", 1) == ""
    assert lobby.shown() == {1: seats("Ana")}
    assert "It opens on" in lobby.look().one("id", "start-note").text
    assert lobby.press("lobby_start") == "The session hasn’t opened yet."


def test_a_shuffle_changes_the_tables_once_for_a_double_tap(open_lobby, school_class, children):
    children |= {f"Kid{n}": factories.make_student(school_class, f"Kid{n}") for n in range(19)}
    lobby = open_lobby()
    lobby.come(*list(children)[:-1])
    before = lobby.shown()
    lobby.press("lobby_shuffle")
    assert "just been changed" in lobby.press("lobby_shuffle")
    after = lobby.shown()
    assert after != before
    lobby.come("Kid18")
    assert without(lobby.shown(), "Kid18") == after


def test_a_friend_who_finds_a_device_gets_their_own_seat(open_lobby, children):
    lobby = open_lobby()
    lobby.come(["Ana", "Ben"])
    now = timezone.now()
    presence.come_back([children["Ana"], children["Ben"]], lobby.assignment.pk, "shared", now)
    assert lobby.shown() == {1: seats("Ana+Ben")}
    presence.come_back([children["Ben"]], lobby.assignment.pk, "his own", now)
    assert lobby.shown() == {1: seats("Ana Ben")}


def test_as_they_arrive_asks_first_and_then_seats_those_waiting(open_lobby):
    lobby = open_lobby(table_size=2)
    lobby.come("Ana", "Ben", "Cai", "Dev")
    lobby.move("Ana", 3)
    lobby.drop_off("Dev")
    assert "will be lost" in lobby.client.get(lobby.url("lobby_as_they_arrive")).text
    assert lobby.seated() == {}
    lobby.press("lobby_as_they_arrive")
    assert lobby.seated() == {1: seats("Ana Ben"), 2: seats("Cai")}
    assert Round.objects.count() == 1


@pytest.mark.parametrize("grouping", ["random", "like", "by_hand"])
def test_a_larger_class_takes_no_more_queries(open_lobby, school_class, children, grouping):
    lobby = open_lobby(grouping, own={"Ana": {"level": 2}})

    def queries():
        lobby.come(*children)
        lobby.press("lobby_place_everyone", tables="")
        with CaptureQueriesContext(connection) as made:
            lobby.look()
        return len(made)

    few = queries()
    children |= {f"Kid{n}": factories.make_student(school_class, f"Kid{n}") for n in range(19)}
    assert queries() == few


def test_names_stay_text(open_lobby, school_class, children):
    children["odd"] = odd = factories.make_student(school_class, "<i>Zed</i>")
    lobby = open_lobby("like", own={"odd": {"level": 2}})
    lobby.come("odd", "Ana")
    lobby.keep_apart("odd", "Ana")
    for url in (lobby.url(), lobby.url("lobby_place", odd.pk)):
        html = lobby.client.get(url).text
        assert ("&lt;i&gt;Zed" in html, "<i>Zed" in html) == (True, False)


def test_a_lobby_can_be_ended_without_starting(open_lobby):
    lobby = open_lobby()
    lobby.come("Ana")
    form = read(lobby.client.get(lobby.url())).one("id", "end").one("method", "post")

    assert lobby.client.post(form.attributes["action"], follow=True).status_code == 200

    lobby.assignment.refresh_from_db()
    assert (bool(lobby.assignment.ended_at), lobby.assignment.tables.count()) == (True, 0)


def test_a_child_in_the_tutorial_is_not_taken_for_absent(open_lobby):
    lobby = open_lobby()
    ana, learner = lobby.children["Ana"], Client()
    learner.force_login(ana)
    learner.post(reverse("play:accept_tutorial", args=[lobby.assignment.pk]))
    learner.get(reverse("play:session_tutorial_poll", args=[lobby.assignment.pk]))

    assert "learning to play" in read(lobby.client.get(lobby.url())).one("id", f"out-{ana.pk}").text

from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync
from django.db import connection
from django.urls import reverse
from django.utils import timezone
from uvicorn.protocols.utils import ClientDisconnected
from websockets.exceptions import ConnectionClosed, InvalidStatus

from classroom.people import idle
from classroom.people.actions import children
from classroom.play import attendance, moving, referee
from classroom.play.live.sockets import NOT_ADMITTED, PING, START_AGAIN, TableSocket
from classroom.play.models import LoggedMove, Round
from classroom.play.screens.regions import REGIONS
from tests import factories
from tests.play.sockets import Screen, serving
from tests.play.tables import Playing, assign
from tests.servers import wait_until

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def host(transactional_db):
    with serving() as address:
        yield address


@pytest.fixture
def table(school_class, ana, ben):
    return Playing(assign(school_class), ana, ben)


@pytest.fixture
def screen_for(host, table):
    opened = []

    def open_screen(student, at=table, **arguments):
        opened.append(Screen(host, at.assignment, student, **arguments))
        return opened[-1]

    yield open_screen
    for screen in opened:
        screen.socket.close()


def message(table, kind, move_id="a1", **data):
    return {"id": move_id, "round": table.round.pk, "kind": kind, "data": data}


def close_code(screen):
    try:
        while True:
            screen.read()
    except ConnectionClosed as closed:
        return closed.rcvd.code


def test_a_screen_gets_everything_first_and_then_only_what_changed(screen_for, table, ana, ben):
    mover, watcher = screen_for(ana), screen_for(ben)
    assert watcher.read() == set(REGIONS)
    assert mover.send(message(table, "take", source="deck")) == ""
    assert mover.regions["mine"].count("data-card=") == 6
    assert watcher.read() == {"seats", "news"}


def test_a_move_made_elsewhere_reaches_the_screen(screen_for, table, ana, ben):
    watcher = screen_for(ben)
    watcher.until("prompt", "Ana R. is playing")
    table.move(ana, "knock")
    assert "Your last turn" in watcher.until("prompt", "Your")


def test_screens_catch_up_after_the_listener_is_lost(screen_for, table, ana, ben):
    watcher = screen_for(ben)
    watcher.until("prompt", "Ana R. is playing")
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            wait_until(lambda: end_listener(cursor), "a listener")
    table.move(ana, "knock")
    assert "Knock!" in watcher.until("seats", "Knock!")


def end_listener(cursor):
    cursor.execute(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
        " WHERE datname = current_database() AND query LIKE 'LISTEN%%'"
    )
    return cursor.fetchall()


def test_an_open_screen_wakes_the_bots(screen_for, school_class, ana):
    solo = Playing(assign(school_class), ana)
    screen = screen_for(ana, solo)
    assert screen.send(message(solo, "knock")) == ""
    screen.until("prompt", "lay them down")
    bots_moves = solo.round.moves.filter(by="bot").order_by("number")
    assert [move.kind for move in bots_moves[:2]] == ["take", "discard"]


def test_bad_moves_are_refused_in_words_and_change_nothing(screen_for, table, ana):
    screen, good = screen_for(ana), message(table, "knock")
    bad = [
        ("", "malformed"),
        ("{", "malformed"),
        ("[" * 4000, "malformed"),
        (b"\xff\x00", "malformed"),
        ("null", "malformed"),
        (good | {"seat": 1}, "malformed"),
        (good | {"id": "<b>"}, "malformed"),
        (good | {"round": True}, "malformed"),
        (good | {"kind": "\ud800\0"}, "malformed"),
        (good | {"data": {"padding": "x" * 5000}}, "too_big"),
        (good | {"round": 10**30}, "malformed"),
        (good | {"round": table.round.pk + 1}, "no_such_seat"),
        (good | {"kind": "end_now"}, "not_allowed"),
        (good | {"kind": "ready"}, "not_now"),
        (message(table, "discard", card="5-star-red"), "take_first"),
    ]
    before = list(Round.objects.values())
    assert [screen.send(sent) for sent, _ in bad] == [reason for _, reason in bad]
    assert "Take a card first." in screen.regions["reply"]
    assert list(Round.objects.values()) == before

    assert [screen.send(good), screen.send(good)] == ["", "repeated"]
    assert LoggedMove.objects.count() == 1


@pytest.mark.parametrize("origin", [None, "null", "http://127.0.0.1:1", "http://other.example"])
def test_another_sites_page_cannot_connect(screen_for, ana, origin):
    with pytest.raises(InvalidStatus, match="403"):
        screen_for(ana, origin=origin)


def test_only_a_child_at_the_table_is_admitted(screen_for, school, school_class, teacher):
    not_arrived = factories.make_student(school_class, "Cleo Diaz")
    elsewhere = factories.make_student(factories.make_class(school, name="Foxes"), "Fay")
    for who in (None, teacher, not_arrived, elsewhere):
        screen = screen_for(who)
        assert (close_code(screen), screen.regions) == (NOT_ADMITTED, {})


@pytest.mark.parametrize("how", ["sign-out", "reset", "taken out"])
def test_ending_a_sign_in_closes_the_socket_and_frees_the_table(
    screen_for, table, school_class, ana, ben, how
):
    leaver, stayer = screen_for(ana), screen_for(ben)
    leaver.until("mine")
    if how == "sign-out":
        leaver.client.post(reverse("people:logout"))
    elif how == "reset":
        children.reset_pictures(ana)
    else:
        children.take_out(school_class, ana)
    assert close_code(leaver) == NOT_ADMITTED
    stayer.until("seats", "is-away")


def test_an_idle_childs_socket_closes_by_itself(screen_for, table, ana, monkeypatch):
    monkeypatch.setattr(idle, "IDLE_SECONDS", 2)
    screen = screen_for(ana)
    assert screen.send(message(table, "knock")) == ""
    assert close_code(screen) == NOT_ADMITTED


def test_an_away_child_takes_their_seat_back(screen_for, table, ana, ben):
    referee.direct(table.round.pk, "away", table.now, seat=1)
    screen = screen_for(ben)
    screen.until("mine", "I’m back")
    assert screen.send(message(table, "here")) == ""
    assert screen.regions["mine"].count("data-card=") == 5


def test_a_moved_childs_socket_follows_them_without_marking_them_away(screen_for, table, ana, ben):
    screen = screen_for(ana)
    screen.read()
    solo = moving.to_solo(table.assignment.pk, [ana.pk], timezone.now())
    assert close_code(screen) == START_AGAIN
    assert "(bot)" in screen_for(ana).until("seats")
    assert not solo.arrivals.get().has_left


def test_a_child_moved_to_wait_for_a_round_is_not_marked_away(screen_for, school_class, ana, ben):
    table = Playing(assign(school_class, rounds=2), ana, ben)
    solo = moving.to_solo(table.assignment.pk, [ben.pk], timezone.now())
    screen = screen_for(ana, at=table)
    screen.read()
    moving.to_table(table.assignment.pk, [ana.pk], solo.pk, timezone.now(), anyway=True)
    assert close_code(screen) == NOT_ADMITTED
    assert close_code(screen_for(ana, at=table)) == NOT_ADMITTED
    assert not solo.arrivals.get(student=ana).has_left


def test_a_heartbeat_tells_the_board_that_the_child_is_there(screen_for, table, ana):
    table.assignment.arrivals.update(seen_at=timezone.now() - timedelta(minutes=5))
    screen_for(ana).socket.send(PING)

    def here():
        arrivals = table.assignment.arrivals.all()
        return [one.student for one in arrivals if attendance.is_here(one, timezone.now())]

    assert wait_until(here, "the heartbeat") == [ana]


def test_closing_or_answering_a_socket_whose_browser_has_gone_is_no_error():
    tried = []

    async def gone(message):
        tried.append(message["type"])
        raise ClientDisconnected

    socket = TableSocket()
    socket.base_send = gone
    async_to_sync(socket.send)("pong")
    async_to_sync(socket.close)(NOT_ADMITTED)

    assert tried == ["websocket.send", "websocket.close"]

import json
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import pytest
from django.conf import settings
from django.test import Client
from django.urls import reverse

from classroom.people.actions import children
from classroom.play.live import long_polling, rooms
from tests import factories
from tests.play.sockets import PATIENCE_SECONDS, serving
from tests.play.tables import Playing, assign
from tests.servers import wait_until

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def table(school_class, ana, ben):
    return Playing(assign(school_class), ana, ben)


@pytest.fixture
def poll(client, table):
    """Asks as whoever `client` is signed in as. Gives the status, stamp and HTML."""
    with serving() as host:

        def ask(query=""):
            cookie = client.cookies.get(settings.SESSION_COOKIE_NAME)
            link = HTTPConnection(host, timeout=PATIENCE_SECONDS)
            link.request(
                "GET",
                f"/play/{table.assignment.pk}/changes/?{query}",
                headers={"Cookie": cookie.OutputString([]) if cookie else ""},
            )
            with link.getresponse() as got:
                answer = got.status, got.getheader("X-Stamp"), got.read().decode()
            link.close()
            return answer

        yield ask


def test_a_poll_waits_for_a_change_and_brings_only_what_differs(client, poll, table, ana, ben):
    client.force_login(ben)
    _, stamp, everything = poll()
    digest = everything.split('id="mine"')[1].split('data-digest="')[1][:16]
    with ThreadPoolExecutor() as pool:
        wait_until(lambda: not rooms._rooms, "the first poll to end")
        waiting = pool.submit(poll, f"stamp={stamp}&mine={digest}")
        wait_until(lambda: rooms._rooms, "the poll to wait")
        table.move(ana, "take", source="deck")
        status, new_stamp, html = waiting.result()
    assert (status, new_stamp != stamp) == (200, True)
    assert ('id="seats"' in html, 'id="mine"' in html) == (True, False)


def test_a_quiet_table_answers_with_nothing(client, poll, ana, monkeypatch):
    client.force_login(ana)
    stamp = poll()[1]
    monkeypatch.setattr(long_polling, "LONGEST_WAIT_SECONDS", 0.2)
    assert poll(f"stamp={stamp}") == (204, "", "")


def test_a_picture_reset_ends_a_waiting_poll_and_frees_the_table(client, poll, table, ana):
    client.force_login(ana)
    stamp = poll()[1]
    with ThreadPoolExecutor() as pool:
        wait_until(lambda: not rooms._rooms, "the first poll to end")
        waiting = pool.submit(poll, f"stamp={stamp}")
        wait_until(lambda: rooms._rooms, "the poll to wait")
        children.reset_pictures(ana)
        assert waiting.result() == (401, "", "")
    assert table.state.players[0].away


def test_only_a_child_at_the_table_may_poll(client, poll, school_class, teacher):
    assert poll() == (401, "", "")
    for who in (teacher, factories.make_student(school_class, "Cleo Diaz")):
        client.force_login(who)
        assert poll() == (401, "", "")


def test_a_posted_move_needs_the_csrf_token_and_applies_once(table, school_class, ana):
    browser, url = (
        Client(enforce_csrf_checks=True),
        reverse("play:move", args=[table.assignment.pk]),
    )
    browser.force_login(ana)
    form = {
        "message": json.dumps({"id": "a", "round": table.round.pk, "kind": "knock", "data": {}})
    }
    assert browser.post(url, form).status_code == 403
    assert not table.round.moves.exists()

    browser.get(reverse("play:table", args=[table.assignment.pk]))
    form["csrfmiddlewaretoken"] = browser.cookies[settings.CSRF_COOKIE_NAME].value
    assert 'data-refused=""' in browser.post(url, form).text
    assert 'data-refused="repeated"' in browser.post(url, form).text
    assert 'data-refused="malformed"' in browser.post(url, form | {"message": "{"}).text
    assert table.round.moves.count() == 1

    browser.force_login(factories.make_student(school_class, "Cleo Diaz"))
    assert browser.post(url, form).status_code == 404

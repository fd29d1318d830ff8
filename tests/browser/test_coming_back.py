"""A reload or a restart puts every child back where they were."""

import pytest
from playwright.sync_api import expect

from tests.browser.child import play_to_the_end, play_until
from tests.browser.classroom import seat_children
from tests.servers import Server


@pytest.fixture(params=["sqlite", "postgresql"])
def server(request, tmp_path):
    on_postgres = request.param == "postgresql"
    env = {"DATABASE_URL": request.getfixturevalue("postgres_url")} if on_postgres else {}
    with Server(tmp_path, env=env) as running:
        yield running


def test_a_reload_and_a_crash_lose_nothing(server, new_page):
    ana, ben = children = seat_children(server, new_page, "arithmetic", level=3)
    play_until(children, lambda: len(ana.answers) == 2, "Ana's second answer")

    before = ana.look()
    ana.page.reload()
    expect(ana.page.locator("#table[data-connected]")).to_be_attached()
    assert ana.look() == before

    ana.press('[data-key="1"]')
    server.kill()
    expect(ana.page.locator("#offline p")).to_be_visible()
    server.start()
    expect(ana.page.locator("#offline p")).to_be_hidden()
    assert ana.look() == before
    expect(ana.page.locator(".answer")).to_have_value("1")

    ana.press('[data-key="Backspace"]')
    play_to_the_end(*children)
    stored = server.shell("print(Attempt.objects.filter(correct=True).count())")
    assert int(stored) == len(ana.answers) + len(ben.answers)

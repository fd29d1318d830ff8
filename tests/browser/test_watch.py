"""The watch that `new_page` keeps does notice what it should."""

import pytest

from tests.browser.watch import watch
from tests.servers import Server, wait_until


@pytest.fixture(scope="module")
def port(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("watch")) as server:
        yield server.port


@pytest.mark.parametrize(
    ("markup", "bypass_csp", "expected"),
    [
        ('<p style="color: red">', False, "Policy violation: style-src-attr inline"),
        ('<img src="/static/img/logo.svg" onload="1">', False, "Policy violation: script-src-attr"),
        # The same server, which under its other name is another site to the browser.
        ('<img src="http://127.0.0.1:{port}/static/img/logo.svg">', True, "Request to another"),
    ],
    ids=["style", "handler", "another site"],
)
def test_it_notices(browser, port, markup, bypass_csp, expected):
    problems = []
    with browser.new_context(bypass_csp=bypass_csp) as context:
        watch(context, problems)
        page = context.new_page()
        page.goto(f"http://school.test:{port}/join/")
        assert problems == []
        add = "(markup) => document.body.insertAdjacentHTML('beforeend', markup)"
        page.evaluate(add, markup.format(port=port))
        wait_until(lambda: page.title() and problems, "the problem to be noticed")
    assert {problem[: len(expected)] for problem in problems} == {expected}


def test_playwright_can_still_wait_on_a_function(new_page, port):
    """Only on a function: it evaluates a bare expression afresh, which the policy forbids."""
    page = new_page()
    page.goto(f"http://school.test:{port}/join/")
    assert (
        page.wait_for_function("() => (window.n = (window.n ?? 0) + 1) > 3 && n").json_value() == 4
    )

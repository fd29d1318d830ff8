"""What the sign-in scripts do, over plain HTTP from a name that isn't localhost."""

import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.servers import Server

MAKE_CLASS = """
import json
from classroom.people import pictures
from classroom.people.actions import children, classes, schools
school = schools.create_school(schools.create_district("Hills"), "Hillside")
owls = classes.create_class(school, "Owls")
ana, ben = children.add_children(owls, [("Ana", "Ruiz"), ("Ben", "Okafor")]).new
hers = pictures.pictures_for(ana)
other = next(each for each in pictures.PICTURES if each not in hers)
print(json.dumps([owls.code, [str(each.label) for each in hers], str(other.label)]))
"""
MAKE_SESSIONS_IDLE = """
from django.contrib.sessions.backends.db import SessionStore
from classroom.people import idle
for key in Session.objects.values_list("pk", flat=True):
    session = SessionStore(key)
    session[idle.LAST_ACTIVE] = 0
    session.save()
"""


class Classroom:
    def __init__(self, server):
        self.server = server
        self.url = f"http://school.test:{server.port}"
        self.code, self.pictures, self.other_picture = json.loads(server.shell(MAKE_CLASS))

    def open_pad(self, page):
        page.goto(f"{self.url}/join/")
        page.get_by_label("Type your class code").fill(self.code.lower())
        page.keyboard.press("Enter")
        page.get_by_role("link", name="Ana R.").press("Enter")
        page.wait_for_url("**/join/*/")

    def sign_in(self, page):
        self.open_pad(page)
        for name in self.pictures:
            button(page, name).click()
        page.wait_for_url("**/play/")


@pytest.fixture(scope="module")
def classroom(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("sign-in")) as server:
        yield Classroom(server)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_by_touch_with_a_double_tap_and_an_undo(classroom, new_page):
    page = new_page(has_touch=True, viewport={"width": 1024, "height": 600})
    classroom.open_pad(page)
    assert Axe().run(page).violations_count == 0
    assert page.evaluate("document.documentElement.scrollHeight") == 600
    first, second, third = classroom.pictures
    for name in (first, first, classroom.other_picture, "Undo", second):
        button(page, name).tap()
    expect(page.locator(".picture-slots .is-filled")).to_have_count(2)
    expect(page.locator(".picture-slots img")).to_have_count(0)
    button(page, third).tap()
    expect(page.get_by_role("banner")).to_contain_text("Ana")


def test_by_keyboard(classroom, new_page):
    page = new_page()
    classroom.open_pad(page)
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(button(page, "Boat")).to_be_focused()
    expect(page.get_by_role("status")).to_have_text("One chosen")
    page.keyboard.press("Backspace")
    for name in classroom.pictures:
        button(page, name).press("Space")
    expect(page.get_by_role("banner")).to_contain_text("Ana")


def test_back_after_sign_out_shows_nothing_of_the_last_child(classroom, new_page):
    page = new_page()
    classroom.sign_in(page)
    button(page, "Sign out").click()
    page.wait_for_url("**/join/")
    page.go_back()
    expect(page.get_by_role("heading", name="Are you Ana?")).to_be_visible()


def test_a_page_left_alone_leaves_only_when_the_server_says_so(classroom, new_page):
    page = new_page()
    page.clock.install()
    classroom.sign_in(page)
    page.route("**/play/poll/**", lambda route: route.fulfill(status=204))  # it redirects too
    with page.expect_response("**/join/time-left/") as answer:
        page.clock.fast_forward("16:00")
    assert answer.value.json()["seconds_left"] > 0
    expect(button(page, "Sign out")).to_be_visible()

    classroom.server.shell(MAKE_SESSIONS_IDLE)
    page.clock.fast_forward("16:00")
    expect(page.get_by_role("heading", name="Are you Ana?")).to_be_visible()

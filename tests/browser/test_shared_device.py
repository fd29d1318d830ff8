"""The pages around play: who is at the device, in which language, and whether they still are."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.classroom import make_class, open_session
from tests.servers import Server

CHROMEBOOK = {"width": 1024, "height": 600}
PHONE = {"width": 320, "height": 640}

SMALL_TARGETS = """() => Array.from(document.querySelectorAll("a, button, input"))
  .filter((target) => {
    const { width, height } = target.getBoundingClientRect();
    return width > 0 && Math.min(width, height) < 48;
  })
  .map((target) => target.outerHTML)"""
RECORD_SPEECH = """
window.spoken = [];
speechSynthesis.getVoices = () => [];
speechSynthesis.speak = (utterance) => spoken.push(utterance.text);
"""
SEAT_BEN = """
from django.urls import reverse
from django.utils import timezone
from classroom.play import seating
session = Assignment.objects.latest("pk")
seating.arrive([User.objects.get(given_name="Ben")], session.pk, timezone.now())
print(reverse("play:table", args=[session.pk]))
"""
LEAVE_SECONDS = """
from django.utils import timezone
from classroom.people import idle
from classroom.people.sessions import SessionStore
session = SessionStore({key!r})
session[idle.LAST_ACTIVE] = timezone.now().timestamp() - idle.IDLE_SECONDS + {seconds}
session.save()
"""


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("shared-device")) as server:
        yield server


@pytest.fixture(scope="module")
def cards(server):
    names = ("Ana Ruiz", "Ben Okafor", "Maximiliano Cruz", "Dee Lin")
    return dict(zip(("ana", "ben", "max", "dee"), make_class(server, *names), strict=True))


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def open_pad(page, server, card):
    page.goto(f"http://school.test:{server.port}/join/code/")
    page.get_by_label("Type your class code").fill(card.code)
    button(page, "Go").click()
    link(page, card.name).click()
    page.wait_for_url("**/join/*/")


def tap_pictures(page, pictures):
    page.wait_for_url(lambda url: url.split("/")[-2].isdigit())
    for picture in pictures:
        button(page, picture).click()


def sign_in(page, server, card):
    open_pad(page, server, card)
    tap_pictures(page, card.pictures)
    page.wait_for_url("**/play/")


def check_screen(page, heading):
    expect(page.get_by_role("heading", name=heading, level=1)).to_be_visible()
    page.wait_for_load_state()
    assert Axe().run(page).response["violations"] == []
    assert page.evaluate(SMALL_TARGETS) == []
    size = page.viewport_size
    assert page.evaluate("document.documentElement.scrollWidth") == size["width"]
    if size == CHROMEBOOK:
        assert page.evaluate("document.documentElement.scrollHeight") == size["height"]


@pytest.mark.parametrize("size", [CHROMEBOOK, PHONE], ids=["chromebook", "phone"])
def test_friends_come_and_go_on_pages_that_suit_a_child(server, cards, new_page, size):
    page = new_page(viewport=size)
    page.goto(f"http://school.test:{server.port}/join/")
    button(page, "Go").click()
    expect(page.get_by_role("alert")).to_contain_text("Type the code")
    check_screen(page, "Type your class code")
    sign_in(page, server, cards["ana"])

    link(page, "Add a friend").click()
    check_screen(page, "Friend, tap your name")
    expect(page.locator(".name-tiles a")).to_have_text(["Ben O.", "Dee L.", "Maximiliano C."])
    link(page, "Maximiliano C.").click()
    tap_pictures(page, reversed(cards["max"].pictures))
    expect(page.get_by_role("alert")).to_contain_text("Not quite")
    check_screen(page, "Hello, Maximiliano C.")
    tap_pictures(page, cards["max"].pictures)

    link(page, "Ana, Maximiliano").click()
    check_screen(page, "Who is here?")
    button(page, "Bye Ana R.").click()
    expect(page.locator(".top-bar .company")).to_have_text("Maximiliano")

    button(page, "Sign out").click()
    check_screen(page, "Are you Maximiliano?")
    link(page, "No").click()
    check_screen(page, "Tap your name")
    page.go_back()
    link(page, "Yes").click()
    check_screen(page, "Hello, Maximiliano C.")


def test_a_language_left_on_the_screen_is_forgotten(server, cards, new_page):
    page = new_page()
    page.clock.install()
    open_pad(page, server, cards["ana"])
    link(page, "Español").click()
    page.wait_for_url("**/?language=es")
    expect(page.locator("html")).to_have_attribute("lang", "es")
    page.clock.fast_forward("02:05")
    expect(page.locator("html")).to_have_attribute("lang", "en")


def test_prompts_are_spoken_and_pictures_never(server, cards, new_page):
    server.shell("User.objects.filter(given_name='Dee').update(speech=True)")
    page = new_page()
    page.add_init_script(RECORD_SPEECH)
    open_pad(page, server, cards["dee"])
    assert page.evaluate("spoken") == ["Hello, Dee L. Tap your three pictures."]
    tap_pictures(page, cards["dee"].pictures[:2])
    button(page, "Read it to me").click()
    assert set(page.evaluate("spoken")) == {"Hello, Dee L. Tap your three pictures."}


@pytest.mark.parametrize("answer", ["tap", "key"])
def test_the_idle_warning_takes_nothing_from_the_table(server, cards, new_page, answer):
    open_session(server, "arithmetic")
    table = server.shell(SEAT_BEN).strip()
    page = new_page(viewport=CHROMEBOOK)
    sign_in(page, server, cards["ben"])
    page.goto(f"http://school.test:{server.port}{table}")
    page.wait_for_selector("#table[data-connected]")
    # Stands for the keypad, which a table shows only late in a round.
    page.evaluate("""() => {
      document.querySelector(".top-bar").insertAdjacentHTML("beforeend", "<input id=typed>");
      document.getElementById("typed").focus();
    }""")
    page.keyboard.type("1")

    (key,) = (each["value"] for each in page.context.cookies() if each["name"] == "sessionid")
    server.shell(LEAVE_SECONDS.format(key=key, seconds=59))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    warning = page.locator(".still-there")
    expect(warning).to_contain_text("Are you still there?")
    assert Axe().run(page, ".still-there").response["violations"] == []

    with page.expect_response(lambda response: response.request.method == "POST") as stayed:
        if answer == "tap":
            button(page, "I’m here!").click()
        page.keyboard.type("2")
    assert round(stayed.value.json()["seconds_left"], -2) == 900
    expect(warning).to_have_count(0)
    expect(page.locator("#typed")).to_have_value("12")

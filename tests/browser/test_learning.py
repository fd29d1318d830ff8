"""A child who can't read gets from home, through a tutorial, to a table."""

import pytest
from playwright.sync_api import expect

from tests.browser.child import Child
from tests.browser.classroom import make_class, open_session
from tests.browser.inspection import CHROMEBOOK, faults
from tests.servers import Server

MOST_PRESSES = 120
POINTED = "#table:not([data-sending]) [data-pointed]"
END_SESSIONS = """
from django.utils import timezone
Assignment.objects.update(ended_at=timezone.now())
"""
SCROLLS = """() => {
  const page = document.documentElement;
  return page.scrollHeight > innerHeight || page.scrollWidth > innerWidth;
}"""


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    """One server, with a new child for each test."""
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server, make_class(server, *(f"{letter}na Ruiz" for letter in "ABCDEFGHIJKL"))


@pytest.fixture
def child(school, new_page):
    server, cards = school
    server.shell(END_SESSIONS)
    child = Child(new_page(viewport=CHROMEBOOK, reduced_motion="reduce"), cards.pop(0))
    child.sign_in(server.url)
    return child


def assert_usable(page):
    assert faults(page) == []


def accept_offer(school, child, game, **options):
    open_session(school[0], game, **options)
    child.page.reload()
    child.press(f'.offer[data-game="{game}"] .button-go')
    child.press('[data-offer="learn"]')


def tap(pointed):
    """Whatever the hand is on: of several things, the first that isn't picked yet."""
    choices = pointed.locator('button:enabled:not([aria-pressed="true"])')
    (choices.first if choices.count() else pointed).click()


def use_keys(pointed):
    keyboard = pointed.page.keyboard
    if pointed.evaluate("(pointed) => pointed.matches('.keypad, [data-key]')"):
        keyboard.press(pointed.get_attribute("data-key") or "1")
    elif pointed.page.locator(':focus[aria-pressed="true"]').count():
        keyboard.press("ArrowRight")
    else:
        keyboard.press("Enter")


def follow_the_hand(page, press, until="#coach-finish", look=lambda page: None):
    """Gives the coach's sentences."""
    heard, pointed = [], page.locator(POINTED)
    for _ in range(MOST_PRESSES):
        pointed.wait_for()
        if (sentence := page.locator(".cue:visible").inner_text()) not in heard:
            look(page)
        heard.append(sentence)
        if page.locator(f"{until}[data-pointed]").count():
            return heard
        press(pointed)
    raise AssertionError(f"The hand never pointed at {until}. Last heard: {heard[-12:]}")


def assert_fits(page):
    assert not page.evaluate(SCROLLS), page.locator(".cue:visible").inner_text()


@pytest.mark.parametrize(
    ("game", "options", "taught"),
    [
        ("arithmetic", {"level": 1}, "Happy with your cards? Knock!"),
        ("arithmetic", {"level": 2}, "That is a Tic. It scores double!"),
        ("arithmetic", {"level": 3}, "Shapes and colours are worth points too."),
        ("snap", {"simplified": False}, "Tap minus."),
        ("snap", {"simplified": True, "addition_only": True, "deck": "tens"}, "50 and 30 make 80."),
    ],
)
def test_following_only_the_hand_leads_to_the_game(school, child, game, options, taught):
    page = child.page
    accept_offer(school, child, game, **options)
    assert taught in follow_the_hand(page, tap, look=assert_fits)
    assert_usable(page)
    child.press("#coach-finish")
    expect(page.locator(f"#table.game-{game} .gathering")).to_be_visible()
    assert school[0].shell("print(Attempt.objects.count())") == "0"


@pytest.mark.parametrize("name", ["level-1", "race"])
def test_a_replay_by_keyboard_alone_leads_home(child, name):
    page = child.page
    for button in ('[data-way="learn"]', f'[data-tutorial="{name}"]', "#coach-next"):
        page.locator(button).press("Enter")
    follow_the_hand(page, use_keys, look=assert_usable)
    page.keyboard.press("Enter")
    page.wait_for_url("**/play/")


def test_a_stray_tap_is_nudged_a_reload_keeps_the_place_and_skip_seats(school, child):
    page = child.page
    accept_offer(school, child, "arithmetic")
    follow_the_hand(page, tap, until="#face-up")
    child.press("#deck")
    expect(page.locator("#reply")).to_have_text("Tap where the hand points.")
    page.reload()
    expect(page.locator("#face-up[data-pointed]")).to_be_visible()
    expect(page.locator(".hand [data-card]")).to_have_count(5)
    child.press("#coach-leave")
    expect(page.locator(".gathering")).to_be_visible()


def test_home_fits_a_chromebook_and_leads_to_practice(school, child):
    page = child.page
    assert_usable(page)
    for game in ("snap", "snap", "arithmetic"):
        open_session(school[0], game)
    expect(page.locator(".offer")).to_have_count(3)
    expect(page.locator('.offer[data-game="arithmetic"] .button-go')).to_be_visible()
    assert_usable(page)
    for button, next_page in (
        ('[data-way="practice"]', "**/practice/"),
        ('[data-practice="within-10"]', "**/offer/"),
    ):
        child.press(button)
        page.wait_for_url(next_page)
        assert_usable(page)
    child.press('[data-offer="skip"]')
    expect(page.locator(".hand [data-card]")).to_have_count(3)
    page.goto(f"{school[0].url}/play/learn/")
    assert_usable(page)


def test_a_number_that_no_wild_can_be_is_wiped(child):
    page = child.page
    child.press('[data-way="learn"]')
    child.press('[data-tutorial="simplified"]')
    follow_the_hand(page, tap, until=".keypad")
    child.type_number(77)
    expect(page.locator(".keypad[data-pointed]")).to_be_visible()
    expect(page.locator(".answer")).to_have_value("")

"""The two table pages that have no socket: a child's wait, and a teacher's try-out."""

import json
import re

from playwright.sync_api import expect

from tests import factories
from tests.browser.child import TouchChild, value_of
from tests.browser.classroom import make_class
from tests.browser.inspection import CHROMEBOOK, faults

OPEN_LOBBY = """
from django.utils import timezone
from classroom.play import seating
from tests.play.tables import assign
assignment = assign(SchoolClass.objects.get(), "snap", grouping="random")
seating.arrive([User.objects.get(given_name="Ana")], assignment.pk, timezone.now())
"""
PAUSE = """
from django.utils import timezone
from classroom.play import controls
controls.{}(1, timezone.now())
"""
START = """
import json
from django.utils import timezone
from classroom.play import seating
ana = User.objects.get(given_name="Ana")
seating.open_tables(Assignment.objects.get(), {1: [[ana.pk]]}, timezone.now())
print(json.dumps(list(ana.attempts.order_by("pk").values_list("first_try", "correct"))))
"""
OPEN_TWO_SESSIONS = """
from tests.play.tables import assign
owls = SchoolClass.objects.get()
own_options = {User.objects.get(given_name="Ana"): {"level": 1}}
assign(owls, level=3, bot_strength="sharp", own_options=own_options)
assign(owls, "snap", round_seconds=10)
print(User.objects.get(role="teacher").email)
"""


def solve(page):
    """The number for the blank, from the question as it is written."""
    question = page.locator("label.question").evaluate(
        "label => Array.from(label.childNodes, (n) => n.matches?.('input') ? '?' : n.textContent)"
    )
    sides = "".join(question).replace("−", "-").split("=")
    return next(
        number
        for number in range(100)
        if len({value_of(side.replace("?", str(number))) for side in sides}) == 1
    )


def test_a_waiting_child_does_sums_through_a_pause_and_lost_wifi(server, new_page):
    (card,) = make_class(server, "Ana Ruiz")
    server.shell(OPEN_LOBBY)
    page = new_page(viewport=CHROMEBOOK, has_touch=True)
    ana = TouchChild(page, card)
    ana.sign_in(server.url)
    page.goto(f"{server.url}/play/1/")
    expect(page.get_by_text("You’re in, Ana!")).to_be_visible()
    assert faults(page) == []

    ana.press(page.get_by_role("link", name="Try some sums"))
    page.wait_for_selector("#table[data-connected] .keypad")
    ana.press(".key-done")
    expect(page.get_by_role("alert")).to_contain_text("Type a number first.")
    wrong = str(solve(page) + 1)
    page.keyboard.type(wrong)
    server.shell(PAUSE.format("pause"))
    expect(page.locator(".keypad")).to_be_hidden()
    server.shell(PAUSE.format("resume"))
    expect(page.locator(".keypad")).to_be_visible()
    expect(page.locator(".answer")).to_have_value(wrong)

    page.context.set_offline(True)
    page.keyboard.press("Enter")
    expect(page.locator("#offline p")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("#prompt")).to_contain_text("Have another go.")
    expect(page.locator("#offline p")).to_be_hidden()
    assert faults(page) == []

    ana.type_number(wrong)
    expect(page.locator(".worked-answer")).to_be_visible()
    assert faults(page) == []
    page.get_by_role("button", name="Another sum").press("Enter")
    expect(page.locator(".keypad")).to_be_visible()
    page.keyboard.type(f"{solve(page)}\n")
    expect(page.locator("#prompt")).to_contain_text("That’s right!")

    assert json.loads(server.shell(START)) == [[True, False], [False, False], [True, True]]
    expect(page.locator(".hand")).to_be_visible()


def test_a_teacher_plays_against_bots_and_the_clock(server, new_page):
    make_class(server, "Ana Ruiz")
    email = server.shell(OPEN_TWO_SESSIONS).strip()
    page = new_page(viewport=CHROMEBOOK)
    page.goto(f"{server.url}/sessions/1/try/")
    page.get_by_label("Email").fill(email)
    page.get_by_label("Password").fill(factories.PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_text("Nothing is recorded.")).to_be_visible()
    page.wait_for_selector("#table[data-connected] #deck:enabled")
    assert faults(page) == []

    page.locator("#deck").click()
    expect(page.locator(".hand .fresh")).to_be_visible()
    page.locator(".hand [data-card]").first.click()
    page.locator('.actions [data-move="discard"]').click()
    # The bot has had its turn, with no move of the teacher's to bring it.
    expect(page.locator("#news [data-event]:not([data-mine])")).to_be_attached()

    page.locator(".trial-bar summary").click()
    page.get_by_role("button", name="Level 1").click()
    expect(page.locator(".trial-bar summary")).to_have_text("Level 1")
    expect(page.locator(".value-key")).to_have_count(0)

    page.goto(f"{server.url}/sessions/2/try/")
    page.get_by_role("button", name="Finish").click()
    page.locator(".finale").get_by_role("link", name="Back to the session").click()
    expect(page).to_have_url(re.compile(r"/sessions/2/$"))

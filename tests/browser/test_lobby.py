"""A teacher arranges and starts a class on a phone, while children come in."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.inspection import MEASURE, PHONE
from tests.factories import PASSWORD

OPEN_LOBBY = """
from classroom.assignments.actions import create_assignment
from tests import factories
school = factories.make_school()
teacher = factories.make_staff(school)
owls = factories.make_class(school, teacher)
names = ["Maximiliana-Guadalupe Wolfeschlegel", *(f"Kid{n:02} Test" for n in range(1, 27))]
children = [factories.make_student(owls, name) for name in names]
session = create_assignment(
    owls, teacher, game="arithmetic", options={"level": 2}, rounds=2, grouping="random",
    own_options={children[25]: {"level": 1}},
)
print(teacher.email, session.pk)
"""
# They have no screens here, so are marked as heard from for as long as the test could take.
COME = """
from datetime import timedelta
from django.utils import timezone
from classroom.play import seating
for child in User.objects.filter(role="student").order_by("pk")[:{count}]:
    seating.arrive([child], Assignment.objects.get().pk, timezone.now())
Arrival.objects.update(seen_at=timezone.now() + timedelta(hours=1))
"""


def faults(page):
    found = [each["id"] for each in Axe().run(page).response["violations"]]
    return found + ["scrolls sideways"] * page.evaluate(MEASURE)["wide"]


def test_a_teacher_arranges_and_starts_a_class_on_a_phone(server, new_page):
    email, session = server.shell(OPEN_LOBBY + COME.format(count=21)).split()
    page = new_page(viewport=PHONE, has_touch=True)
    page.goto(f"{server.url}/sessions/{session}/")
    page.get_by_label("Email").fill(email)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    start = page.get_by_role("button", name="Start", exact=True)
    expect(page.get_by_role("heading", name="21 of 27 in")).to_be_in_viewport()
    expect(start).to_be_in_viewport(ratio=1)

    # Children come in, and the open menu, its focus and a half-chosen pair all survive.
    page.get_by_text("Levels, decks and keeping apart").tap()
    page.get_by_label("Keep this child").select_option(label="Kid01 T.")
    page.get_by_text("Tables: At random").tap()
    by_hand = page.get_by_role("button", name="By hand")
    by_hand.focus()
    server.shell(COME.format(count=26))
    expect(page.locator("#count")).to_have_text("26 of 27 in")
    expect(by_hand).to_be_focused()
    expect(page.locator("#notes")).to_contain_text("so Kid25 T. will play bots")
    page.keyboard.press("Escape")
    expect(by_hand).to_be_hidden()
    assert faults(page) == []

    page.get_by_label("Apart from").select_option(label="Kid02 T.")
    page.get_by_role("button", name="Keep apart").tap()
    expect(page.locator("[data-pair]")).to_contain_text("Kid01 T. & Kid02 T.")
    page.wait_for_url(re.compile(r"/lobby/#private$"))
    page.goto(f"{server.url}/sessions/{session}/")
    expect(page.locator("[data-pair]")).to_be_hidden()

    page.get_by_role("link", name="Kid03 T.").tap()
    expect(page.get_by_role("heading", name="Choose a place for Kid03 T.")).to_be_visible()
    page.wait_for_load_state()
    assert faults(page) == []
    page.get_by_role("button", name="Kid25 T.").tap()
    table = page.locator("[data-table]", has_text="Kid25 T.")
    expect(table.get_by_role("link")).to_have_text(["Kid03 T.", "Kid25 T."])
    page.get_by_role("link", name="1 thing to check").tap()
    expect(page.get_by_text("Kid03 T. has Level 2, but")).to_be_visible()

    start.tap()
    page.wait_for_url(re.compile(rf"/sessions/{session}/$"))
    expect(table).to_contain_text("Kid03 T.")
    expect(page.locator("[data-table]")).to_have_count(8)

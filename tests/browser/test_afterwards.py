"""A teacher replays a round by keyboard, then voids it, moves a child's work and undoes both."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.inspection import CHROMEBOOK, MEASURE, PHONE
from tests.factories import PASSWORD

PLAY_A_ROUND = """
from classroom.play import flow, referee
from tests import factories
from tests.play.tables import Playing, assign
referee.new_seed = lambda: "the same deal"
school = factories.make_school()
teacher = factories.make_staff(school)
owls = factories.make_class(school, teacher)
ana, ben, _ = (factories.make_student(owls, name) for name in ("Ana Ruiz", "Ben Oka", "Cleo Park"))
playing = Playing(assign(owls, level=3), ana, ben)
playing.move(ana, "knock")
playing.play_round()
flow.end_session(playing.assignment.pk, playing.now)
print(teacher.email, playing.assignment.pk, playing.round.move_count)
"""


def faults(page):
    found = [violation["id"] for violation in Axe().run(page).response["violations"]]
    for size in (PHONE, CHROMEBOOK):
        page.set_viewport_size(size)
        if page.evaluate(MEASURE)["wide"]:
            found.append(f"{size}: scrolls sideways")
    return found


def test_a_round_is_replayed_voided_moved_and_put_back(server, new_page):
    email, session, moves = server.shell(PLAY_A_ROUND).split()
    page = new_page(viewport=CHROMEBOOK)
    page.goto(f"http://school.test:{server.port}/sessions/{session}/report/")
    page.get_by_label("Email").fill(email)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    ana, cleo = (page.locator(f"#summary [data-child^={name}]") for name in ("Ana", "Cleo"))
    anas_figure = ana.locator("[data-accuracy]").inner_text()

    page.locator("#tables").get_by_role("link", name="Replay").click()
    page.wait_for_url("**/replay/")
    replay = page.locator("#replay")
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    page.keyboard.press("Shift+ArrowRight")
    expect(page.locator("#move [data-answer=wrong]")).to_be_visible()
    expect(page.locator("#announcer")).to_contain_text("Wrong")
    page.keyboard.press("End")
    expect(replay).to_have_attribute("data-step", moves)
    assert faults(page) == []
    page.locator("#move-1").press("Enter")
    expect(page.locator("#move [data-what]")).to_have_text("Knocked")
    expect(page.locator("#move-1")).to_be_focused()
    for _ in range(4):
        page.keyboard.press("ArrowRight")
    expect(replay).to_have_attribute("data-step", "5")

    page.get_by_role("link", name="Session report").click()
    page.locator("#tables").get_by_role("link", name="Void").click()
    page.wait_for_url("**/void/")
    assert faults(page) == []
    page.get_by_role("button", name="Void the round").click()
    expect(ana).to_contain_text("No answers")
    page.get_by_role("button", name="Undo").click()
    expect(ana).to_contain_text(anas_figure)

    page.get_by_role("link", name="Played under the wrong name?").click()
    page.get_by_label("Whose name is it under?").select_option(label="Ana Ruiz")
    page.get_by_label("Who really played?").select_option(label="Cleo Park")
    assert faults(page) == []
    page.get_by_role("button", name="Move the work").click()
    expect(cleo).to_contain_text(anas_figure)
    expect(ana).to_contain_text("Absent")
    assert faults(page) == []
    page.get_by_role("button", name="Undo").click()
    expect(cleo).to_contain_text("Absent")

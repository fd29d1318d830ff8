"""Homework, from the teacher's form to the report."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser import staff
from tests.browser.child import Child, play_to_the_end, play_until
from tests.browser.inspection import PHONE, faults
from tests.browser.test_first_lesson import open_report, reported


def faults_on_a_phone(page):
    violations = [each["id"] for each in Axe().run(page).response["violations"]]
    return violations + ["wide"] * page.evaluate("document.body.scrollWidth > innerWidth")


def test_homework_is_set_left_resumed_and_reported(server, new_page):
    teacher = new_page(viewport=PHONE)
    staff.set_up(teacher, server)
    class_url, (card, _) = staff.make_class(teacher, "Ana Ruiz", "Ben Okafor")

    preset = "Snap It Up, ages 9 to 11"
    staff.fill_in_session(teacher, class_url, preset, rounds=1, choose={"Bot strength": "gentle"})
    expect(teacher.get_by_label("Tens", exact=True)).to_be_checked()
    teacher.get_by_label("On your own").check()
    expect(teacher.get_by_label("Players at a table")).to_be_hidden()
    teacher.locator('[data-fold="children"] summary').click()
    teacher.get_by_label("Deck for Ana Ruiz").select_option("Within 10")
    due = teacher.get_by_role("group", name="Due")
    next_week = due.get_by_label("Date").input_value()
    due.get_by_label("Date").fill("2001-01-01")
    teacher.get_by_role("button", name="Open the session").click()
    expect(due).to_contain_text("That time has passed")
    assert faults_on_a_phone(teacher) == []
    due.get_by_label("Date").fill(next_week)
    teacher.get_by_role("button", name="Open the session").click()
    expect(teacher.locator('[data-state="open"]')).to_contain_text("1 with another deck")
    assert faults_on_a_phone(teacher) == []

    at_school = Child(new_page(), card, slips=True)
    at_school.sign_in(server.url)
    expect(at_school.page.locator(".offer-due")).to_contain_text("Finish by")
    assert faults(at_school.page) == []
    at_school.sit_down("snap")
    play_until([at_school], lambda: at_school.answers, "a first equation")
    left_with = at_school.look()
    assert max(map(int, left_with["wilds"].split())) == 10
    at_school.page.close()

    at_home = Child(new_page(), card)
    at_home.sign_in(server.url)
    expect(at_home.page.locator(".offer .button-go")).to_have_text("Keep playing")
    at_home.sit_down("snap")
    for kept in ("hand", "target"):
        assert at_home.look()[kept] == left_with[kept]
    play_to_the_end(at_home)
    at_home.page.get_by_role("link", name="Home").click()
    at_home.page.get_by_role("link", name="See the result").click()
    expect(at_home.page.locator(".finale")).to_be_visible()

    open_report(teacher)
    work = teacher.locator('#work [data-child="Ana Ruiz"]')
    assert reported(work.locator("[data-attempt]")) == at_school.answers + at_home.answers
    assert [answer.right for answer in at_school.answers + at_home.answers] == [False] + [True] * 3
    expect(teacher.locator("main")).to_contain_text("On your own")
    assert "Traceback" not in server.output

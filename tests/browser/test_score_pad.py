"""Children play with real cards, and their teacher reads the report."""

from playwright.sync_api import expect

from tests.browser.child import Child
from tests.browser.classroom import make_class
from tests.browser.inspection import CHROMEBOOK, faults
from tests.factories import PASSWORD

OPEN_SESSIONS = """
from classroom.assignments.actions import create_assignment
owls, teacher = SchoolClass.objects.get(), User.objects.get(role="teacher")
for game, options in [("arithmetic", {"level": 2}), ("snap", {})]:
    print(create_assignment(owls, teacher, game=game, options=options, rounds=2, way="cards").pk)
print(teacher.email)
"""


def tap(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def enter_cards(page, *cards):
    for card in cards:
        for part in card.split("-"):
            page.locator(f'.parts [data-choice="{part}"]').click()


def answer(page, asked, said):
    expect(page.locator("[data-sum]")).to_have_text(asked)
    page.wait_for_load_state()
    for digit in str(said):
        tap(page, digit)
    tap(page, "Done")


def pick(page, *choices):
    for choice in choices:
        page.locator(f'.spread:visible [data-choice="{choice}"]').click()


def inspect(page, selector):
    page.wait_for_selector(selector)
    page.wait_for_load_state()
    assert faults(page) == []


def play_arithmetic(page):
    enter_cards(page, "5-star-red", "4-star-red", "5-star-red")
    expect(page.locator("#hand-fault")).to_contain_text("here twice", use_inner_text=True)
    inspect(page, ".place.twice")
    enter_cards(page, "3", "2-circle-blue")
    page.reload()
    enter_cards(page, "1-square-yellow")
    tap(page, "Next")
    inspect(page, ".hand")
    for number in (5, 4, 3):
        tap(page, f"{number}, red star")
    page.locator("button[data-call=tic]").click()

    inspect(page, ".keypad")
    tap(page, "Done")
    expect(page.locator("#reply")).to_have_text("Type a number first.")
    answer(page, "5 + 4 + 3", 13)
    answer(page, "13 + 13", 26)
    expect(page.locator("[data-sum]")).to_have_text("2 + 1")
    page.go_back()
    answer(page, "2 + 1", 3)
    answer(page, "26 − 3", 23)
    answer(page, "5 + 4 + 3", 12)
    inspect(page, ".explained")
    tap(page, "Got it")
    expect(page.locator(".result")).to_contain_text("You fixed it")


def play_snap(page):
    pick(page, 12, 8, "wild", 5)
    tap(page, "Done")
    expect(page.locator("#reply")).to_have_text("Choose plus or minus.")
    page.locator('[data-sign="+"]:enabled').click()
    inspect(page, ".slot b")
    tap(page, "Done")
    expect(page.locator("#prompt")).to_contain_text("8 + 5 isn’t 12")
    inspect(page, ".made")
    tap(page, "Try again", "link")
    page.locator(".slot:enabled").nth(1).click()
    pick(page, 4)
    page.locator('[data-sign="+"]:enabled').click()
    tap(page, "Done")
    expect(page.locator("#prompt")).to_contain_text("Yes! 8 + 4 = 12")


def type_up(page, *fields):
    """By keyboard alone, from the field that has the focus."""
    expect(page.locator("[name=number_1]")).to_be_focused()
    for keys in fields:
        page.keyboard.type(keys)
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")


def reported(page):
    """Each answer under a score pad heading, as (sum, said, mark, try)."""
    expect(page.locator("[data-pad-round] h3").first).to_have_text("Score pad, round 1")
    return page.locator("[data-pad-round] [data-attempt]").evaluate_all(
        "rows => rows.map(({dataset: d}) => [d.sum, d.said, d.attempt, d.try].join(' | '))"
    )


def test_work_with_real_cards_reaches_the_report(server, new_page):
    card, _ = make_class(server, "Ana Ruiz", "Ben Okafor")
    arithmetic, snap, email = server.shell(OPEN_SESSIONS).split()
    page = new_page(viewport=CHROMEBOOK)
    Child(page, card).sign_in(server.url)
    for game, play in [("arithmetic", play_arithmetic), ("snap", play_snap)]:
        page.locator(f'.offer[data-game="{game}"] .button').first.click()
        page.wait_for_url("**/pad/**")
        play(page)
        tap(page, "Home", "link")

    teacher = new_page()
    teacher.goto(f"{server.url}/sessions/{arithmetic}/pad/")
    teacher.get_by_label("Email").fill(email)
    teacher.get_by_label("Password").fill(PASSWORD)
    teacher.get_by_label("Password").press("Enter")
    tap(teacher, "Ben Okafor", "link")
    type_up(
        teacher,
        *("5", "st", "r", " "),
        *("5", "ci", "b", " "),
        *("1", "sq", "y", ""),
        *("2", "t", "o", ""),
        *("3", "cr", "v", ""),
        *("", "10", "", "", "4", "", ""),
    )
    expect(teacher.locator(".paper-round")).to_contain_text("Left blank")

    tap(teacher, "Session report", "link")
    teacher.wait_for_url("**/report/")
    assert reported(teacher) == [
        "5 + 4 + 3 | 13 | wrong | first",
        "double 13 | 26 | right | first",
        "2 + 1 | 3 | right | first",
        "26 - 3 | 23 | right | first",
        "5 + 4 + 3 | 12 | right | correction",
        "5 + 5 | 10 | right | first",
        "10 - 6 | 4 | right | first",
    ]
    expect(teacher.locator("[data-typed-up]")).to_have_count(1)
    expect(teacher.locator("main")).to_contain_text("3 of 4")
    teacher.goto(f"{server.url}/sessions/{snap}/report/")
    assert reported(teacher) == ["8 + [5] | 12 | wrong | first", "8 + 4 | 12 | right | correction"]

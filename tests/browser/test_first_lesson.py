"""From a first start to the teacher's reports, with nothing but a browser."""

import re

from playwright.sync_api import expect

from tests.browser import staff
from tests.browser.child import Answer, Child, play_to_the_end

FULL_NAMES = {"Ana R.": "Ana Ruiz", "Ben O.": "Ben Okafor"}


def reported(rows):
    """Rows of the report, as the children's own tally writes them."""
    return [
        Answer(
            re.sub(r"double (\S+)", r"\1 + \1", re.sub(r"[][]", "", row.get_attribute("data-sum"))),
            int(row.get_attribute("data-said")),
            row.get_attribute("data-attempt") == "right",
        )
        for row in rows.all()
    ]


def mistakes(answers):
    return [answer for answer in answers if not answer.right]


def open_report(teacher):
    teacher.get_by_role("link", name="Session report").click()
    teacher.get_by_role("link", name="Unfold all").click()
    teacher.wait_for_url("**?show=all*")


def part(teacher, section, child):
    return teacher.locator(f'{section} [data-child="{FULL_NAMES[child.card.name]}"]')


def standing_row(teacher, child):
    return teacher.locator(f'#tables [data-player="{FULL_NAMES[child.card.name]}"]')


def number_in(locator):
    return int(locator.inner_text().replace("−", "-"))


def test_first_lesson(server, new_page):
    teacher = new_page()
    staff.set_up(teacher, server)
    class_url, cards = staff.make_class(teacher, "Ana Ruiz", "Okafor, Ben", "Cleo Absent")
    assert [card.name for card in cards] == ["Ana R.", "Ben O.", "Cleo A."]

    # Plain HTTP from another host name, as on a school's network.
    school_network = f"http://school.test:{server.port}"
    ana, ben = Child(new_page(), cards[0], slips=True), Child(new_page(), cards[1])
    for child in (ana, ben):
        child.sign_in(school_network)
        assert child.page.evaluate("isSecureContext") is False
        expect(child.page.get_by_text("Your teacher’s game will appear here")).to_be_visible()

    # ArithmeTic, where Ana gets the first step of each round wrong.
    preset = "ArithmeTic, ages 9 to 10"
    staff.open_session(teacher, class_url, preset, rounds=2, on=["Neighbour check"])
    ana.sit_down("arithmetic")
    expect(teacher.locator('[data-table="1"]')).to_contain_text("Waiting for players")
    ben.sit_down("arithmetic")
    expect(teacher.locator('[data-table="1"]')).to_contain_text("Round 1 of 2")
    play_to_the_end(ana, ben)

    open_report(teacher)
    assert [len(mistakes(child.answers)) for child in (ana, ben)] == [2, 0]
    for child in (ana, ben):
        work = part(teacher, "#work", child)
        assert reported(work.locator('[data-try="first"]')) == child.answers
        corrections = reported(work.locator('[data-try="correction"]'))
        assert corrections == [Answer(m.sum, m.said - 1, True) for m in mistakes(child.answers)]
        wrong = reported(part(teacher, "#summary", child).locator("[data-wrong-answer]"))
        assert sorted(map(repr, wrong)) == sorted(map(repr, mistakes(child.answers)))

        scores = [child.scores[f"Round {number} of 2"] for number in (1, 2)]
        row = standing_row(teacher, child)
        assert [number_in(cell) for cell in row.locator("[data-score]").all()] == scores
        assert number_in(row.locator("[data-total]")) == sum(scores)
        assert number_in(child.page.locator(".finale [data-total]")) == sum(scores)
    expect(part(teacher, "#neighbour-checks", ben).locator("[data-caught]")).to_have_text("2 of 2")
    expect(teacher.locator('#summary [data-child="Cleo Absent"]')).to_contain_text("Not here yet")
    first_tries = {child: list(child.answers) for child in (ana, ben)}

    # Snap It Up, the race checked at "Up", where Ben's first equation of each round is wrong.
    preset, gentle = "Snap It Up, ages 7 to 8", ["Check each equation", "Play on after"]
    staff.open_session(teacher, class_url, preset, rounds=2, on=["Race"], off=gentle)
    ana.slips, ben.slips = False, True
    for child in (ana, ben):
        child.start_tally()
        child.page.get_by_role("link", name="Home").click()
        child.sit_down("snap")
    play_to_the_end(ben, ana)

    open_report(teacher)
    assert [len(mistakes(child.answers)) for child in (ana, ben)] == [0, 2]
    wins = 0
    for child in (ana, ben):
        work = part(teacher, "#work", child)
        assert reported(work.locator("[data-attempt]")) == child.answers
        first_tries[child] += reported(work.locator('[data-try="first"]'))
        row = standing_row(teacher, child)
        took = work.locator('[data-attempt="right"]:not([data-too-late])').count()
        assert number_in(row.locator("[data-total]")) == took
        wins += number_in(row.locator("[data-wins]"))
    assert wins == 2

    # The class report adds both sessions up, and so does the administrator's.
    teacher.goto(class_url)
    teacher.get_by_role("link", name="Report", exact=True).click()
    for child, answers in first_tries.items():
        row = part(teacher, "#accuracy", child)
        expect(row.locator("[data-accuracy]")).to_have_text(f"{len(answers) - 2} of {len(answers)}")
        wrong = reported(row.locator("[data-wrong-answer]"))
        assert sorted(map(repr, wrong)) == sorted(map(repr, mistakes(answers)))
    teacher.get_by_role("link", name="Progress").click()
    asked = sum(map(len, first_tries.values()))
    owls = teacher.locator('[data-class="Owls"]')
    expect(owls.locator("[data-accuracy]")).to_have_text(f"{asked - 4} of {asked}")
    assert "Traceback" not in server.output

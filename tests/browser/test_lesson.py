"""A class of 27 through a messy lesson: three in Chromium, and the rest on sockets."""

import json
import re
from contextlib import ExitStack

from playwright.sync_api import expect

from tests.browser import classroom, inspection, staff
from tests.browser.child import Child, value_of
from tests.browser.socket_child import SocketChild
from tests.factories import PASSWORD
from tests.servers import wait_until

NAMES = [
    f"{given} Test"
    for given in (  # noqa: SIM905
        "Ana Ben Cleo Dev Eli Fay Gus Hana Ivo Jo Kai Lia Max Nia Omar Pia Quin Rae Sam Tia Uma "
        "Vic Wes Xia Yan Zoe Zak"
    ).split()
]
READ_EXTRA_SUM = """() => {
  const question = document.querySelector(".question").cloneNode(true);
  question.querySelector("input").replaceWith("?");
  return question.textContent.replaceAll("−", "-");
}"""
COUNTS = """
import json
print(json.dumps({
    "moves": LoggedMove.objects.count(),
    "unfinished": Table.objects.filter(finished_at=None).count(),
    "in_play": Round.objects.filter(ended_at=None).count(),
}))
"""


class Lesson:
    """No child goes past `last_round`, so each mishap comes at a known point."""

    def __init__(self, server, new_page):
        self.server, self.last_round = server, 1
        cards = classroom.make_class(server, *NAMES)
        self.ana = Child(new_page(), cards[0], slips=True)
        self.ben = Child(new_page(), cards[1])
        self.late = Child(new_page(), cards[2], slips=True)
        self.on_sockets = [
            SocketChild(server, card, slip_every=2 + place % 4)
            for place, card in enumerate(cards[3:])
        ]
        self.in_browsers, self.held_back = [self.ana, self.ben], set(self.on_sockets)
        self.extra_sums = []
        self.teacher = new_page(viewport=inspection.PHONE, has_touch=True)

    def stored(self):
        return json.loads(self.server.shell(COUNTS))

    def may_move(self, child, kind):
        wants_too_many = kind == "ready" and not child.sees_round_before(self.last_round)
        return child not in self.held_back and not wants_too_many

    def play_until(self, done, what):
        def lap():
            for child in self.in_browsers:
                screen = child.look()
                if "ready" not in screen["moves"] or round_of(screen) < self.last_round:
                    child.step()
            return done()

        wait_until(lap, what)

    def all_have_read_round(self, number, *, but=()):
        screens = [child.look() for child in self.in_browsers]
        return all(
            "ready" in each["moves"] and round_of(each) == number for each in screens
        ) and all(child.has_result(number) for child in self.on_sockets if child not in but)

    def tap(self, name):
        self.teacher.get_by_role("button", name=name, exact=True).tap()

    def tile(self, child):
        return self.teacher.locator(f'[data-child="{child.card.name}"]')

    def table_mates(self, child):
        table = self.teacher.locator("[data-table]").filter(has=self.tile(child))
        return {tile.get_attribute("data-child") for tile in table.locator("[data-child]").all()}

    def answer_an_extra_sum(self, child):
        """Wrongly, so that it shows in both of the report's figures."""
        child.press("[data-sums]")
        child.page.wait_for_selector("#table[data-connected] .question input")
        left, right = child.page.evaluate(READ_EXTRA_SUM).split("=")
        answer = next(
            number
            for number in range(50)
            if value_of(left.replace("?", str(number))) == value_of(right.replace("?", str(number)))
        )
        child.type_number(answer + 1)
        expect(child.page.locator(".not-yet")).to_contain_text(f"Not {answer + 1}.")
        self.extra_sums.append(child)


def round_of(screen):
    return int(re.search(r"\d+", screen["round"])[0])


def sign_in_teacher(page, server):
    email = server.shell("print(User.objects.get(role='teacher').email)")
    page.goto(f"{server.url}/login/")
    page.get_by_label("Email").fill(email)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.wait_for_url("**/classes/**")


def come_in(child):
    child.press(child.page.locator(".offer .button-go").first)
    child.press('[data-offer="skip"]')
    child.page.wait_for_url("**/wait/")


def test_a_messy_lesson(server, new_page):
    lesson = Lesson(server, new_page)
    teacher, ana, ben, late = lesson.teacher, lesson.ana, lesson.ben, lesson.late

    # The teacher assigns, 26 children come to the lobby, and one press starts them all.
    sign_in_teacher(teacher, server)
    staff.open_session(
        teacher,
        f"{server.url}/classes/1/",
        "ArithmeTic, ages 6 to 8",
        rounds=5,
        seats=4,
        choose={"Who sits with whom": "random"},
    )
    for child in (ana, ben, late):
        child.sign_in(server.url)
    for child in lesson.on_sockets:
        child.sign_in()
    come_in(ana), come_in(ben)
    for child in lesson.on_sockets:
        child.post("/play/1/arrive/")

    def everyone_is_in():
        for child in lesson.on_sockets:
            child.get("/play/1/wait/poll/")
        return teacher.get_by_text("26 of 27 in").is_visible()

    wait_until(everyone_is_in, "the lobby to fill")
    lesson.tap("Start")
    expect(teacher.locator("#tables [data-table]")).to_have_count(7)

    with ExitStack() as tables:
        for child in lesson.on_sockets:
            child.open_table("/play/1/", lesson.may_move)
            tables.callback(child.close_table)
        for child in (ana, ben):
            child.page.wait_for_selector("#table[data-connected] .hand")

        # At two tables with no browser, one child signs out and one never moves.
        by_browsers = lesson.table_mates(ana) | lesson.table_mates(ben)
        elsewhere = [child for child in lesson.on_sockets if child.card.name not in by_browsers]
        leaver = elsewhere[0]
        still = next(one for one in elsewhere if one.card.name not in lesson.table_mates(leaver))
        at_stills_table = [c for c in elsewhere if c.card.name in lesson.table_mates(still)]
        leaver.close_table()
        leaver.post("/logout/")
        expect(lesson.tile(leaver)).to_contain_text("Away")
        lesson.held_back = {still}

        # A pause, with a digit half typed. Then a reload.
        ana.MOVES = {kind: how for kind, how in Child.MOVES.items() if kind != "answer"}
        lesson.play_until(lambda: "answer" in ana.look()["moves"], "Ana's first sum")
        del ana.MOVES
        ana.press('[data-key="1"]')
        lesson.tap("Pause")
        expect(ana.page.locator(".pause-notice")).to_contain_text("Paused")
        expect(ana.page.locator(".keypad")).to_be_hidden()
        assert inspection.faults(ana.page) == []
        wait_until(lambda: still.sees("pause", "Paused"), "the pause to reach a socket")
        paused = lesson.stored()
        ana.page.keyboard.press("Enter")
        ben.page.reload()
        expect(ben.page.locator(".pause-notice")).to_contain_text("Paused")

        # The late child comes meanwhile, and waits for a next round.
        come_in(late)
        expect(lesson.tile(late)).to_contain_text("Joins next round")
        assert lesson.stored() == paused
        lesson.tap("Resume")
        expect(ana.page.locator("input.answer")).to_be_visible()
        expect(ana.page.locator("input.answer")).to_have_value("1")
        asked = ana.look()["sum"]
        ana.page.reload()
        ana.page.wait_for_selector("#table[data-connected] input.answer")
        assert ana.look()["sum"] == asked
        lesson.answer_an_extra_sum(late)

        # The teacher does nothing about the child who never moves, and their table still goes on.
        absent = {leaver, still}
        lesson.play_until(lambda: lesson.all_have_read_round(1, but=absent), "round 1 to end")
        assert all(child.scores for child in at_stills_table if child is not still)
        expect(lesson.tile(still)).to_contain_text("Away")

        lesson.last_round = 2
        lesson.play_until(lambda: late.page.locator(".hand").count(), "the late child's cards")
        lesson.in_browsers.append(late)
        lesson.play_until(lambda: lesson.all_have_read_round(2, but=absent), "round 2 to end")

        # The bell goes in the third round of five, with answers on their way.
        lesson.last_round = 3
        lesson.play_until(lambda: round_of(ana.look()) == 3, "round 3")
        teacher.get_by_text("End the session").tap()
        wait_until(lambda: any(len(c.scores) == 3 for c in lesson.on_sockets), "a third lay-down")
        lesson.tap("End it now")
        teacher.wait_for_url("**/report/")
        lesson.last_round = 5
        lesson.play_until(
            lambda: (
                all(child.look()["finale"] for child in lesson.in_browsers)
                and all(child.has_finished for child in lesson.on_sockets if child is not leaver)
            ),
            "every child's last screen",
        )
    assert lesson.stored() | {"moves": 0} == {"moves": 0, "unfinished": 0, "in_play": 0}

    teacher.reload()
    assert (leaver.answers, still.answers) == ([], [])
    for child in (*lesson.in_browsers, *lesson.on_sockets):
        name = child.card.name.replace("T.", "Test")
        row = teacher.locator(f'#summary [data-child="{name}"]')
        right = sum(answer.right for answer in child.answers)
        asked = len(child.answers) + lesson.extra_sums.count(child)
        assert (name, figures_in(row)) == (name, (right, asked))
        if child not in absent:
            shown = teacher.locator(f'#tables [data-player="{name}"] [data-score]').all()
            scores = [int(cell.get_attribute("data-score")) for cell in shown]
            finished = 1 if child is late else 2
            assert (name, scores[:finished]) == (name, list(child.scores.values())[:finished])
    assert sum(len(child.answers) for child in lesson.on_sockets) >= 22 * 2
    assert "Traceback" not in server.output


def figures_in(row):
    return tuple(int(row.get_attribute(f"data-{name}")) for name in ("right", "first-tries"))

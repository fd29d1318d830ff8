"""A child at a browser, who knows only what is on the screen and does their own arithmetic."""

import itertools
import re
from dataclasses import dataclass

from playwright.sync_api import expect

from tests.servers import wait_until

SHAPES = ["circle", "crescent", "triangle", "square", "star"]
COLOURS = ["violet", "blue", "yellow", "orange", "red"]

READ_SCREEN = """() => {
  const all = (selector) => Array.from(document.querySelectorAll(selector));
  const one = (selector) => all(selector)[0];
  const cards = (selector) => all(`${selector} [data-card]`).map((card) => card.dataset.card);
  return {
    busy: !one("#table[data-connected]:not([data-sending]):not(.paused)"),
    finale: Boolean(one(".finale")),
    moves: all("#table [data-move]:not(:disabled), .explained [data-page-to]")
      .filter((element) => element.getClientRects().length)
      .map((element) => element.dataset.move ?? "read"),
    round: one("[data-round]")?.textContent,
    hand: all(".hand [data-card]").map(({ dataset }) => [dataset.card, dataset.value]),
    tics: Boolean(one("button[data-call=tic]")),
    call: one(".laid")?.dataset.call,
    group: cards(".sheet-main .laid-group"),
    against: cards(".sheet-main .laid-against"),
    level3: Boolean(one(".value-key")),
    question: one("form[data-question]")?.dataset.question,
    sum: one("[data-sum]")?.textContent,
    claim: one(".claim")?.textContent,
    target: one("#target")?.dataset.value,
    wilds: one(".wild-picker")?.dataset.allowed,
  };
}"""


@dataclass(frozen=True)
class Answer:
    sum: str  # as the reports write it, without a wild's brackets
    said: int
    right: bool


def value_of(written):
    return sum(int(term) for term in re.findall(r"[+-]?\d+", re.sub(r"\s", "", written)))


def parts_of(card):
    number, shape, colour = card.split("-")
    return [int(number), SHAPES.index(shape) + 1, COLOURS.index(colour) + 1]


def in_common(cards):
    return sum(len(set(values)) == 1 for values in zip(*map(parts_of, cards), strict=True))


def equations(hand, wilds):
    """Every (cards, signed numbers) that the hand can spell."""
    for size in (2, 3):
        for cards in itertools.permutations(hand, size):
            numbers = [wilds if value == "wild" else [int(value)] for _, value in cards]
            for signs in itertools.product("+-", repeat=size - 1):
                for values in itertools.product(*numbers):
                    yield cards, list(zip(("+", *signs), values, strict=True))


def spell(terms):
    return " ".join(f"{sign} {value}" for sign, value in terms).removeprefix("+ ")


def find_equation(screen, *, right=True):
    """The cards and terms of one that makes the target, or that doesn't. Wilds come first."""
    hand = sorted(screen["hand"], key=lambda card: card[1] != "wild")
    for cards, terms in equations(hand, [int(value) for value in screen["wilds"].split()]):
        if (value_of(spell(terms)) == int(screen["target"])) == right:
            return cards, terms
    return None


class Child:
    """If `slips`, they get the first sum of every round wrong on purpose."""

    def __init__(self, page, card, *, slips=False):
        self.page, self.card, self.slips = page, card, slips
        self.start_tally()

    def start_tally(self):
        self.answers = []  # every one, corrections apart
        self.scores = {}  # by round
        self.turns = 0
        self._slipped_in = set()

    def find(self, locator):
        return self.page.locator(locator) if isinstance(locator, str) else locator

    def press(self, locator):
        self.find(locator).click()

    def type_number(self, number):
        self.page.wait_for_load_state()  # a new page shows its keypad before its script has come
        for key in str(number):
            self.press(f'form:not([hidden]) [data-key="{key}"]')
        self.press("form:not([hidden]) .key-done")

    def sign_in(self, site):
        page = self.page
        page.goto(f"{site}/join/")
        page.get_by_label("Type your class code").fill(self.card.code.lower())
        self.press(page.get_by_role("button", name="Go"))
        self._tap_name_and_pictures(self.card)

    def add_friend(self, card):
        self.press(self.page.locator('a[href$="/friends/add/"]').first)
        self._tap_name_and_pictures(card)

    def _tap_name_and_pictures(self, card):
        self.press(self.page.get_by_role("link", name=card.name, exact=True))
        self.page.wait_for_selector(".picture-pad")
        self.page.wait_for_load_state()
        for picture in card.pictures:
            self.press(self.page.get_by_role("button", name=picture, exact=True))
        self.page.wait_for_url("**/play/")

    def sit_down(self, game):
        self.press(self.page.locator(f'.offer[data-game="{game}"] .button-go').first)
        skip = self.page.locator('[data-offer="skip"]')
        expect(skip.or_(self.page.locator("#table"))).to_be_attached()
        if skip.count():
            self.press(skip)
        expect(self.page.locator("#table[data-connected]")).to_be_attached()

    def look(self):
        return self.page.evaluate(READ_SCREEN)

    def step(self):
        """Make one move if there is one to make. True if there was."""
        screen = self.look()
        doable = [move for move in self.MOVES if move in screen["moves"]]
        if doable and not screen["busy"]:
            self.MOVES[doable[0]](self, screen)
            expect(self.page.locator("#table[data-sending]")).to_have_count(0)
            return True
        return False

    def _slip_now(self, screen):
        return self.slips and screen["round"] not in self._slipped_in

    def _take(self, screen):
        # One real turn each, then a knock to keep the round short.
        self.turns += 1
        knock = "knock" in screen["moves"] and self.turns % 2 == 0
        self.press('[data-move="knock"]' if knock else "#deck")

    def _discard(self, screen):
        self.press(f"#card-{screen['hand'][0][0]}")
        self.press('.actions [data-move="discard"]')

    def _lay_down(self, screen):
        hand = [card for card, _ in screen["hand"]]
        groups = (g for size in (5, 4, 3, 2) for g in itertools.combinations(hand, size))
        group = next((group for group in groups if in_common(group)), ())
        for card in group:
            self.press(f"#card-{card}")
        call = "tic" if group and screen["tics"] and in_common(group) > 1 else "single"
        self.press(f'button[data-call="{call if group else "nothing"}"]')

    def _score_of(self, screen):
        def worth(cards):
            return sum(sum(parts_of(c)) if screen["level3"] else parts_of(c)[0] for c in cards)

        times = 2 if screen["call"] == "tic" else 1
        return times * worth(screen["group"]) - worth(screen["against"])

    def _asked(self, screen):
        if screen["question"].startswith("card:"):
            return " + ".join(map(str, parts_of(screen["question"].removeprefix("card:"))))
        return " ".join(screen["sum"].replace("−", "-").split())

    def _answer(self, screen):
        self.scores[screen["round"]] = self._score_of(screen)
        asked, slip = self._asked(screen), self._slip_now(screen)
        self._slipped_in.add(screen["round"])
        self.answers.append(Answer(asked, value_of(asked) + slip, not slip))
        self.type_number(value_of(asked) + slip)

    def _correct(self, screen):
        self.type_number(value_of(self._asked(screen)))

    def _check(self, screen):
        claimed = int(re.search(r"-?\d+", screen["claim"].replace("−", "-"))[0])
        score = self._score_of(screen)
        if claimed == score:
            self.press('[data-move="agree"]')
        else:
            self.type_number(score)

    def _claim(self, screen):
        target, slip = int(screen["target"]), self._slip_now(screen)
        if found := find_equation(screen, right=not slip):
            self.build(*found)
            self._slipped_in.add(screen["round"])
            self.answers.append(Answer(spell(found[1]), target, not slip))
            self.call(target)
        else:
            self.press(f"#card-{next(card for card, value in screen['hand'] if value != 'wild')}")
            self.press('[data-move="discard_for_target"]')

    def call(self, target):
        self.press('.call-actions [data-move="claim"]')
        if self.page.locator(".which-target").is_visible():
            self.press(self.page.get_by_role("button", name=re.compile(rf" {target}$")))

    def build(self, cards, terms, start=0):
        """Lay out an equation without calling it."""
        for place, ((card, printed), (sign, value)) in enumerate(zip(cards, terms, strict=True)):
            if place < start:
                continue
            self.press(f"#card-{card}")
            if printed == "wild":
                self.type_number(value)
            if place:
                self.press(self.page.locator(f'[data-sign="{sign}"]').nth(place - 1))

    def _go_on(self, screen):
        self.press('[data-move="ready"]')

    MOVES = {
        "take": _take,
        "discard": _discard,
        "lay_down": _lay_down,
        "answer": _answer,
        "check": _check,
        "correct": _correct,
        "swap": lambda self, screen: self.press('[data-move="swap"]'),
        "claim": _claim,
        "read": lambda self, screen: self.press(".explained:not([hidden]) [data-page-to]"),
        "ready": _go_on,
    }


class TouchChild(Child):
    """Has no mouse or keyboard. Give their page `has_touch`."""

    def press(self, locator):
        self.find(locator).tap()


class KeyboardChild(Child):
    """Has only Tab, Enter and the keys that type."""

    def press(self, locator):
        wanted = self.find(locator)
        wanted.wait_for()
        for _ in range(60):
            if wanted.evaluate("element => element === document.activeElement"):
                return self.page.keyboard.press("Enter")
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {locator}")

    def type_number(self, number):
        self.page.keyboard.type(str(number))
        self.page.keyboard.press("Enter")


def play_until(children, done, what):
    """The children take it in turns to make whatever move they can."""

    def lap():
        for child in children:
            if done():
                return True
            child.step()
            # Let the move reach the other screens, as it would before a real child's next tap.
            child.page.wait_for_timeout(30)
        return done()

    wait_until(lap, what)


def play_to_the_end(*children):
    play_until(children, lambda: all(child.look()["finale"] for child in children), "the end")

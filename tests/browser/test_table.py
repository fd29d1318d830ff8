"""The table, as children meet it: by touch, by keyboard, together, and on bad wifi."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser import classroom, inspection
from tests.browser.child import (
    Child,
    KeyboardChild,
    TouchChild,
    find_equation,
    play_to_the_end,
    play_until,
    spell,
)
from tests.browser.inspection import Inspector
from tests.browser.wifi import Wifi
from tests.servers import wait_until

END_SESSIONS = """
from classroom.play import flow
from django.utils import timezone
flow.end_session(Assignment.objects.latest("pk").pk, timezone.now())
"""
GENTLE_SNAP = {"simplified": True, "check_at_once": True, "play_on": True}

HOLD_ANSWERS_TO_MOVES = """() => {
  const released = new Promise((release) => (window.releaseAnswers = release));
  const real = fetch;
  window.fetch = async (url, options) => {
    const answer = await real(url, options);
    if (options?.method === "POST") await released;
    return answer;
  };
}"""


def stored(server, query):
    return json.loads(server.shell(f"import json; print(json.dumps(list({query})))"))


def first_tries(server, *fields):
    names = ", ".join(map(repr, fields))
    return stored(
        server, f"Attempt.objects.filter(first_try=True).order_by('pk').values_list({names})"
    )


def can(child, move):
    return lambda: move in child.look()["moves"]


@pytest.fixture
def wifi(server):
    with Wifi(server) as network:
        yield network


@pytest.mark.parametrize(
    ("game", "options"), [("arithmetic", {"level": 2}), ("snap", GENTLE_SNAP)], ids=["tic", "snap"]
)
def test_a_game_by_touch_alone_and_by_keyboard_alone(server, new_page, game, options):
    cards = classroom.make_class(server, "Ana Ruiz", "Ben Okafor")
    classroom.open_session(server, game, **options)
    tablet = new_page(has_touch=True, is_mobile=True, viewport=inspection.TABLET)
    ana = TouchChild(tablet, cards[0], slips=True)
    ben = KeyboardChild(new_page(viewport=inspection.CHROMEBOOK), cards[1], slips=True)
    for child in (ana, ben):
        child.sign_in(server.url)
    classroom.sit_down(game, ana, ben)
    play_to_the_end(ana, ben)

    rows = stored(
        server, "Attempt.objects.order_by('pk').values_list('seat__number', 'said', 'correct')"
    )
    for seat, child in enumerate((ana, ben)):
        given = [[seat, answer.said, answer.right] for answer in child.answers]
        # ArithmeTic's one correction comes last.
        assert [row for row in rows if row[0] == seat][: len(given)] == given
        assert not given[0][2]


@pytest.mark.parametrize("game", ["arithmetic", "snap"])
def test_a_team_on_one_device_plays_a_team_on_two(server, new_page, game):
    cards = classroom.make_class(server, "Ana Ruiz", "Ben Okafor", "Cleo Diaz", "Dev Shah")
    classroom.open_session(server, game, play_as="teams")
    shared, cleo, dev = (Child(new_page(), cards[n]) for n in (0, 2, 3))
    for child in (shared, cleo, dev):
        child.sign_in(server.url)
    shared.add_friend(cards[1])
    classroom.sit_down(game, shared, cleo, dev)
    expect(shared.page.locator("[data-team]")).to_have_text("Ana R. & Ben O.")
    assert cleo.look()["hand"] == dev.look()["hand"] != shared.look()["hand"]

    # Cleo and Dev take it in turns to make their team's moves.
    moves_by = {cleo: 0, dev: 0}

    def play_a_lap():
        if cleo.look() == dev.look():
            mover = min(moves_by, key=moves_by.get)
            moves_by[mover] += mover.step()
            play_until([], lambda: cleo.look() == dev.look(), "teammates to see the same")
        shared.step()
        return all(child.look()["finale"] for child in (shared, cleo, dev))

    wait_until(play_a_lap, "the end")
    assert min(moves_by.values()) > 0
    assert {tuple(row) for row in stored(server, "Attempt.objects.values_list('in_team')")} == {
        (True,)
    }


def test_partners_take_alternate_rounds_on_one_device(server, new_page):
    cards = classroom.make_class(server, "Ana Ruiz", "Ben Okafor")
    classroom.open_session(server, "arithmetic", rounds=2, play_as="partners")
    pair = Child(new_page(), cards[0])
    pair.sign_in(server.url)
    pair.add_friend(cards[1])
    classroom.sit_down("arithmetic", pair)

    expect(pair.page.locator("[data-whose-round]")).to_have_text("Ana R.’s round")
    play_until([pair], lambda: pair.look()["round"] == "Round 2 of 2", "the second round")
    anas = len(pair.answers)
    expect(pair.page.locator("[data-whose-round]")).to_have_text("Ben O.’s round")
    play_to_the_end(pair)
    owners = [["Ana", False]] * anas + [["Ben", False]] * (len(pair.answers) - anas)
    assert first_tries(server, "student__given_name", "in_team") == owners


def test_a_half_typed_answer_outlasts_another_players_moves(server, new_page):
    ana, ben = children = classroom.seat_children(server, new_page, "arithmetic", level=3)
    play_until(children, can(ana, "lay_down"), "the lay-down")
    picked = ana.page.locator(".hand button").first
    picked.click()
    play_until([ben], lambda: not ben.look()["moves"], "Ben to lay down")
    expect(picked).to_have_attribute("aria-pressed", "true")
    expect(picked).to_be_focused()
    picked.click()

    play_until([ana], can(ana, "answer"), "the working")
    ana.page.keyboard.type("-1")
    play_until([ben], lambda: len(ben.answers) == 5, "Ben's answers")
    ana.page.keyboard.type("2")
    expect(ana.page.locator(".answer")).to_have_value("−12")


def test_a_slow_tap_outlasts_another_players_snap(server, new_page):
    ana, ben = classroom.seat_children(server, new_page, "snap")
    classroom.redeal_snap(server, ana, ben)
    screen = ana.look()
    cards, terms = find_equation(screen)
    ana.build(cards, terms)

    ana.page.locator('.call-actions [data-move="claim"]').hover()
    ana.page.mouse.down()
    ben.step()
    expect(ana.page.locator(".bubble")).to_have_text("Snap!")
    ana.page.mouse.up()

    expect(ana.page.locator('[data-outcome="too_late"]')).to_be_visible()
    hers = "Equation.objects.filter(seat__number=0)"
    hers += ".values_list('sum', 'target', 'correct', 'too_late')"
    assert stored(server, hers) == [[spell(terms), int(screen["target"]), True, True]]
    assert ana.look()["hand"] == screen["hand"]


def test_a_child_whose_target_went_mid_equation_is_asked_which_they_made(server, new_page):
    ana, ben = classroom.seat_children(server, new_page, "snap")
    classroom.redeal_snap(server, ana, ben)
    screen = ana.look()
    cards, terms = find_equation(screen)
    ana.press(f"#card-{cards[0][0]}")
    ben.step()
    expect(ana.page.locator("#target")).not_to_have_attribute("data-value", screen["target"])
    expect(ana.page.locator(f"#card-{cards[0][0]}")).to_be_focused()
    ana.build(cards, terms, start=1)
    ana.press('.call-actions [data-move="claim"]')

    offered = ana.page.locator(".which-target [data-for]")
    expect(offered).to_have_text([screen["target"], ana.look()["target"]])
    expect(ana.page.locator(".own-sum")).to_have_text(f"{spell(terms)} =".replace("-", "−"))
    assert inspection.faults(ana.page) == []
    ana.page.locator("#listen").click(trial=True)  # not covered
    offered.first.click()
    expect(ana.page.locator('[data-outcome="too_late"]')).to_be_visible()
    assert first_tries(server, "said", "correct")[-1] == [int(screen["target"]), True]


def test_a_double_tap_applies_once_and_a_non_answer_is_no_attempt(server, new_page):
    ana, _ = children = classroom.seat_children(server, new_page, "arithmetic", level=3)
    ana.page.locator("#deck").dblclick(delay=60)
    expect(ana.page.locator(".hand button")).to_have_count(6)
    expect(ana.page.locator(".toast")).to_have_count(0)

    play_until(children, can(ana, "lay_down"), "the lay-down")
    ana.page.locator(".hand button").first.dblclick(delay=60)
    expect(ana.page.locator('.hand [aria-pressed="true"]')).to_have_count(1)
    ana.page.reload()

    play_until(children, can(ana, "answer"), "the working")
    question = ana.look()["question"]
    ana.press(".key-done")
    expect(ana.page.get_by_role("alert")).to_have_text("Type a number first.")
    ana.type_number(99999)
    expect(ana.page.get_by_role("alert")).to_have_text("That number is too big. Try again.")
    expect(ana.page.locator(".answer")).to_have_value("")
    assert ana.look()["question"] == question
    assert stored(server, "Attempt.objects.filter(seat__number=0).values_list('said')") == []


def test_a_second_tab_plays_the_same_seat(server, new_page):
    ana, _ = classroom.seat_children(server, new_page, "arithmetic")
    tab = Child(ana.page.context.new_page(), ana.card)
    tab.page.goto(ana.page.url)
    tab.page.wait_for_selector("#table[data-connected]")
    ana.press("#deck")
    expect(tab.page.locator(".hand button")).to_have_count(6)
    assert tab.look()["hand"] == ana.look()["hand"]

    tab.step()
    tab.page.close()
    expect(ana.page.locator("#prompt")).to_contain_text("Ben O. is playing")
    assert stored(server, "LoggedMove.objects.order_by('number').values_list('kind')") == [
        ["take"],
        ["discard"],
    ]


@pytest.mark.parametrize("blocked", [False, True], ids=["socket", "long polling"])
def test_moves_made_on_dead_wifi_apply_once(server, new_page, wifi, blocked):
    wifi.blocks_websockets = blocked
    ana, _ = classroom.seat_children(server, new_page, "arithmetic", site=wifi.url)
    reconnecting = ana.page.get_by_text("Reconnecting")

    wifi.go_down()  # the move never arrives
    ana.press("#deck")
    expect(reconnecting).to_be_visible()
    assert inspection.faults(ana.page) == []
    wifi.come_back()
    expect(ana.page.locator(".hand button")).to_have_count(6)
    expect(reconnecting).to_be_hidden()
    ana.page.wait_for_selector(f'[data-connected="{"http" if blocked else "socket"}"]')

    wifi.lose_answers()  # the move arrives, but the browser can't know that
    ana.page.locator(".hand button").first.click()
    ana.press('.actions [data-move="discard"]')
    expect(reconnecting).to_be_visible()
    wifi.come_back()
    expect(ana.page.locator("#prompt")).to_contain_text("Ben O. is playing")
    expect(ana.page.locator("[data-sending], .toast")).to_have_count(0)
    assert stored(server, "LoggedMove.objects.order_by('number').values_list('kind')") == [
        ["take"],
        ["discard"],
    ]


def test_a_move_made_before_the_last_one_is_answered_is_kept(server, new_page, wifi):
    wifi.blocks_websockets = True
    ana, _ = classroom.seat_children(server, new_page, "arithmetic", site=wifi.url)
    ana.page.wait_for_selector('[data-connected="http"]')
    ana.page.evaluate(HOLD_ANSWERS_TO_MOVES)

    ana.press("#deck")
    expect(ana.page.locator(".hand button")).to_have_count(6)
    ana.page.locator(".hand button").first.click()
    ana.press('.actions [data-move="discard"]')
    ana.page.evaluate("() => releaseAnswers()")

    expect(ana.page.locator("#prompt")).to_contain_text("Ben O. is playing")
    expect(ana.page.locator("[data-sending], .toast")).to_have_count(0)


def test_the_heartbeat_notices_a_socket_that_died_in_silence(server, new_page, wifi):
    ana, ben = classroom.seat_children(server, new_page, "snap", site=wifi.url)
    classroom.redeal_snap(server, ana, ben)
    wifi.go_down()
    wifi.come_back()
    ben.step()
    expect(ana.page.locator(".bubble")).to_have_text("Snap!")


def test_a_whole_game_where_websockets_are_blocked(server, new_page, wifi):
    wifi.blocks_websockets = True
    children = classroom.seat_children(server, new_page, "arithmetic", site=wifi.url, table_size=3)
    play_to_the_end(*children)
    expect(children[0].page.locator("#table")).to_have_attribute("data-connected", "http")
    assert len(first_tries(server, "said")) == sum(len(child.answers) for child in children)


def test_a_first_visit_to_a_table_is_light(server, new_page, wifi):
    ana, _ = classroom.seat_children(server, new_page, "arithmetic", site=wifi.url, level=3)
    nothing_cached = new_page(storage_state=ana.page.context.storage_state())
    address = ana.page.url
    ana.page.close()
    wifi.bytes_down = 0
    nothing_cached.goto(address, wait_until="networkidle")
    nothing_cached.wait_for_selector("#table[data-connected]")
    print(f"{wifi.bytes_down} bytes")
    assert 30_000 < wifi.bytes_down < 150_000


@pytest.mark.parametrize("locale", ["en-GB", "es-ES"])
def test_every_screen_passes_inspection_at_its_fullest(server, new_page, locale):
    """Full tables, long names, partners, the longest working and the longest messages."""
    names = ["<b>Wilhelmina</b> Ruiz", "Bartholomew Okafor", "Maximiliana-Guadalupe Diaz"]
    cards = classroom.make_class(server, *names)
    pair, other = Inspector(new_page(), cards[0], slips=True), Child(new_page(), cards[2])
    for child in (pair, other):
        child.sign_in(server.url)
    pair.add_friend(cards[1])
    pair.page = new_page(locale=locale, storage_state=pair.page.context.storage_state())

    classroom.open_session(server, "arithmetic", table_size=5, level=3, play_as="partners")
    pair.page.goto(f"{server.url}/play/")
    expect(pair.page.locator("html")).to_have_attribute("lang", locale[:2])
    pair.inspect("home")
    pair.sit_down("arithmetic")
    pair.inspect("gathering")
    other.page.locator("[data-alone]").click()
    other.page.locator('[data-offer="skip"]').click()
    expect(other.page.locator(".seats")).to_contain_text("<b>Wilhelmina</b> R.")
    play_until([pair], lambda: "discard" in pair.inspected, "a turn")
    # Two of the three red stars make a Tic with all ten steps, and a better lay-down to show.
    hand = "1-star-red 2-star-red 3-star-red 4-square-blue 4-triangle-blue"
    classroom.skip_to_lay_down(server, pair, hand, carried=1234)
    pair.inspect("lay_down")
    for card in hand.split()[1:]:
        pair.press(f"#card-{card}")
    pair.press('button[data-call="tic"]')
    expect(pair.page.locator(".mismatch")).to_be_visible()
    pair.inspect("refusal")
    pair.page.reload()
    for card in hand.split()[:2]:
        pair.press(f"#card-{card}")
    pair.press('button[data-call="tic"]')
    play_to_the_end(pair, other)
    pair.inspect("finale")
    assert len(pair.answers) == 10
    assert pair.inspected.keys() >= {
        "take",
        "answer total",
        "check",
        "correct card",
        "read",
        "ready",
    }
    assert pair.faults() == {}

    pair.start_tally()
    classroom.open_session(server, "snap", table_size=6, simplified=True, deck="tens")
    for child in (pair, other):
        child.page.goto(f"{server.url}/play/")
    classroom.sit_down("snap", pair, other)
    classroom.redeal_snap(server, pair, wild=True)
    pair.inspect("claim")
    for _ in range(3):
        screen = pair.look()
        pair.build(*find_equation(screen, right=False))
        pair.call(screen["target"])
        expect(pair.page.locator("[data-sending]")).to_have_count(0)
    expect(pair.page.locator('[data-outcome="failed_up"] .not-yet')).to_have_count(3)
    pair.inspect("failed up")
    server.shell(END_SESSIONS)
    pair.page.reload()
    play_to_the_end(pair)
    assert pair.inspected.keys() >= {"wild", "equation", "read", "ready"}
    assert pair.faults() == {}

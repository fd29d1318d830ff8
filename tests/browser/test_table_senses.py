"""Speech, sound, movement and what a screen reader is told."""

from playwright.sync_api import expect

from tests.browser import classroom
from tests.browser.child import Child, play_until

# Headless Chromium has no voices or speakers, so these record what it is asked to do.
LISTEN = """
window.spoken = [];
window.notes = 0;
window.flights = 0;
speechSynthesis.speak = (utterance) => {
  spoken.push(utterance.text);
  utterance.onstart();
};
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); };
const { animate } = Element.prototype;
Element.prototype.animate = function (...how) { flights++; return animate.apply(this, how); };
"""


def listening(new_page, **options):
    def open_page():
        page = new_page(**options)
        page.add_init_script(LISTEN)
        return page

    return open_page


def heard(child, what="spoken"):
    return child.page.evaluate(f"() => {what}")


def test_prompts_refusals_and_worked_answers_are_spoken_to_a_child_who_has_speech(server, new_page):
    cards = classroom.make_class(server, "Ana Ruiz", "Ben Okafor")
    server.shell("User.objects.filter(given_name='Ana').update(speech=True)")
    classroom.open_session(server, "arithmetic", neighbour_check=False)
    ana, ben = children = [Child(listening(new_page)(), card, slips=True) for card in cards]
    for child in children:
        child.sign_in(server.url)
    classroom.sit_down("arithmetic", ana, ben)
    assert heard(ana)[-1] == "Your turn! Take a card, or knock."

    play_until(children, lambda: "answer" in ana.look()["moves"], "the working")
    terms = ana.look()["sum"].split()
    assert heard(ana)[-1].endswith(" ".join(terms).replace("+", "plus") + " equals what?")
    ana.press(".key-done")
    assert heard(ana)[-1] == "Type a number first."
    ana.type_number(99999)
    expect(ana.page.get_by_role("alert")).to_contain_text("too big")
    assert heard(ana)[-1] == "That number is too big. Try again."

    play_until(children, lambda: "read" in ana.look()["moves"], "the worked answer")
    mistake = ana.answers[0]
    assert f"You said {mistake.said}." in heard(ana)[-1]
    assert f"{mistake.sum.replace('+', 'plus')} equals {mistake.said - 1}" in heard(ana)[-1]

    # Ben has heard nothing, until he asks.
    assert heard(ben) == []
    ben.page.get_by_role("button", name="Read it to me").click()
    assert heard(ben)[0].startswith(ben.page.locator("#prompt").inner_text().strip())


def test_a_knock_is_heard_only_by_a_child_who_chose_sound(server, new_page):
    ana, ben = classroom.seat_children(server, listening(new_page), "arithmetic")
    ben.page.get_by_role("button", name="Sounds").click()
    ben.page.reload()
    expect(ben.page.get_by_role("button", name="Sounds", pressed=True)).to_be_visible()
    ben.page.wait_for_selector("#table[data-connected]")
    ben.page.locator("#prompt").click()
    before = heard(ben, "notes")

    ana.press('[data-move="knock"]')
    expect(ben.page.locator("#announcer")).to_have_text(
        "Ana R. knocked. Your last turn! Take a card."
    )
    assert heard(ben, "notes") > before
    assert (heard(ana, "notes"), heard(ana, "flights") > 0) == (0, True)


def test_nothing_moves_for_a_child_who_asks_for_less_motion(server, new_page):
    still = listening(new_page, reduced_motion="reduce")
    ana, ben = children = classroom.seat_children(server, still, "arithmetic")
    play_until(children, lambda: "lay_down" in ana.look()["moves"], "the lay-down")
    for child in (ana, ben):
        assert heard(child, "flights + document.getAnimations().length") == 0


def test_a_screen_reader_gets_only_the_latest_of_a_burst_of_moves(server, new_page):
    cards = classroom.make_class(server, "Ana Ruiz", "Ben Okafor", "Cleo Diaz", "Dev Shah")
    classroom.open_session(server, "arithmetic", table_size=4)
    ana, *others = children = [Child(new_page(), card) for card in cards]
    ana.page.clock.install()
    for child in children:
        child.sign_in(server.url)
    classroom.sit_down("arithmetic", *children)
    announcer = ana.page.locator("#announcer")
    ana.step()
    expect(announcer).to_have_text("Pick a card to discard.")
    ana.page.clock.pause_at(ana.page.evaluate("() => Date.now()") / 1000 + 0.5)

    ana.step()
    for child in others[:2]:
        play_until([child], lambda child=child: len(child.look()["hand"]) == 6, "a take")
        child.step()
    expect(ana.page.locator("#prompt")).to_contain_text("Dev S. is playing")
    expect(announcer).to_have_text("Pick a card to discard.")
    ana.page.clock.run_for(4000)
    expect(announcer).to_contain_text("Cleo D. discarded")

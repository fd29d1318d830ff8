"""What a teacher or administrator does in the browser."""

import re
from dataclasses import dataclass

PASSWORD = "purple otter kettle"


@dataclass(frozen=True)
class SignInCard:
    name: str
    code: str
    pictures: list[str]


def set_up(page, server):
    """Follow the link that the first start printed."""
    page.goto(re.search(r"http\S+/setup/\S+", server.output)[0])
    page.get_by_label("School name").fill("Hillside")
    page.get_by_label("First name").fill("Tess")
    page.get_by_label("Last name").fill("Cole")
    page.get_by_label("Email").fill("tess@school.example")
    page.get_by_label("New password").fill(PASSWORD)
    page.get_by_label("Type it again").fill(PASSWORD)
    page.get_by_role("button", name="Set up Tallyhand").click()


def make_class(page, *names):
    """Return the class's address, and the sign-in cards as they would be printed."""
    page.get_by_role("link", name="New class").first.click()
    page.get_by_label("Class name").fill("Owls")
    page.get_by_role("button", name="Make class").click()
    page.get_by_label("Children’s names").fill("\n".join(names))
    page.get_by_role("button", name="Add children").click()
    page.get_by_role("link", name="Print sign-in cards").click()
    page.wait_for_url("**/cards/")
    cards = [
        SignInCard(
            card.locator("h2").inner_text(),
            card.locator(".class-code").inner_text(),
            card.locator(".picture-row span").all_inner_texts(),
        )
        for card in page.locator(".sign-in-card").all()
    ]
    return page.url.removesuffix("children/cards/"), cards


def fill_in_session(page, class_url, preset, *, rounds, on=(), off=(), choose=None):
    """`preset`, `on`, `off` and `choose` go by the form's labels."""
    page.goto(class_url)
    page.get_by_role("link", name="New session").first.click()
    page.wait_for_url("**/new/")
    page.get_by_label(preset).first.check()
    for fold in ("options", "seating"):
        page.locator(f'[data-fold="{fold}"] summary').click()
    for label in on:
        page.get_by_label(re.compile(rf"^\s*{label}")).check()
    for label in off:
        page.get_by_label(label).uncheck()
    for label, value in (choose or {}).items():
        page.get_by_label(label).select_option(value)
    page.get_by_label("Rounds", exact=True).fill(str(rounds))


def open_session(page, class_url, preset, *, seats=2, choose=None, **fields):
    """With no lobby, unless `choose` says otherwise. Leaves the page on the session."""
    seating = {"Players at a table": str(seats), "Who sits with whom": "arrival"}
    fill_in_session(page, class_url, preset, choose=seating | (choose or {}), **fields)
    page.get_by_role("button", name="Open the session").click()
    page.wait_for_url(re.compile(r"/sessions/\d+/"))

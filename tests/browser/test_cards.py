"""What a card says is exactly what signs in, and a teacher can let in a child without one."""

from io import BytesIO

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser import staff
from tests.browser.child import Child
from tests.browser.inspection import faults


def badges_on(page):
    """Read from a picture of each printed card, at a poor camera's 96 dots an inch."""
    page.emulate_media(media="print")
    pictures = [card.screenshot() for card in page.locator(".sign-in-card").all()]
    page.emulate_media(media="screen")
    return [zxingcpp.read_barcode(Image.open(BytesIO(each))).text for each in pictures]


def scan(page, badge):
    page.goto(badge)
    page.get_by_role("button", name="Go").click()


def test_a_card_signs_in_by_its_badge_or_its_words_until_it_is_revoked(server, new_page):
    site, teacher, tablet = f"http://school.test:{server.port}", new_page(), new_page()
    staff.set_up(teacher, server)
    class_url, (anas_card, _bens_card) = staff.make_class(teacher, "Ana Ruiz", "Ben Okafor")
    address = teacher.locator(".sign-in-card dd").first.inner_text()
    anas, bens = badges_on(teacher)
    asked, who = [], tablet.locator(".company")
    tablet.on("request", lambda request: asked.append(f"{request.url} {request.headers}"))

    # A preview runs the page, and is signed in as nobody.
    tablet.goto(anas.replace(server.url, site))
    expect(tablet.get_by_role("button", name="Go")).to_be_visible()
    assert tablet.url == f"{site}/badge/"
    assert faults(tablet) == []
    assert "sessionid" not in str(tablet.context.cookies())
    # The next badge, opened in the same tab, is the one that counts.
    scan(tablet, bens.replace(server.url, site))
    expect(who).to_contain_text("Ben")
    tablet.go_back()
    expect(tablet.get_by_text("Show your card to the camera")).to_be_visible()
    assert "#" not in tablet.url

    Child(tablet, anas_card).sign_in(address.removesuffix("/join/"))
    expect(who).to_contain_text("Ana")
    scan(tablet, bens)
    expect(who).to_contain_text("Ben")

    teacher.goto(f"{class_url}children/")
    teacher.get_by_role("link", name="Ana Ruiz").click()
    teacher.get_by_role("link", name="Replace only the badge").click()
    teacher.get_by_role("button", name="Replace badge").click()
    teacher.wait_for_url("**/card/")
    scan(tablet, anas)
    expect(tablet.get_by_role("heading", name="This badge is an old one")).to_be_visible()
    scan(tablet, *badges_on(teacher))
    expect(who).to_contain_text("Ana")
    for badge in (anas, bens):
        assert badge.partition("#")[2] not in str(asked) + server.output


def test_a_teacher_lets_a_child_in_from_the_live_board(server, new_page):
    teacher, tablet = new_page(), new_page()
    staff.set_up(teacher, server)
    class_url, (card,) = staff.make_class(teacher, "Ana Ruiz")
    staff.open_session(teacher, class_url, "ArithmeTic, ages 9 to 10", rounds=1)

    tablet.goto(f"http://school.test:{server.port}/join/code/?code={card.code}")
    tablet.get_by_role("button", name="Go").click()
    tablet.get_by_role("link", name=card.name).click()
    expect(tablet.locator(".picture-pad")).to_be_visible()
    tablet.wait_for_load_state()
    assert faults(tablet) == []
    tablet.get_by_role("button", name="Ask my teacher").click()
    number = tablet.locator(".ask-number").inner_text()
    assert faults(tablet) == []
    teacher.get_by_role("button", name=f"Let in Ana R., {number}").click()
    expect(tablet.locator(".company")).to_contain_text("Ana")

import re

from playwright.sync_api import expect

from tests.browser.child import Child, play_until
from tests.browser.staff import SignInCard
from tests.servers import Server


def test_an_installed_demo_serves_a_playable_game(installed_tallyhand, tmp_path, new_page):
    with Server(tmp_path, "--demo", executable=installed_tallyhand) as demo:
        code, name, pictures = re.search(
            r"class code: (\S+)  name: (.+?)  pictures: (.+)", demo.output
        ).groups()
        child, missing = Child(new_page(), SignInCard(name, code, pictures.split(", "))), []
        child.page.on("response", lambda got: got.status < 400 or missing.append(got.url))
        child.sign_in(demo.url)
        expect(child.page.locator(".demo-banner")).to_contain_text("simulated")
        child.sit_down("snap")
        play_until([child], lambda: "ready" in child.look()["moves"], "the round's result")
        expect(child.page.locator(".marked .right")).to_have_count(3)

        teacher = new_page()
        link, email, password = re.search(
            r"Teacher: +(\S+)  email: (\S+)  password: (\S+)", demo.output
        ).groups()
        teacher.goto(link)
        teacher.get_by_label("Email").fill(email)
        teacher.get_by_label("Password").fill(password)
        teacher.get_by_role("button", name="Sign in").click()
        teacher.locator(".class-tile").filter(has_text=code).click()
        teacher.get_by_role("link", name="Report", exact=True).click()
        expect(teacher.locator("#accuracy [data-percent]").first).to_be_visible()
        assert missing == []

        visitor = new_page(locale="es-MX")
        visitor.goto(f"{demo.url}/join/")
        expect(visitor.get_by_label("Escribe tu código de clase")).to_be_visible()

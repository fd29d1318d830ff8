from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from classroom.rosters.actions import LARGE_BYTES
from tests.browser import staff


def test_a_large_list_is_remapped_previewed_and_applied_by_the_worker(server, new_page, tmp_path):
    page = new_page()
    staff.set_up(page, server)
    class_url, _cards = staff.make_class(page, "Ana Ruiz")
    # The headings are the wrong way round, and a column that isn't needed makes the file large.
    notes = "x" * (LARGE_BYTES // 2)
    file = tmp_path / "owls.csv"
    file.write_text(f"First name,Last name,Notes\nLind,Bo,{notes}\nNúñez,Zoë,{notes}\n", "utf-8")

    page.goto(class_url + "children/")
    page.get_by_role("link", name="Import a file").click()
    page.get_by_label("File", exact=True).set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    expect(page.locator(".changes-added")).to_contain_text("Lind Bo")
    page.get_by_label("First name", exact=True).select_option("family_name")
    page.get_by_label("Last name", exact=True).select_option("given_name")
    page.get_by_role("button", name="Use these columns").click()
    expect(page.locator(".changes-added")).to_contain_text("Bo Lind")
    assert Axe().run(page).response["violations"] == []
    page.get_by_role("button", name="Import", exact=True).click()
    page.get_by_role("link", name="Back to the class").click()

    expect(page.locator(".roster li > a")).to_have_text(["Ana Ruiz", "Bo Lind", "Zoë Núñez"])

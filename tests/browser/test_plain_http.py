from playwright.sync_api import expect


def test_a_school_host_name_gets_assets_and_cookies_without_https(server, new_page):
    page = new_page()

    page.goto(f"http://school.test:{server.port}/login/")

    expect(page.get_by_role("link", name="Tallyhand")).to_be_visible()
    assert page.evaluate("isSecureContext") is False
    expect(page.locator("body")).to_have_css("background-color", "rgb(251, 247, 239)")
    assert "csrftoken" in {cookie["name"] for cookie in page.context.cookies()}

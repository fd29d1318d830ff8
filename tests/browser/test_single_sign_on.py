"""One shared device, and a real provider on another site."""

import pytest
from playwright.sync_api import expect

from tests.browser.inspection import faults
from tests.servers import CHECKOUT, Server
from tests.single_sign_on.provider import local_provider

ROSTER = f"""
import sys; sys.path.append({str(CHECKOUT)!r})
from tests import factories
school = factories.make_school()
teacher = factories.make_staff(school)
factories.make_student(factories.make_class(school, teacher), "Ana Ruiz")
print(teacher.email)
"""


@pytest.fixture
def provider():
    with local_provider() as running:
        yield running


@pytest.fixture
def site(tmp_path, provider):
    env = {
        "TALLYHAND_OIDC_ISSUER": provider.issuer,
        "TALLYHAND_OIDC_CLIENT_ID": "tallyhand",
        "TALLYHAND_OIDC_CLIENT_SECRET": "hush",
        "TALLYHAND_OIDC_NAME": "Hillside",
    }
    server = Server(tmp_path, env=env)
    env["TALLYHAND_PUBLIC_URL"] = address = f"http://school.test:{server.port}"
    with server:
        provider.add("tess", email=server.shell(ROSTER), email_verified=True)
        provider.add("ana", email="ana@school.example", email_verified=True)
        provider.add("stranger", email="someone@else.example", email_verified=True)
        yield address


def sign_on(page, subject, button="Sign in with Hillside"):
    page.get_by_role("link", name=button).click()
    page.get_by_placeholder("sub").fill(subject)
    page.get_by_role("button", name="Authorize").click()


def test_a_teacher_a_child_and_a_stranger(site, new_page):
    page = new_page()
    page.goto(f"{site}/login/")
    sign_on(page, "stranger")
    expect(page.get_by_text("Nobody here has that account’s email.")).to_be_visible()

    sign_on(page, "tess", "Try again")
    page.get_by_role("link", name="Owls").click()
    page.get_by_role("link", name="Children", exact=True).click()
    page.get_by_role("link", name="Ana Ruiz").click()
    page.get_by_role("link", name="Add an email").click()
    page.get_by_label("School email").fill("ana@school.example")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("link", name="Change email")).to_be_visible()

    page.goto(f"{site}/join/")
    assert faults(page) == []
    sign_on(page, "stranger")
    expect(page.get_by_role("heading")).to_contain_text("Ask your teacher")
    assert faults(page) == []

    sign_on(page, "ana", "Try again")
    expect(page).to_have_url(f"{site}/play/")
    expect(page.get_by_role("banner")).to_contain_text("Ana")
    assert page.goto(f"{site}/classes/").status == 404  # the teacher is no longer signed in here

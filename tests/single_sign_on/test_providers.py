import os
import subprocess
import sys

import pytest

from classroom import environment
from classroom.problems import SetupProblem
from classroom.single_sign_on import providers
from tests.servers import CHECKOUT, clean_environment

SITE = "https://maths.school.test"
TENANT = "01234567-89AB-cdef-0123-456789abcdef"
EVERYTHING = {
    "TALLYHAND_GOOGLE_CLIENT_ID": "g",
    "TALLYHAND_GOOGLE_CLIENT_SECRET": "hush",
    "TALLYHAND_GOOGLE_DOMAINS": "School.example, pupils.school.example",
    "TALLYHAND_MICROSOFT_CLIENT_ID": "m",
    "TALLYHAND_MICROSOFT_CLIENT_SECRET": "hush",
    "TALLYHAND_MICROSOFT_TENANT": TENANT,
    "TALLYHAND_OIDC_CLIENT_ID": "o",
    "TALLYHAND_OIDC_CLIENT_SECRET": "hush",
    "TALLYHAND_OIDC_ISSUER": "https://id.school.test/a/.well-known/openid-configuration",
    "TALLYHAND_OIDC_NAME": "Hillside ID",
    "TALLYHAND_OIDC_DOMAINS": "school.example",
}


@pytest.fixture(autouse=True)
def _everything_set(monkeypatch):
    monkeypatch.setattr(os, "environ", os.environ | EVERYTHING)


def test_all_three_can_be_set_up_together():
    found = providers.configured(SITE)

    assert [(each.name, each.issuer, set(each.tenants)) for each in found.values()] == [
        ("Google", "https://accounts.google.com", {"school.example", "pupils.school.example"}),
        ("Microsoft", f"https://login.microsoftonline.com/{TENANT.lower()}/v2.0", {TENANT.lower()}),
        ("Hillside ID", "https://id.school.test/a", {"school.example"}),
    ]
    assert "hush" not in repr(found)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("GOOGLE_CLIENT_SECRET", " "),
        ("GOOGLE_DOMAINS", "@school.example"),
        ("MICROSOFT_TENANT", ""),
        ("MICROSOFT_TENANT", "common"),
        ("OIDC_CLIENT_ID", ""),
        ("OIDC_ISSUER", "id.school.test"),
        ("OIDC_ISSUER", "http://id.school.test"),
        ("OIDC_ISSUER", "https://me:hush@id.school.test"),
        ("OIDC_ISSUER", "https://id.school.test:port"),
    ],
)
def test_a_bad_variable_is_named_and_no_secret_repeated(name, value):
    os.environ[f"TALLYHAND_{name}"] = value

    with pytest.raises(SetupProblem, match=f"TALLYHAND_{name}") as refusal:
        providers.configured(SITE)

    assert "hush" not in str(refusal.value)


@pytest.mark.parametrize("site", ["", "http://maths.school.test"])
def test_the_provider_needs_somewhere_to_send_people_back_to(site):
    with pytest.raises(SetupProblem, match="TALLYHAND_PUBLIC_URL"):
        providers.configured(site)


def test_the_demo_forgets_every_provider():
    environment.forget_outside_services()

    assert providers.configured("") == {}


@pytest.mark.slow
def test_allauth_is_not_even_imported_without_a_provider(tmp_path):
    code = (
        "import sys, classroom.asgi, classroom.urls; "
        "print(sorted({'allauth', 'classroom', 'jwt'} & sys.modules.keys()))"
    )
    env = clean_environment() | {"TALLYHAND_DATA_DIR": str(tmp_path)}

    output = subprocess.check_output([sys.executable, "-c", code], cwd=CHECKOUT, env=env, text=True)

    assert output.strip() == "['classroom']"

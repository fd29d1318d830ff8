from urllib.parse import urlsplit

import pytest

from classroom.single_sign_on.providers import Provider
from tests.single_sign_on.provider import local_provider


@pytest.fixture(scope="package")
def provider():
    with local_provider() as running:
        yield running


@pytest.fixture
def use(settings, provider):
    """Sets up the local provider, which can stand in for any of the three kinds."""

    def set_up(slug="oidc", tenants=(), issuer=None):
        settings.PUBLIC_URL = "http://localhost"
        settings.SINGLE_SIGN_ON = {
            slug: Provider(
                slug, "Hillside ID", issuer or provider.issuer, "app", "hush", frozenset(tenants)
            )
        }

    set_up()
    return set_up


@pytest.fixture
def sign_on(client, provider, use, settings, db):
    """Goes to the provider as a subject with these claims, and returns the answer on return."""

    def trip(subject, door="login/", client=client, **claims):
        provider.add(subject, **claims)
        (slug,) = settings.SINGLE_SIGN_ON
        away = client.get(f"/sso/{slug}/{door}")
        back = urlsplit(provider.answer(away.url, sub=subject))
        return client.get(f"{back.path}?{back.query}")

    return trip


@pytest.fixture
def ana(ana):
    ana.email = "ana@school.example"
    ana.save()
    return ana

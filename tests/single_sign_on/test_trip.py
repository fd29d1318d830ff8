"""Going to the provider and coming back, and what can go wrong on the way."""

from urllib.parse import parse_qs, urlsplit

import flask
import jwt
import pytest
from django.contrib.auth import get_user
from django.test import Client

from classroom.people import company, devices, idle
from classroom.people.actions.sign_ins import STAFF_SIGN_IN_LASTS
from tests.servers import free_port
from tests.single_sign_on.test_linking import verified

DISCOVERY = "/.well-known/openid-configuration"


@pytest.fixture
def tamper(provider, monkeypatch):
    """Changes the provider's JSON answer at one path."""

    def at(path, change, status=200):
        def rewrite(response):
            if flask.request.path != path:
                return response
            return flask.make_response(change(response.json), status)

        monkeypatch.setitem(provider.app.after_request_funcs, None, [rewrite])

    return at


def asked(response):
    return {name: value for name, (value,) in parse_qs(urlsplit(response.url).query).items()}


def test_the_provider_is_asked_for_little_and_a_visitor_cannot_add_to_it(client, use, db):
    query = asked(client.get("/sso/oidc/join/?scope=phone&auth_params=prompt%3Dnone"))

    assert set(query["scope"].split()) == {"openid", "email"}
    assert query["redirect_uri"] == "http://localhost/sso/oidc/callback/"
    assert (query["prompt"], query["code_challenge_method"]) == ("login", "S256")


@pytest.mark.parametrize("slug", ["google", "microsoft", "oidc"])
def test_the_account_is_chosen_each_time(client, use, tamper, db, slug):
    use(slug)
    if slug == "oidc":
        tamper(DISCOVERY, lambda found: found | {"prompt_values_supported": ["select_account"]})

    assert asked(client.get(f"/sso/{slug}/login/"))["prompt"] == "select_account"


def test_a_child_replaces_everyone_at_the_device(sign_on, client, ana, ben):
    client.force_login(ben)

    response = sign_on("a", "join/?language=es&next=/staff/", **verified(ana.email))

    assert company.company_in(client.session) == [ana]
    assert client.session.get_expire_at_browser_close()
    assert idle.LAST_ACTIVE in client.session
    assert ana.known_devices.count() == 1
    assert devices.DEVICE_COOKIE in response.cookies
    assert '<html lang="es">' in client.get(response.url).text


@pytest.mark.parametrize(
    ("wanted", "reached"), [("/password/", "/password/"), ("//else.test/", "/classes/")]
)
def test_staff_go_on_to_a_page_of_ours_for_a_working_day(sign_on, client, teacher, wanted, reached):
    response = sign_on("t1", f"login/?next={wanted}", **verified(teacher.email))

    assert response.url == reached
    assert client.session.get_expiry_age() == pytest.approx(
        STAFF_SIGN_IN_LASTS.total_seconds(), abs=600
    )


def test_an_answer_works_once_and_only_in_the_browser_that_asked(client, use, provider, teacher):
    provider.add("t1", **verified(teacher.email))
    back = provider.answer(client.get("/sso/oidc/login/").url, sub="t1")
    other = Client()

    assert "has been used already" in other.get(back).text
    assert not get_user(other).is_authenticated
    assert client.get(back).url == "/classes/"
    client.logout()
    assert client.get(back).context["reason"] == "expired"
    assert not get_user(client).is_authenticated


def test_giving_up_at_the_provider_leaves_a_session_as_it_was(client, use, db):
    session = client.session
    session["substitute_links"] = ["held"]
    session.save()

    client.get("/sso/oidc/login/")

    assert client.session["substitute_links"] == ["held"]
    assert client.session.get_expiry_age() == session.get_expiry_age()


def test_cancelling_offers_both_ways_in_in_the_childs_language(client, use, provider, db):
    away = client.get("/sso/oidc/join/?language=es")

    page = client.get(
        "/sso/oidc/callback/", {"error": "access_denied", "state": asked(away)["state"]}
    )

    assert page.context["reason"] == "cancelled"
    for expected in ('lang="es"', "/sso/oidc/join/?language=es", '"/join/?language=es"'):
        assert expected in page.text


@pytest.mark.parametrize(("door", "advice"), [("login", "password"), ("join", "Use your pictures")])
def test_a_provider_that_is_down(client, use, db, caplog, door, advice):
    use(issuer=f"http://127.0.0.1:{free_port()}")

    page = client.get(f"/sso/oidc/{door}/")

    assert page.status_code == 503
    assert advice in page.text
    assert "ConnectionError" in caplog.text


@pytest.mark.parametrize(
    ("change", "logged"),
    [
        (lambda found: "<html>", "JSONDecodeError"),
        (lambda found: [], "incomplete"),
        (lambda found: found | {"token_endpoint": None}, "without HTTPS"),
        (lambda found: found | {"issuer": "https://else.test"}, "calls itself"),
        (lambda found: found | {"authorization_endpoint": "javascript:1"}, "without HTTPS"),
    ],
)
def test_a_bad_discovery_document(client, use, tamper, db, caplog, change, logged):
    tamper(DISCOVERY, change)

    assert client.get("/sso/oidc/login/").status_code == 503
    assert logged in caplog.text


def reissued(**claims):
    def change(answer):
        old = jwt.decode(answer["id_token"], options={"verify_signature": False})
        return answer | {"id_token": jwt.encode(old | claims, "k" * 32)}

    return change


@pytest.mark.parametrize(
    ("change", "status", "logged"),
    [
        (lambda answer: {"error": "invalid_client", "echo": "hush"}, 401, "invalid_client"),
        (lambda answer: "hush", 500, "unexpected answer"),
        (lambda answer: answer | {"expires_in": "hush"}, 200, "unexpected answer"),
        (lambda answer: answer | {"id_token": None}, 200, "no ID token"),
        (reissued(aud="another-app"), 200, "Invalid id_token"),
        (reissued(iss="https://else.test"), 200, "Invalid id_token"),
        (reissued(exp=1), 200, "Invalid id_token"),
        (reissued(nonce="old"), 200, "another sign-in"),
        (reissued(sub=""), 200, "no ID token"),
        (reissued(sub="t\0"), 200, "no ID token"),
    ],
)
def test_a_bad_token_signs_nobody_in(
    sign_on, client, tamper, teacher, caplog, change, status, logged
):
    tamper("/oauth2/token", change, status)

    page = sign_on("t1", **verified(teacher.email))

    assert (page.status_code, page.templates[0].name) == (503, "single_sign_on/refused.html")
    assert not get_user(client).is_authenticated
    ours = " ".join(each.getMessage() for each in caplog.records if "classroom" in each.name)
    assert logged in ours
    assert "hush" not in ours


def test_an_outage_after_leaving_still_gets_the_right_page(client, use, provider, tamper, teacher):
    back = provider.answer(client.get("/sso/oidc/login/").url, sub="t1")
    tamper(DISCOVERY, lambda found: "Down", 502)

    page = client.get(back)

    assert (page.status_code, page.templates[0].name) == (503, "single_sign_on/refused.html")


@pytest.mark.parametrize(("subject", "signs_in"), [("t1", True), ("somebody-else", False)])
def test_an_email_given_only_by_userinfo(sign_on, client, tamper, teacher, subject, signs_in):
    tamper("/userinfo", lambda profile: {"sub": subject, **verified(teacher.email)})

    sign_on("t1")

    assert get_user(client).is_authenticated == signs_in


@pytest.mark.parametrize(
    ("page", "door"),
    [
        ("/login/?next=/staff/", "login/?next=%2Fstaff%2F"),
        ("/join/?language=es", "join/?language=es"),
    ],
)
def test_the_button_leads_to_the_public_address(client, use, settings, db, page, door):
    assert f'href="http://localhost/sso/oidc/{door}"' in client.get(page).text

    settings.SINGLE_SIGN_ON = {}
    assert "/sso/" not in client.get(page).text
    assert client.get(f"/sso/oidc/{door}").status_code == 404

"""The content security policy, and compression."""

import gzip

import pytest
from django.http import HttpResponse
from django.middleware.clickjacking import XFrameOptionsMiddleware
from django.test import Client
from django.urls import reverse

from classroom import policy

pytestmark = pytest.mark.django_db

GZIP = {"Accept-Encoding": "gzip, deflate"}
STYLES = "/static/css/people.css"


def directives(response):
    return dict(part.split(" ", 1) for part in response["Content-Security-Policy"].split("; "))


@pytest.mark.parametrize("url", ["/join/", "/classes/", "/healthz", "/no-such-page/", STYLES])
def test_every_response_has_the_policy(client, url):
    assert directives(client.get(url, headers={"Host": "school.test:8000"})) == {
        "default-src": "'none'",
        "script-src": "'self'",
        "style-src": "'self'",
        "img-src": "'self'",
        "connect-src": "'self' ws://school.test:8000",
        "base-uri": "'none'",
        "form-action": "'self'",
        "frame-ancestors": "'none'",
    }


def test_https_names_a_secure_socket(client, settings):
    settings.PUBLIC_URL = "https://maths.test"
    response = client.get("/join/", secure=True, headers={"Host": "maths.test"})
    assert directives(response)["connect-src"] == "'self' wss://maths.test"


@pytest.mark.parametrize(("host", "status"), [("a.test; script-src *", 400), ("[::1]:8000", 200)])
def test_a_host_that_a_policy_cannot_name_is_left_out(client, host, status):
    response = client.get("/join/", headers={"Host": host})
    assert (response.status_code, directives(response)["connect-src"]) == (status, "'self'")


@pytest.mark.parametrize(
    ("origins", "ancestors", "older_header"),
    [(["https://lms.test", "*"], "https://lms.test", None), (["a; b"], "'none'", "DENY")],
)
def test_a_view_can_let_named_sites_frame_it(rf, origins, ancestors, older_header):
    def view(request):
        response = HttpResponse()
        policy.allow_framing(response, origins)
        return response

    response = policy.PolicyMiddleware(XFrameOptionsMiddleware(view))(rf.get("/"))
    assert directives(response)["frame-ancestors"] == ancestors
    assert response.get("X-Frame-Options") == older_header


def test_a_static_file_is_compressed_for_those_who_ask(client):
    plain, small = client.get(STYLES), client.get(STYLES, headers=GZIP)
    assert (plain.get("Content-Encoding"), small["Content-Encoding"]) == (None, "gzip")
    assert gzip.decompress(small.content) == plain.content
    assert int(small["Content-Length"]) == len(small.content) < len(plain.content) / 3
    assert plain["Vary"] == small["Vary"] == "Accept-Encoding"


@pytest.mark.parametrize("headers", [{}, GZIP])
def test_an_unchanged_file_is_not_sent_again(client, headers):
    tag = client.get(STYLES, headers=headers)["ETag"]
    again = client.get(STYLES, headers=headers | {"If-None-Match": tag})
    assert (again.status_code, again.content, again["ETag"]) == (304, b"", tag)
    assert client.get(STYLES, headers=headers | {"If-None-Match": 'W/"old"'}).status_code == 200


def test_part_of_a_file_is_not_compressed(client):
    part = client.get(STYLES, headers=GZIP | {"Range": "bytes=0-1"})
    assert (part.status_code, part.content) == (206, b"/*")


def test_pages_are_compressed_and_padded():
    pages = [Client().get("/", headers=GZIP).content for _ in range(10)]
    (html,) = {gzip.decompress(page) for page in pages}
    assert b"Card games with numbers" in html
    assert len({len(page) for page in pages}) > 1


def test_pages_with_a_way_in_are_not_compressed(
    signed_in, administrator, teacher, school_class, ana
):
    client = signed_in(administrator)
    pages = [
        client.get(reverse("people:cards", args=[school_class.pk]), headers=GZIP),
        client.get(reverse("people:child", args=[school_class.pk, ana.pk]), headers=GZIP),
        client.post(reverse("people:password_link", args=[teacher.pk]), headers=GZIP),
    ]
    assert [(page.status_code, page.get("Content-Encoding")) for page in pages] == [(200, None)] * 3

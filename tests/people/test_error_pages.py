import pytest
from django.test import Client
from django.views import defaults


@pytest.mark.django_db
def test_a_missing_page_and_a_stale_form_are_explained(client):
    missing = client.get("/no-such-page/")
    assert (missing.status_code, "We can’t find that page" in missing.text) == (404, True)
    stale = Client(enforce_csrf_checks=True).post("/join/code/")
    assert (stale.status_code, "nothing was changed" in stale.text) == (403, True)


def test_other_error_pages_need_no_database(rf):
    request = rf.get("/")
    assert "It wasn’t your fault" in defaults.server_error(request).text
    assert "make sense" in defaults.bad_request(request, Exception()).text
    assert "for someone else" in defaults.permission_denied(request, Exception()).text

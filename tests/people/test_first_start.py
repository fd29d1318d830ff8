import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
from django.db import connection
from django.test import Client

from classroom.people.first_start import setup_path
from classroom.people.models import District, School, SetupLink, User
from tests.factories import PASSWORD
from tests.people.steps import who_is_on

pytestmark = pytest.mark.django_db

FORM = {
    "school_name": "Hillside",
    "time_zone": "Europe/London",
    "first_month": 9,
    "given_name": "Ada",
    "family_name": "Field",
    "email": "Ada@School.example",
    "password": PASSWORD,
    "password_again": PASSWORD,
}


def test_the_link_makes_the_first_administrator_once(client, clock):
    earlier, path = setup_path(), setup_path()
    assert "isn’t set up yet" in client.get("/").text
    assert path.split("/")[2] not in str(list(SetupLink.objects.values()))

    assert client.post(path, FORM).url == "/classes/"
    ada, school = User.objects.get(), School.objects.get()
    assert (ada.email, ada.administers_district) == ("ada@school.example", True)
    assert ada.check_password(PASSWORD)
    assert who_is_on(client) == ada.pk
    assert (school.name, school.time_zone) == ("Hillside", "Europe/London")
    assert school.years.get().starts_on == date(2029, 9, 1)

    assert setup_path() is None
    for used in (earlier, path):
        assert Client().post(used, FORM | {"email": "eve@school.example"}).url == "/login/"
    assert User.objects.count() == 1


def test_a_wrong_link_makes_nothing(client):
    setup_path()
    assert client.post("/setup/guess/", FORM).status_code == 404
    assert User.objects.count() == 0


@pytest.mark.parametrize(
    ("field", "mistake"),
    [
        ("password", {"password": "password123", "password_again": "password123"}),
        ("password_again", {"password_again": "something else"}),
        ("time_zone", {"time_zone": "Mars/Olympus"}),
        ("given_name", {"given_name": "\u200b"}),
        ("email", {"email": "ada\x00@school.example"}),
    ],
)
def test_a_mistake_keeps_the_form_and_the_link(client, field, mistake):
    path = setup_path()
    response = client.post(path, FORM | mistake)
    assert list(response.context["form"].errors) == [field]
    assert 'value="Hillside"' in response.text
    assert client.post(path, FORM).url == "/classes/"


@pytest.mark.django_db(transaction=True)
def test_simultaneous_submits_make_one_of_everything():
    together = threading.Barrier(4)

    def submit(path):
        together.wait()
        try:
            return Client().post(path, FORM).url
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        destinations = sorted(pool.map(submit, [setup_path(), setup_path()] * 2))
    assert destinations == ["/classes/", "/login/", "/login/", "/login/"]
    assert [model.objects.count() for model in (District, School, User)] == [1, 1, 1]

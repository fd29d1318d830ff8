"""A returning device asks "Are you Ana?"."""

import pytest

from classroom.people import devices
from classroom.people.actions import children
from tests import factories
from tests.people.steps import add_friend, device_in, device_of, tap_pictures, who_is_on


@pytest.fixture
def device(school_class, ana, ben):
    device = device_of(ana, school_class)
    device.post("/logout/")
    return device


def test_yes_leads_to_the_pictures_and_no_to_the_names(device, ana):
    page = device.get("/", follow=True).text
    assert "Are you <bdi>Ana</bdi>?" in page
    assert f'class="yes" href="/join/{ana.pk}/"' in page
    assert 'href="/join/names/"' in page
    assert "Tap your three pictures" in device.get(f"/join/{ana.pk}/").text
    assert who_is_on(device) is None


def test_it_asks_about_the_last_child_to_get_in(device, ana, ben):
    tap_pictures(device, ben, right=False)
    assert device.get("/join/").context["name"] == "Ana"
    tap_pictures(device, ben)
    assert device.post("/logout/", follow=True).context["name"] == "Ben"


def test_it_asks_about_the_friend_who_stayed(device, ana, ben):
    tap_pictures(device, ana)
    add_friend(device, ben)
    device.post(f"/friends/{ana.pk}/leave/")
    assert device.post("/logout/", follow=True).context["name"] == "Ben"


def test_two_anas_are_told_apart(device, school_class):
    factories.make_student(school_class, "Ana Silva")
    assert device.get("/join/").context["name"] == "Ana R."


def test_it_does_not_ask_about_a_child_who_has_left(device, school_class, ana, ben):
    children.take_out(school_class, ana)
    assert device.get("/join/").context["names"] == [(ben.pk, "Ben O.")]


def test_it_does_not_ask_in_another_class(device, school):
    foxes = factories.make_class(school, name="Foxes")
    assert device.post("/join/code/", {"code": foxes.code}, follow=True).context["names"] == []


def test_a_cookie_that_is_not_signed_is_ignored(school_class, ana):
    device = device_in(school_class)
    device.cookies[devices.CHILD_COOKIE] = str(ana.pk)
    assert device.get("/join/").context["names"] == [(ana.pk, "Ana R.")]

from collections import Counter

import pytest
from django.conf import settings as django_settings
from django.contrib.staticfiles import finders
from django.urls import reverse

from classroom.people import devices, idle
from classroom.people.actions import children
from classroom.people.models import User
from classroom.people.pictures import PICTURES, SEQUENCES, pictures_for
from tests import factories
from tests.people.steps import device_in, device_of, tap_pictures, who_is_on


def test_code_then_name_then_pictures(client, school_class, ana, ben):
    assert "Type your class code" in client.get("/join/").text
    typed = f" {school_class.code[:3].lower()} -{school_class.code[3:]}"
    names = client.post("/join/", {"code": typed}, follow=True)
    assert names.context["names"] == [(ana.pk, "Ana R."), (ben.pk, "Ben O.")]
    assert "Ruiz" not in names.text + client.get(f"/join/{ana.pk}/").text

    assert tap_pictures(client, ana).url == reverse("play:home")
    assert who_is_on(client) == ana.pk
    assert client.get("/").url == reverse("play:home")


def test_a_wrong_code_is_kept_to_be_mended(client, school_class):
    page = client.post("/join/code/", {"code": "<b>zz"}).text
    assert 'value="&lt;b&gt;zz"' in page
    assert "That code isn’t right" in page


@pytest.mark.parametrize("pictures", ["", "cat", "cat " * 5000, "é \x00 ü"], ids=len)
def test_malformed_pictures_are_just_wrong(school_class, ana, pictures):
    device = device_in(school_class)
    assert "Not quite" in device.post(f"/join/{ana.pk}/", {"pictures": pictures}).text
    assert who_is_on(device) is None


def test_right_pictures_need_the_childs_own_class_code(client, school, school_class, ana):
    client.cookies[devices.CLASS_COOKIE] = school_class.code  # not signed
    for device in (client, device_in(factories.make_class(school, name="Foxes"))):
        assert tap_pictures(device, ana).url == "/join/"
        assert who_is_on(device) is None


def test_a_child_who_left_cannot_sign_in(school_class, ana, ben):
    device = device_in(school_class)
    children.take_out(school_class, ana)
    assert device.get("/join/").context["names"] == [(ben.pk, "Ben O.")]
    assert tap_pictures(device, ana).url == "/join/"


def test_after_sign_out_the_next_child_needs_no_code(school_class, ana, ben, published):
    device = device_of(ana, school_class)
    assert device.get("/logout/").status_code == 405
    assert device.post("/logout/").url == "/join/"
    assert "Ben O." in device.get("/join/names/").text
    assert who_is_on(device) is None
    assert published == [idle.topic(ana.pk)]


def test_signing_in_ends_the_last_persons_sign_in(school_class, ana, ben, published):
    device = device_of(ana, school_class)
    anas_key = device.session.session_key
    assert "Carry on as Ana" in device.get("/join/").text
    tap_pictures(device, ben)
    assert who_is_on(device) == ben.pk
    assert idle.resume(anas_key, active=False) is None
    assert published == [idle.topic(ana.pk)]


def test_cookies_suit_plain_http_and_a_long_game(school_class, ana):
    cookies = device_of(ana, school_class).cookies
    assert [name for name, cookie in cookies.items() if cookie["secure"]] == []
    session = cookies[django_settings.SESSION_COOKIE_NAME]
    assert (session["max-age"], session["expires"]) == ("", "")


def test_names_stay_text(school_class):
    student = factories.make_student(school_class, "<i>Eve</i> X")
    device = device_in(school_class)
    for url in ("/join/", f"/join/{student.pk}/"):
        assert "&lt;i&gt;Eve&lt;/i&gt; X." in device.get(url).text


def test_the_pad_is_the_same_for_every_child(school_class, ana, ben):
    device = device_in(school_class)
    pages = [device.get(f"/join/{each.pk}/").text for each in (ana, ben)]
    pads = [page.partition("picture-pad")[2].partition("</form>")[0] for page in pages]
    assert pads[0] == pads[1]
    assert pads[0].count("data-picture=") == 12


def test_printed_cards_stay_valid(settings):
    """If this fails, an upgrade would change every child's pictures."""
    settings.PICTURE_KEY = "a key"
    settings.SECRET_KEY = "plays no part"
    assert [str(each.label) for each in pictures_for(User(picture_salt="a salt"))] == [
        "Fish",
        "Rocket",
        "House",
    ]


def test_sequences_are_many_and_evenly_used(settings):
    settings.PICTURE_KEY = "a key"
    assert len(set(SEQUENCES)) == 1320
    drawn = Counter(pictures_for(User(picture_salt=str(salt))) for salt in range(20_000))
    assert len(drawn) == 1320
    assert max(drawn.values()) < 40


def test_every_picture_is_drawn():
    assert [picture.key for picture in PICTURES if not finders.find(picture.image)] == []

"""Language and speech."""

import re

import pytest
from django.test import Client
from django.urls import reverse

from classroom.people import context_processors
from classroom.people.actions import preferences
from classroom.people.models import User
from tests.people.steps import add_friend, device_in, device_of, keys_of, tap_pictures


def language_of(response):
    return re.search(r'<html lang="(.*?)"', response.text)[1]


def stored_language(user):
    return User.objects.get(pk=user.pk).language


def speaks_by_itself(response):
    assert response.text.count('id="listen"') == 1
    return "data-automatic" in response.text


@pytest.mark.parametrize(
    ("browser", "own", "shown"),
    [
        ("es-MX,en;q=0.5", "", "es"),
        ("fr", "", "en"),
        ("es", "en", "en"),
        ("en-GB", "es", "es"),
        ("es", "withdrawn", "es"),
    ],
)
def test_a_persons_language_comes_before_the_browsers(signed_in, ana, teacher, browser, own, shown):
    for user, url in ((ana, "/friends/"), (teacher, "/classes/")):
        preferences.set_language(user, own)
        assert language_of(signed_in(user).get(url, headers={"Accept-Language": browser})) == shown


def test_staff_choose_their_own_and_can_go_back_to_the_browsers(signed_in, teacher):
    client = signed_in(teacher)
    for chosen, shown in (("es", "es"), ("", "en")):
        page = client.post("/language/", {"language": chosen, "next": "/password/"}, follow=True)
        assert (language_of(page), stored_language(teacher)) == (shown, chosen)
        assert f'<option value="{chosen}" selected>' in page.text


def test_nonsense_changes_nothing(signed_in, ana):
    client = signed_in(ana)
    assert client.post("/language/", {"language": "xx"}).status_code == 400
    assert Client().post("/language/", {"language": "es"}).url == "/"
    assert language_of(Client().get("/join/?language=<b>")) == "en"
    assert stored_language(ana) == ""
    assert client.post("/language/", {"language": "en", "next": "//elsewhere.test/"}).url == "/"


def test_a_teacher_chooses_for_a_child(signed_in, teacher, school_class, ana):
    device = device_of(ana, school_class)
    url = reverse("people:child_preferences", args=[school_class.pk, ana.pk])
    signed_in(teacher).post(url, {"language": "es", "speech": "on"})
    page = device.get("/friends/")
    assert (language_of(page), speaks_by_itself(page)) == ("es", True)
    signed_in(teacher).post(url, {"language": ""})
    page = device.get("/friends/")
    assert (language_of(page), speaks_by_itself(page)) == ("en", False)


def test_a_childs_choice_follows_them_and_not_the_device(school_class, ana, ben):
    device = device_of(ana, school_class)
    device.post("/language/", {"language": "es"})
    assert language_of(device.get("/friends/")) == "es"
    assert language_of(device.get("/join/")) == "en"
    assert language_of(device.post("/logout/", follow=True)) == "en"
    tap_pictures(device, ben)
    assert language_of(device.get("/friends/")) == "en"
    assert language_of(device_in(school_class).get(f"/join/{ana.pk}/")) == "es"


def test_a_choice_made_while_joining_is_kept_only_by_the_right_pictures(client, school_class, ana):
    assert 'action="/join/code/?language=es"' in client.get("/join/?language=es").text
    names = client.post("/join/code/?language=es", {"code": school_class.code}, follow=True)
    pad = f"/join/{ana.pk}/?language=es"
    assert (language_of(names), f'href="{pad}"' in names.text) == ("es", True)
    assert language_of(client.post(pad, {"pictures": keys_of(ana, right=False)})) == "es"
    assert (stored_language(ana), language_of(client.get("/join/"))) == ("", "en")
    client.post(pad, {"pictures": keys_of(ana)})
    assert (stored_language(ana), language_of(client.get("/friends/"))) == ("es", "es")


def test_friends_switch_only_while_they_are_together(school_class, ana, ben):
    device = device_of(ana, school_class)
    add_friend(device, ben)
    device.post("/language/", {"language": "es"})
    assert language_of(device.get("/friends/")) == "es"
    assert (stored_language(ana), stored_language(ben)) == ("", "")
    device.post(f"/friends/{ana.pk}/leave/")
    assert language_of(device.get("/friends/")) == "en"


def test_offering_spanish_says_who_translated_it(client, signed_in, teacher, school_class, ana):
    staff, child = signed_in(teacher), reverse("people:child", args=[school_class.pk, ana.pk])
    for page in (client.get("/join/"), staff.get("/password/"), staff.get(child)):
        assert "Español" in page.text
        assert "Spanish is translated by an AI model." in page.text


def test_speech_starts_by_itself_only_for_a_child_who_has_it(school_class, ana, ben):
    preferences.set_for_child(ben, language="", speech=True)
    device = device_of(ana, school_class)
    pages = ["/join/code/", "/join/names/", f"/join/{ana.pk}/", "/friends/"]
    pages += [f"/join/{ben.pk}/", f"/friends/add/{ben.pk}/"]
    assert [speaks_by_itself(device.get(url)) for url in pages] == [False] * 4 + [True] * 2
    add_friend(device, ben)
    assert speaks_by_itself(device.get("/friends/"))
    assert not speaks_by_itself(device.get("/join/names/"))


def test_knowing_the_company_costs_one_person_no_query(rf, teacher, ana, django_assert_num_queries):
    request = rf.get("/")
    request.session = {}
    for request.user, company in ((teacher, []), (ana, [ana])):
        with django_assert_num_queries(0):
            assert context_processors.company(request) == {"company": company, "speech_on": False}

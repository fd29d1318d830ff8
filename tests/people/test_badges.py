import pytest
from django.test import Client
from django.utils import timezone

from classroom.people import badges, idle
from classroom.people.actions import children
from classroom.people.models import SchoolClass, User
from tests import factories
from tests.people.steps import (
    add_friend,
    company_on,
    device_in,
    device_of,
    said,
    tap_pictures,
    who_is_on,
)


def token_of(student, school_class):
    student.refresh_from_db()
    return badges.path_for(student, school_class).partition("#")[2]


def scan(token, device=None):
    """Who the device has signed in afterwards."""
    device = device or Client()
    response = device.post("/badge/", {"badge": token})
    assert response.status_code == 302 or "This badge is an old one" in response.text
    return who_is_on(device)


def test_a_printed_badge_never_changes(settings):
    settings.PICTURE_KEY = "key"
    path = badges.path_for(User(pk=7, badge_salt="salt"), SchoolClass(pk=3))
    assert path == "/badge/#7-3-lmer35upwk7mmu6q5kvo73bi"


def test_only_a_post_from_our_page_signs_in(school_class, ana):
    token, device = token_of(ana, school_class), Client(enforce_csrf_checks=True)
    assert "Ana" not in device.get("/badge/", {"badge": token}).text
    assert device.post("/badge/", {"badge": token}).status_code == 403
    assert who_is_on(device) is None


def test_a_badge_replaces_everyone_and_sets_the_device_up(
    school_class, ana, ben, teacher, signed_in
):
    cam = factories.make_student(school_class, "Cam Lee")
    shared, teachers = device_of(ben, school_class), signed_in(teacher)
    add_friend(shared, cam)
    old_key = shared.session.session_key
    for device in (shared, teachers):
        scan(token_of(ana, school_class), device)
        assert company_on(device) == [ana]
    assert idle.resume(old_key, active=False) is None
    teachers.post("/logout/")
    assert "Are you <bdi>Ana</bdi>?" in teachers.get("/join/").text


def test_it_outlasts_a_reprint_a_new_secret_key_and_a_lock(
    school_class, ana, teacher, signed_in, settings
):
    token, device = token_of(ana, school_class), device_in(school_class)
    signed_in(teacher).get(f"/classes/{school_class.pk}/children/cards/")
    for _ in range(5):
        tap_pictures(device, ana, right=False)
    settings.SECRET_KEY = "rotated"
    assert scan(token, device) == ana.pk


@pytest.mark.parametrize(("verb", "pictures_stay"), [("replace-badge", 1), ("reset-pictures", 0)])
def test_one_badge_is_revoked(school_class, ana, ben, teacher, signed_in, verb, pictures_stay):
    anas, bens, finder = token_of(ana, school_class), token_of(ben, school_class), Client()
    scan(anas, finder)
    signed_in(teacher).post(f"/classes/{school_class.pk}/children/{ana.pk}/{verb}/")
    assert finder.get("/friends/").url == "/join/"
    assert (tap_pictures(device_in(school_class), ana).status_code == 302) == pictures_stay
    assert [scan(anas), scan(bens), scan(token_of(ana, school_class))] == [None, ben.pk, ana.pk]


def test_a_dead_badge_does_not_leave_a_child_as_someone_else(school_class, ana, ben):
    token = token_of(ana, school_class)
    children.take_out(school_class, ana)
    assert scan(token, device_of(ben, school_class)) is None


def test_it_follows_a_child_to_a_new_class(school_class, ana):
    token, foxes = token_of(ana, school_class), factories.make_class(ana.school, name="Foxes")
    factories.enrol(ana, foxes)
    assert badges.holder_of(token) == (ana, school_class)
    children.take_out(school_class, ana)
    assert badges.holder_of(token) == (ana, foxes)
    SchoolClass.objects.update(archived_at=timezone.now())
    assert scan(token) is None


def test_nothing_else_is_a_badge(school_class, ana, ben, teacher):
    token = token_of(ana, school_class)
    secret = token.rpartition("-")[2]
    wrong = [
        *("", "\0", "é", token[:-1], token + "\n", token_of(teacher, school_class)),
        f"{ben.pk}-{school_class.pk}-{secret}",
        f"{ana.pk}-{school_class.pk + 1}-{secret}",
        f"{'9' * 18}-{'9' * 18}-{secret}",
        f"{'9' * 5000}-1-{secret}",
    ]
    assert {scan(each) for each in wrong} == {None}


def test_each_card_is_in_its_childs_language(school_class, ana, ben, teacher, signed_in):
    User.objects.filter(pk=ana.pk).update(language="es")
    page = signed_in(teacher).get(f"/classes/{school_class.pk}/children/cards/").text
    _head, anas, bens = page.split("<article")
    assert ('lang="es"' in anas, "Class code" in anas) == (True, False)
    assert ('lang="en"' in bens, "Class code" in bens) == (True, True)


def test_a_new_class_code_ends_the_old_one_once(school_class, ana, ben, teacher, signed_in):
    remembering, playing = device_in(school_class), device_of(ben, school_class)
    client, url, old = signed_in(teacher), f"/classes/{school_class.pk}/code/", school_class.code
    assert "print the cards again" in client.get(url).text
    answers = [client.post(url, {"old_code": old}) for _double_click in range(2)]
    school_class.refresh_from_db()
    assert all(school_class.code in words for words in said(answers[1]))
    assert answers[1].url.endswith("/cards/")

    assert "isn’t right" in Client().post("/join/code/", {"code": old}).text
    assert "Type your class code" in remembering.get("/join/").text
    tap_pictures(remembering, ana)
    assert who_is_on(remembering) is None
    assert company_on(playing) == [ben]
    assert who_is_on(device_of(ana, school_class)) == scan(token_of(ana, school_class)) == ana.pk

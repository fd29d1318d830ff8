import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from classroom import broadcast
from classroom.people import company, idle, throttle
from classroom.people.actions import children
from classroom.people.sessions import SessionStore
from tests import factories
from tests.people.steps import add_friend, company_on, device_of, tap_pictures, who_is_on


@pytest.fixture
def cam(school_class):
    return factories.make_student(school_class, "Cam Diaz")


@pytest.fixture
def device(clock, school_class, ana):
    return device_of(ana, school_class)


@pytest.fixture
def shared(device, ben, cam):
    add_friend(device, ben)
    add_friend(device, cam)
    return device


def topics(*students):
    return [idle.topic(student.pk) for student in students]


def test_a_friend_taps_their_name_and_pictures(device, ana, ben, cam, published):
    assert device.get("/friends/add/").context["names"] == [(ben.pk, "Ben O."), (cam.pk, "Cam D.")]
    assert add_friend(device, ben).url == "/play/"
    assert company_on(device) == [ana, ben]
    assert published == topics(ana, ben)
    page = device.get("/friends/add/")
    assert page.context["names"] == [(cam.pk, "Cam D.")]
    assert "<bdi>Ana</bdi>, <bdi>Ben</bdi>" in page.text


def test_joining_twice_is_joining_once(device, ana, ben, published):
    assert [add_friend(device, each).url for each in (ben, ben, ana)] == ["/play/"] * 3
    assert company_on(device) == [ana, ben]
    assert published == topics(ana, ben)


def test_a_friends_wrong_pictures_count_as_at_the_front_door(device, school_class, ana, ben):
    statuses = [add_friend(device, ben, right=False).status_code for _ in range(5)]
    assert statuses == [200, 200, 200, 200, 429]
    assert add_friend(device, ben).status_code == tap_pictures(device, ben).status_code == 429
    assert throttle.locks_in(school_class).student_ids == {ben.pk}
    assert company_on(device) == [ana]


def test_the_device_becomes_known_to_a_friend(shared, ana, ben):
    assert ben.known_devices.get().device == ana.known_devices.get().device


def test_only_classmates_can_join(device, school, school_class, ana, ben):
    foxes = factories.make_class(school, name="Foxes")
    fox = factories.make_student(foxes, "Fay Fox")
    children.take_out(school_class, ben)
    device.post("/join/code/", {"code": foxes.code})
    assert "There are no more names" in device.get("/friends/add/").text
    assert [add_friend(device, each).url for each in (fox, ben)] == ["/friends/add/"] * 2
    assert company_on(device) == [ana]


def test_a_child_in_two_classes_is_offered_the_devices_class(school, ana, ben):
    foxes = factories.make_class(school, name="Foxes")
    fox = factories.make_student(foxes, "Fay Fox")
    factories.enrol(ana, foxes)
    assert device_of(ana, foxes).get("/friends/add/").context["names"] == [(fox.pk, "Fay F.")]


def test_a_fifth_child_is_told_that_there_is_no_room(shared, school_class, ana, ben, cam):
    dev, eli = (factories.make_student(school_class, name) for name in ("Dev", "Eli"))
    add_friend(shared, dev)
    assert add_friend(shared, eli).url == "/friends/add/"
    assert "There is no room" in shared.get("/friends/add/", follow=True).text
    assert company_on(shared) == [ana, ben, cam, dev]


@pytest.mark.parametrize("leaver", range(3))
def test_any_one_can_leave_even_with_a_double_tap(shared, ana, ben, cam, published, leaver):
    staying, key = [ana, ben, cam], shared.session.session_key
    url = f"/friends/{staying.pop(leaver).pk}/leave/"
    assert shared.get(url).status_code == 405
    assert [shared.post(url).url, shared.post(url).url] == ["/play/", "/play/"]
    assert shared.get("/friends/").context["company"] == staying
    assert idle.resume(key, active=False).company == staying
    assert published == topics(ana, ben, cam)


def test_the_last_to_leave_signs_the_device_out(device, ana, published):
    assert device.post(f"/friends/{ana.pk}/leave/").url == "/join/"
    assert (who_is_on(device), published) == (None, topics(ana))


def test_sign_out_is_for_everyone(shared, ana, ben, cam, published):
    shared.post("/logout/")
    assert published == topics(ana, ben, cam)
    tap_pictures(shared, ben)
    assert company_on(shared) == [ben]


def test_everyone_is_signed_out_when_idle(shared, clock, ana, ben, cam, published):
    clock.advance(minutes=15)
    assert shared.get("/friends/").url == "/join/"
    assert published == topics(ana, ben, cam)


@pytest.mark.parametrize("whose", range(3))
@pytest.mark.parametrize(
    "change",
    [lambda school_class, child: children.reset_pictures(child), children.take_out],
    ids=["reset", "take out"],
)
def test_ending_one_sign_in_leaves_the_others(shared, school_class, ana, ben, cam, change, whose):
    staying = [ana, ben, cam]
    change(school_class, staying.pop(whose))
    assert company_on(shared) == staying  # as a socket finds it, before any page is opened
    assert shared.get("/friends/").context["company"] == staying


def test_a_change_is_saved_before_it_is_published(device, ana, ben, monkeypatch):
    key, seen = device.session.session_key, []
    monkeypatch.setattr(
        broadcast, "publish", lambda _: seen.append(company.ids_in(SessionStore(key)))
    )
    add_friend(device, ben)
    assert seen == [[ana.pk, ben.pk]] * 2


@pytest.mark.parametrize("by", ["socket", "page"])
def test_recording_a_move_does_not_undo_a_leaving(shared, clock, ana, ben, cam, monkeypatch, by):
    note_activity = idle.note_activity

    def ana_leaves_meanwhile(session):
        monkeypatch.setattr(idle, "note_activity", lambda session: None)
        shared.post(f"/friends/{ana.pk}/leave/")
        note_activity(session)

    clock.advance(minutes=1)
    monkeypatch.setattr(idle, "note_activity", ana_leaves_meanwhile)
    key = shared.session.session_key
    if by == "socket":
        idle.resume(key, active=True)
    else:
        shared.get("/friends/")
    assert idle.resume(key, active=False) == idle.Presence(ben, 900, [ben, cam])


def test_joining_does_not_undo_a_sign_out(device, ben, monkeypatch):
    def signed_out_meanwhile(*arguments):
        Session.objects.all().delete()
        return True

    monkeypatch.setattr(throttle, "try_pictures", signed_out_meanwhile)
    assert add_friend(device, ben).status_code == 302
    assert Session.objects.count() == 0


def test_the_pages_are_only_for_a_signed_in_child(signed_in, teacher, ana):
    for client in (Client(), signed_in(teacher)):
        assert {client.get(url).url for url in ("/friends/", "/friends/add/")} == {"/join/"}
        assert client.post(f"/friends/{ana.pk}/leave/").url == "/join/"
        assert add_friend(client, ana).url == "/join/"


def test_a_friends_name_stays_text(device, school_class):
    add_friend(device, factories.make_student(school_class, "<i>Eve</i> X"))
    page = device.get("/friends/").text
    assert (page.count("&lt;i&gt;Eve&lt;/i&gt;"), page.count("<i>")) == (2, 0)

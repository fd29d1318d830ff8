import pytest
from django.contrib.sessions.models import Session

from classroom.people import idle
from classroom.people.actions import children, staff
from tests.people.steps import device_of, who_is_on


@pytest.fixture
def device(clock, school_class, ana):
    return device_of(ana, school_class)


@pytest.fixture
def key(device):
    return device.session.session_key


def time_left(device):
    return device.get("/join/time-left/").json()


def test_pages_are_activity_and_polls_are_not(device, clock, ana, published):
    clock.advance(minutes=14)
    device.get("/")
    clock.advance(minutes=14)
    assert time_left(device) == {"company": [ana.pk], "seconds_left": 60}
    clock.advance(minutes=1)
    assert time_left(device) == {"company": [], "seconds_left": 0}
    assert who_is_on(device) is None
    assert published == [idle.topic(ana.pk)]


def test_saying_i_am_here_starts_the_time_again_unless_it_has_run_out(device, clock, ana):
    clock.advance(minutes=14, seconds=30)
    assert device.post("/join/time-left/").json() == {"company": [ana.pk], "seconds_left": 900}
    clock.advance(minutes=15)
    assert device.post("/join/time-left/").json() == {"company": [], "seconds_left": 0}


def test_a_late_tap_does_not_revive_a_sign_in(device, key, clock):
    clock.advance(minutes=15)
    assert idle.resume(key, active=True) is None
    assert device.get("/play/").url == "/join/"


def test_staff_are_not_signed_out_when_idle(clock, signed_in, teacher):
    client = signed_in(teacher)
    client.get("/classes/")
    clock.advance(hours=1)
    assert client.get("/classes/").status_code == 200


def test_an_hour_of_moves_on_a_socket_keeps_a_child_signed_in(device, key, clock, ana):
    for _ in range(6):
        clock.advance(minutes=10)
        assert idle.resume(key, active=False) == idle.Presence(ana, 300, [ana])
        assert idle.resume(key, active=True) == idle.Presence(ana, 900, [ana])
    assert time_left(device) == {"company": [ana.pk], "seconds_left": 900}


def test_quick_moves_write_nothing(key, clock, ana, django_assert_num_queries):
    clock.advance(seconds=5)
    with django_assert_num_queries(2):
        assert idle.resume(key, active=True) == idle.Presence(ana, 895, [ana])


def test_a_move_racing_sign_out_does_not_bring_the_session_back(key, clock, monkeypatch):
    note_activity = idle.note_activity

    def signed_out_meanwhile(session):
        Session.objects.all().delete()
        note_activity(session)

    monkeypatch.setattr(idle, "note_activity", signed_out_meanwhile)
    clock.advance(minutes=1)
    assert idle.resume(key, active=True) is None
    assert Session.objects.count() == 0


def test_only_a_childs_session_resumes(signed_in, teacher):
    for key in (signed_in(teacher).session.session_key, "", "no-such-session"):
        assert idle.resume(key, active=True) is None
    assert Session.objects.count() == 1


def test_a_rotated_secret_key_keeps_the_session_and_its_key(key, settings, ana):
    settings.SECRET_KEY_FALLBACKS = [settings.SECRET_KEY]
    settings.SECRET_KEY = "a new one"
    assert idle.resume(key, active=True).user == ana
    assert Session.objects.get().pk == key


@pytest.mark.parametrize(
    "change",
    [
        lambda school_class, ana: children.reset_pictures(ana),
        children.take_out,
        lambda school_class, ana: staff.deactivate(ana),
    ],
    ids=["reset", "take out", "deactivate"],
)
def test_changes_that_end_a_sign_in(device, key, school_class, ana, ben, published, change):
    bens = device_of(ben, school_class)
    change(school_class, ana)
    assert published == [idle.topic(ana.pk)]
    assert idle.resume(key, active=False) is None
    assert time_left(device)["company"] == []
    assert time_left(bens)["company"] == [ben.pk]


def test_signed_in_pages_are_not_cached(device, signed_in, teacher):
    for response in (device.get("/", follow=True), signed_in(teacher).get("/classes/")):
        assert "no-store" in response["Cache-Control"]

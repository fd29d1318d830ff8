import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client

from classroom.people import devices, throttle, tokens
from classroom.people.actions import children
from classroom.people.devices import Device
from classroom.people.models import Failure, KnownDevice
from tests import factories
from tests.people.steps import device_in, device_of, tap_pictures, who_is_on

LET_IN, WRONG, LOCKED = 302, 200, 429


pytestmark = pytest.mark.usefixtures("clock")


def guess(device, student, times=1):
    return [tap_pictures(device, student, right=False).status_code for _ in range(times)]


def type_code(device, code):
    return device.post("/join/code/", {"code": code}).status_code


def new_device(address="school"):
    return Device(tokens.new_token(), address)


def test_five_wrong_tries_lock_for_a_quarter_of_an_hour(school_class, ana, ben, clock):
    device = device_in(school_class)
    assert guess(device, ana, 5) == [WRONG] * 4 + [LOCKED]
    assert "Put your hand up" in device.get(f"/join/{ana.pk}/").text
    clock.advance(minutes=14)
    assert tap_pictures(device, ana).status_code == LOCKED
    assert who_is_on(device) is None
    assert tap_pictures(device, ben).status_code == LET_IN
    clock.advance(minutes=1)
    assert tap_pictures(device, ana).status_code == LET_IN


def test_dropping_cookies_gives_fifteen_guesses_a_day(school_class, ana, clock):
    for _ in range(24):
        guess(device_in(school_class), ana, 2)
        clock.advance(minutes=30)
    assert Failure.objects.count() == 15
    assert tap_pictures(device_in(school_class), ana).status_code == LOCKED


def test_a_stranger_never_locks_a_device_the_child_has_used(school_class, ana):
    others = children.add_children(school_class, [(f"Child{n}", "") for n in range(9)]).new
    anas = device_of(ana, school_class)
    anas.post("/logout/")
    for student in [ana, *others]:
        guess(device_in(school_class), student, 5)

    assert Failure.objects.count() == 40
    assert throttle.locks_in(school_class).new_devices
    assert tap_pictures(device_in(school_class), others[-1]).status_code == LOCKED
    assert guess(anas, ana) == [WRONG]
    assert tap_pictures(anas, ana).status_code == LET_IN
    assert Failure.objects.count() == 40  # her success gives the stranger nothing back


def test_a_used_device_has_its_own_limit(school_class, ana):
    first, second = device_of(ana, school_class), device_of(ana, school_class)
    guess(first, ana, 5)
    assert tap_pictures(first, ana).status_code == LOCKED
    assert throttle.locks_in(school_class).student_ids == {ana.pk}
    assert tap_pictures(second, ana).status_code == LET_IN


def test_one_device_cannot_work_through_the_class(school_class, ana, ben):
    others = children.add_children(school_class, [(f"Child{n}", "") for n in range(5)]).new
    device = device_of(ana, school_class)
    for student in others:
        guess(device, student, 3)
    assert tap_pictures(device, ben).status_code == LOCKED
    assert throttle.locks_in(school_class) == throttle.Locks(frozenset(), True, False)
    assert tap_pictures(device, ana).status_code == LET_IN
    assert tap_pictures(device_in(school_class), ben).status_code == LET_IN


@pytest.mark.parametrize("whom", ["child", "class"])
def test_the_teacher_sees_a_lock_and_lifts_it(signed_in, teacher, school_class, ana, ben, whom):
    device = device_in(school_class)
    guess(device, ana, 5)
    guess(device, ben, 4)
    staff, page = signed_in(teacher), f"/classes/{school_class.pk}/children/"
    assert "1 child is locked out" in staff.get(page).text
    assert staff.get(page).context["locks"].student_ids == {ana.pk}
    staff.post(f"{page}{ana.pk}/unlock/" if whom == "child" else f"{page}unlock/")
    assert "locked out" not in staff.get(page).text
    assert tap_pictures(device, ana).status_code == LET_IN


def test_unlocking_a_class_leaves_other_classes_locked(school, school_class, ana):
    guess(device_in(school_class), ana, 5)
    throttle.unlock_class(factories.make_class(school, name="Foxes"))
    assert throttle.locks_in(school_class).student_ids == {ana.pk}


def test_wrong_codes_lock_the_device_briefly(client, school_class, clock):
    assert [type_code(client, "NOPE") for _ in range(11)] == [WRONG] * 10 + [LOCKED]
    assert type_code(client, school_class.code) == LOCKED
    assert type_code(Client(), school_class.code) == LET_IN
    clock.advance(minutes=5)
    assert type_code(client, school_class.code) == LET_IN


def test_wrong_codes_without_cookies_lock_the_address(school_class, ana, monkeypatch):
    monkeypatch.setattr(throttle, "CODES_PER_ADDRESS", {throttle.DAY: 3})
    anas = device_of(ana, school_class)
    assert [type_code(Client(), "NOPE") for _ in range(4)] == [WRONG] * 3 + [LOCKED]
    assert type_code(anas, school_class.code) == LET_IN
    assert type_code(Client(REMOTE_ADDR="192.0.2.7"), school_class.code) == LET_IN


def test_an_ipv6_network_is_one_address(rf):
    def address(text):
        return devices.device_of(rf.get("/", REMOTE_ADDR=text)).address

    assert address("2001:db8::1") == address("2001:db8::2") != address("2001:db8:1::1")
    assert address("::ffff:192.0.2.7") == address("192.0.2.7") != address("::ffff:192.0.2.8")


def test_a_school_of_six_hundred_behind_one_address_gets_in(client, school_class, clock):
    """Every child mistypes the code four times; then a class gets its pictures wrong thrice."""
    address = devices.device_of(client.get("/join/").wsgi_request).address
    Failure.objects.bulk_create(
        Failure(
            kind="code", at=clock.now, device=str(child), address=address, on_known_device=False
        )
        for child in range(600 - 27)
        for _ in range(4)
    )
    students = children.add_children(school_class, [(f"Child{n}", "") for n in range(27)]).new
    seats = [(Client(), student) for student in students]
    for device, student in seats:
        typed = [type_code(device, code) for code in ["NOPE"] * 4 + [school_class.code]]
        assert typed == [WRONG] * 4 + [LET_IN]
        assert guess(device, student, 3) == [WRONG] * 3
    assert [tap_pictures(*seat).status_code for seat in seats] == [LET_IN] * 27


@pytest.mark.django_db(transaction=True)
def test_simultaneous_guesses_do_not_overshoot(school_class, ana):
    together = threading.Barrier(12)

    def guesses_looked_at(_thread):
        looked_at = 0
        together.wait()
        for _ in range(3):
            try:
                throttle.try_pictures(new_device(), school_class, ana, ["wrong"])
                looked_at += 1
            except throttle.Locked:
                pass
        connection.close()
        return looked_at

    with ThreadPoolExecutor(12) as pool:
        looked_at = sum(pool.map(guesses_looked_at, range(12)))
    assert Failure.objects.count() == looked_at <= 5


def test_old_failures_and_devices_are_forgotten(school_class, ana, clock):
    device = device_of(ana, school_class)
    guess(device, ana)
    clock.advance(hours=23)
    guess(device, ana)
    clock.advance(hours=1)
    throttle.forget_old_failures()
    assert (Failure.objects.count(), KnownDevice.objects.count()) == (1, 1)
    clock.advance(days=365)
    throttle.forget_old_failures()
    assert (Failure.objects.count(), KnownDevice.objects.count()) == (0, 0)


def log_in(device, email, password=factories.PASSWORD):
    return device.post("/login/", {"email": email, "password": password}).status_code


def test_password_guesses_are_limited_but_spare_the_teachers_own_device(client, teacher, clock):
    log_in(client, teacher.email)
    client.post("/logout/")
    for email in (teacher.email.upper(), "nobody@school.example"):
        assert [log_in(Client(), email, "wrong") for _ in range(11)] == [WRONG] * 10 + [LOCKED]
    assert log_in(Client(), teacher.email) == LOCKED
    assert log_in(client, teacher.email) == LET_IN
    clock.advance(minutes=15)
    assert log_in(Client(), teacher.email) == LET_IN


def test_one_address_cannot_try_many_accounts(teacher, monkeypatch):
    monkeypatch.setattr(throttle, "PASSWORDS_PER_ADDRESS", {throttle.DAY: 2})
    tries = [log_in(Client(), f"guess{n}@school.example") for n in range(3)]
    assert tries == [WRONG, WRONG, LOCKED]

"""What people do at the sign-in pages, through Django's test client."""

from django.contrib.auth import SESSION_KEY
from django.contrib.messages import get_messages
from django.test import Client

from classroom.people import idle
from classroom.people.pictures import pictures_for


def device_in(school_class, **defaults):
    """A new browser on which the class code has been typed."""
    device = Client(**defaults)
    assert device.post("/join/code/", {"code": school_class.code}).status_code == 302
    return device


def keys_of(student, *, right=True):
    return " ".join(picture.key for picture in pictures_for(student)[:: 1 if right else -1])


def tap_pictures(device, student, *, right=True):
    return device.post(f"/join/{student.pk}/", {"pictures": keys_of(student, right=right)})


def add_friend(device, student, *, right=True):
    return device.post(f"/friends/add/{student.pk}/", {"pictures": keys_of(student, right=right)})


def company_on(device):
    return idle.resume(device.session.session_key, active=False).company


def device_of(student, school_class):
    device = device_in(school_class)
    assert tap_pictures(device, student).status_code == 302
    return device


def who_is_on(device):
    user_id = device.session.get(SESSION_KEY)
    return user_id and int(user_id)


def said(response):
    return [str(message) for message in get_messages(response.wsgi_request)]

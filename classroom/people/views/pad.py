"""The picture pad, for a child who is signing in and for a friend who is joining them."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from classroom.people import access, devices, throttle
from classroom.people.models import SchoolClass, User
from classroom.people.names import short_names
from classroom.people.pictures import PICTURES


def ask_for_pictures(
    request: HttpRequest,
    template: str,
    school_class: SchoolClass,
    student: User,
    let_in: Callable[[devices.Device], HttpResponse],
) -> HttpResponse:
    device = devices.device_of(request)
    tried = request.method == "POST"
    try:
        keys = request.POST.get("pictures", "").split()
        if tried and throttle.try_pictures(device, school_class, student, keys):
            return devices.remember_device(let_in(device), device)
        locked = throttle.pictures_are_locked(device, school_class, student)
    except throttle.Locked:
        locked = True
    context = {
        "name": short_names({student, *access.students_in(school_class)})[student.pk],
        "read_aloud": student.speech,
        "pictures": PICTURES,
        "wrong": tried,
        "locked": locked,
    }
    response = render(request, template, context, status=429 if locked else 200)
    return devices.remember_device(response, device)

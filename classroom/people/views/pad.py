"""The picture pad, for a child who is signing in and for a friend who is joining them."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from classroom.people import access, asks, devices, languages, throttle
from classroom.people.models import SchoolClass, User
from classroom.people.names import short_names
from classroom.people.pictures import PICTURES

LetIn = Callable[[devices.Device], HttpResponse]


def ask_for_pictures(
    request: HttpRequest, template: str, school_class: SchoolClass, student: User, let_in: LetIn
) -> HttpResponse:
    device = devices.device_of(request)
    if "teacher" in request.POST:
        response = _ask_teacher(request, device, school_class, student, let_in)
        return devices.remember_device(response, device)
    tried = request.method == "POST"
    try:
        keys = request.POST.get("pictures", "").split()
        if tried and throttle.try_pictures(device, school_class, student, keys):
            return devices.remember_device(let_in(device), device)
        locked = throttle.pictures_are_locked(device, school_class, student)
    except throttle.Locked:
        locked = True
    ask = None if tried else asks.ask_at(device, student)
    context = {
        "name": short_names({student, *access.students_in(school_class)})[student.pk],
        "read_aloud": student.speech,
        "pictures": PICTURES,
        "wrong": tried,
        "locked": locked,
        "ask": ask,
    }
    response = render(request, template, context, status=429 if locked and not ask else 200)
    return devices.remember_device(response, device)


def _ask_teacher(
    request: HttpRequest,
    device: devices.Device,
    school_class: SchoolClass,
    student: User,
    let_in: LetIn,
) -> HttpResponse:
    match request.POST["teacher"]:
        case "ask":
            asks.ask(device, school_class, student)
        case "enter" if asks.use_grant(device, student):
            throttle.forgive(student, device)
            return let_in(device)
        case "cancel":
            asks.withdraw(device)
    return redirect(request.path + languages.carried(request))

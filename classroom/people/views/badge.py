"""Where a badge leads. Opening the page does nothing, so a link's preview signs nobody in."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from classroom.people import badges, devices, idle, languages, throttle
from classroom.people.actions.sign_ins import sign_in, sign_out


@never_cache
@sensitive_post_parameters()
@idle.passive
def badge(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        with translation.override(languages.for_joining(request)):
            return render(request, "people/badge.html")
    found = badges.holder_of(request.POST.get("badge", ""))
    if found is None:
        # The device has changed hands, and this child must not carry on as the last one.
        sign_out(request)
        with translation.override(languages.for_joining(request)):
            return render(request, "people/dead_badge.html", status=403)
    student, school_class = found
    device = devices.device_of(request)
    sign_in(request, student, device)
    throttle.forgive(student, device)
    response = redirect("play:home")
    devices.remember_class(response, school_class)
    devices.remember_child(response, student)
    return devices.remember_device(response, device)

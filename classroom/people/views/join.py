"""Children's sign-in: the class code, their name, then their three pictures."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from classroom.people import access, devices, idle, languages, throttle
from classroom.people.actions.preferences import set_language
from classroom.people.actions.sign_ins import sign_in
from classroom.people.forms.join import CodeForm
from classroom.people.names import first_name, name_list
from classroom.people.views.pad import ask_for_pictures
from classroom.people.views.posted import posted


@never_cache
@idle.passive
def join(request: HttpRequest) -> HttpResponse:
    """The first step that the device can't skip."""
    school_class = devices.remembered_class(request)
    if school_class is None or request.method == "POST":
        return code(request)
    students = {student.pk: student for student in access.students_in(school_class)}
    last = students.get(devices.last_child_id(request) or 0)
    if last is None or request.user.is_authenticated:
        return names(request)
    context = {
        "student_id": last.pk,
        "name": first_name(last, students.values()),
        "read_aloud": last.speech,
    }
    return _step(request, "people/join_again.html", context)


@never_cache
@idle.passive
def code(request: HttpRequest) -> HttpResponse:
    device = devices.device_of(request)
    # The projector's QR code fills it in.
    form = CodeForm(posted(request), initial={"code": request.GET.get("code", "")})
    status = 200
    with translation.override(languages.for_joining(request)):
        if form.is_valid():
            try:
                if school_class := throttle.try_code(device, form.cleaned_data["code"]):
                    onward = redirect(reverse("people:join") + languages.carried(request))
                    devices.remember_class(onward, school_class)
                    return devices.remember_device(onward, device)
                form.add_error("code", _("That code isn’t right. Look again and try once more."))
            except throttle.Locked:
                form.add_error("code", _("Too many tries. Wait a little, and ask your teacher."))
                status = 429
    response = _step(request, "people/join_code.html", {"form": form, "locked": status == 429})
    response.status_code = status
    return devices.remember_device(response, device)


@never_cache
@idle.passive
def names(request: HttpRequest) -> HttpResponse:
    school_class = devices.remembered_class(request)
    if school_class is None:
        return redirect("people:join")
    context = {"school_class": school_class, "names": name_list(access.students_in(school_class))}
    return _step(request, "people/join_name.html", context)


@never_cache
@idle.passive
def pictures(request: HttpRequest, student_id: int) -> HttpResponse:
    school_class = devices.remembered_class(request)
    student = school_class and access.students_in(school_class).filter(pk=student_id).first()
    if not school_class or not student:
        return redirect("people:join")

    def let_in(device: devices.Device) -> HttpResponse:
        sign_in(request, student, device)
        if language := languages.asked_for(request):
            set_language(student, language)
        return devices.remember_child(redirect("play:home"), student)

    with translation.override(languages.for_joining(request, student)):
        return ask_for_pictures(request, "people/join_pictures.html", school_class, student, let_in)


def _step(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    with translation.override(languages.for_joining(request)):
        return render(request, template, context)

"""Children's sign-in: the class code, their name, then their three pictures."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from classroom.people import access, devices, idle, throttle
from classroom.people.actions.sign_ins import sign_in
from classroom.people.forms.join import CodeForm
from classroom.people.names import short_names, sort_key
from classroom.people.pictures import PICTURES
from classroom.people.views.posted import posted


@never_cache
@idle.passive
def join(request: HttpRequest) -> HttpResponse:
    school_class = devices.remembered_class(request)
    if school_class is None or request.method == "POST":
        return code(request)
    names = short_names(access.students_in(school_class))
    context = {
        "school_class": school_class,
        "names": sorted(names.items(), key=lambda item: sort_key(item[1])),
    }
    return render(request, "people/join_name.html", context)


@never_cache
@idle.passive
def code(request: HttpRequest) -> HttpResponse:
    device = devices.device_of(request)
    form = CodeForm(posted(request))
    status = 200
    if form.is_valid():
        try:
            if school_class := throttle.try_code(device, form.cleaned_data["code"]):
                response = devices.remember_class(redirect("people:join"), school_class)
                return devices.remember_device(response, device)
            form.add_error("code", _("That code isn’t right. Look again and try once more."))
        except throttle.Locked:
            form.add_error("code", _("Too many tries. Wait a little, and ask your teacher."))
            status = 429
    response = render(request, "people/join_code.html", {"form": form}, status=status)
    return devices.remember_device(response, device)


@never_cache
@idle.passive
def pictures(request: HttpRequest, student_id: int) -> HttpResponse:
    school_class = devices.remembered_class(request)
    if school_class is None:
        return redirect("people:join")
    students = {student.pk: student for student in access.students_in(school_class)}
    if student_id not in students:
        return redirect("people:join")
    student = students[student_id]
    device = devices.device_of(request)
    tried = request.method == "POST"
    try:
        keys = request.POST.get("pictures", "").split()
        if tried and throttle.try_pictures(device, school_class, student, keys):
            sign_in(request, student, device)
            return devices.remember_device(redirect("play:home"), device)
        locked = throttle.pictures_are_locked(device, school_class, student)
    except throttle.Locked:
        locked = True
    context = {
        "name": short_names(students.values())[student_id],
        "pictures": PICTURES,
        "wrong": tried,
        "locked": locked,
    }
    response = render(request, "people/join_pictures.html", context, status=429 if locked else 200)
    return devices.remember_device(response, device)


@never_cache
@require_GET
@idle.passive
def time_left(request: HttpRequest) -> HttpResponse:
    """For idle.js, which can't see moves on a socket or what other tabs do."""
    if request.user.is_authenticated and request.user.is_student:
        return JsonResponse(
            {"student": request.user.pk, "seconds_left": idle.seconds_left(request.session)}
        )
    return JsonResponse({"student": None, "seconds_left": 0})

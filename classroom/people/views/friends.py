"""Sharing a device: a friend taps their own name and their own pictures."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from classroom.people import access, devices
from classroom.people.access import SignedInRequest, student_required
from classroom.people.actions import friends
from classroom.people.company import MOST_AT_A_DEVICE, company_of
from classroom.people.models import SchoolClass, User
from classroom.people.names import name_list, short_names
from classroom.people.views.pad import ask_for_pictures


@require_safe
@student_required
def who_is_here(request: SignedInRequest) -> HttpResponse:
    here = company_of(request.user, request.session)
    context = {"names": short_names(here).items(), "has_room": len(here) < MOST_AT_A_DEVICE}
    return render(request, "people/company.html", context)


@require_safe
@student_required
def add_friend(request: SignedInRequest) -> HttpResponse:
    here = company_of(request.user, request.session)
    if len(here) >= MOST_AT_A_DEVICE:
        return redirect("people:company")
    school_class = _class_of(request, here)
    everyone = name_list(access.students_in(school_class)) if school_class else []
    taken = {student.pk for student in here}
    names = [(student_id, name) for student_id, name in everyone if student_id not in taken]
    return render(request, "people/friend_name.html", {"names": names})


@student_required
def friend_pictures(request: SignedInRequest, student_id: int) -> HttpResponse:
    here = company_of(request.user, request.session)
    if student_id in (student.pk for student in here):
        return redirect("play:home")  # as after a double tap, or Back
    school_class = _class_of(request, here)
    friend = school_class and access.students_in(school_class).filter(pk=student_id).first()
    if not school_class or not friend or len(here) >= MOST_AT_A_DEVICE:
        return redirect("people:add_friend")

    def let_in(device: devices.Device) -> HttpResponse:
        friends.join(request, friend, device)
        return redirect("play:home")

    return ask_for_pictures(request, "people/friend_pictures.html", school_class, friend, let_in)


@require_POST
@student_required
def remove_friend(request: SignedInRequest, student_id: int) -> HttpResponse:
    if staying := friends.leave(request, student_id):
        return devices.remember_child(redirect("play:home"), staying[0])
    return redirect("people:join")


def _class_of(request: SignedInRequest, company: list[User]) -> SchoolClass | None:
    """A class that they are all in: the device's own, if that is one."""
    classes = SchoolClass.objects.select_related("school").order_by("pk")
    for student in company:
        classes &= access.classes_for(student)
    shared = list(classes)
    remembered = devices.remembered_class(request)
    return remembered if remembered in shared else next(iter(shared), None)

from django.http import HttpResponse
from django.shortcuts import render

from classroom.assignments.access import get_assignment
from classroom.people.access import (
    SignedInRequest,
    administrator_required,
    get_class,
    staff_required,
)


@staff_required
def session_report(request: SignedInRequest, assignment_id: int) -> HttpResponse:
    get_assignment(request.user, assignment_id)
    return render(request, "staff_base.html")


@staff_required
def class_report(request: SignedInRequest, class_id: int) -> HttpResponse:
    context = {"school_class": get_class(request.user, class_id), "tab": "report"}
    return render(request, "people/class_base.html", context)


@administrator_required
def overview(request: SignedInRequest) -> HttpResponse:
    return render(request, "staff_base.html")

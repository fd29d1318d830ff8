from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone

from classroom.assignments.access import get_assignment
from classroom.assignments.describe import summary
from classroom.people.access import (
    SignedInRequest,
    administrator_required,
    get_class,
    staff_required,
)
from classroom.reports.overview import by_school
from classroom.reports.school_class import class_report
from classroom.reports.session import session_report


@staff_required
def session(request: SignedInRequest, assignment_id: int) -> HttpResponse:
    assignment = get_assignment(request.user, assignment_id, or_archived=True)
    now = timezone.now()
    context = {
        "assignment": assignment,
        "summary": summary(assignment),
        "is_open": assignment.is_open(now),
        "is_to_come": now < assignment.opens_at and not assignment.ended_at,
        "unfolded": request.GET.get("show") == "all",
    }
    # A district's administrator may be in another time zone than this school.
    with timezone.override(assignment.school_class.school.zone):
        context["report"] = session_report(assignment)
        return render(request, "reports/session.html", context)


@staff_required
def one_class(request: SignedInRequest, class_id: int) -> HttpResponse:
    school_class = get_class(request.user, class_id, or_archived=True)
    lowest_first = request.GET.get("order") == "accuracy"
    context = {
        "school_class": school_class,
        "tab": "report",
        "report": class_report(school_class, lowest_first=lowest_first),
        "lowest_first": lowest_first,
    }
    return render(request, "reports/class.html", context)


@administrator_required
def overview(request: SignedInRequest) -> HttpResponse:
    return render(request, "reports/overview.html", {"schools": by_school(request.user)})

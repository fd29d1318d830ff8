from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from classroom.assignments.access import get_assignment
from classroom.assignments.actions import create_assignment
from classroom.assignments.describe import summary
from classroom.assignments.forms import SessionForm
from classroom.people.access import SignedInRequest, get_class, staff_required, students_in

ENDED_ON_A_PAGE = 25


@staff_required
def session_list(request: SignedInRequest, class_id: int) -> HttpResponse:
    school_class = get_class(request.user, class_id)
    sessions = school_class.assignments.filter(practice_for=None).order_by("-created_at", "-pk")
    page = Paginator(sessions.exclude(ended_at=None), ENDED_ON_A_PAGE).get_page(
        request.GET.get("page")
    )
    context = {
        "school_class": school_class,
        "tab": "sessions",
        "has_children": students_in(school_class).exists(),
        "open": [(each, summary(each)) for each in sessions.filter(ended_at=None)],
        "ended": [(each, summary(each)) for each in page],
        "page": page,
    }
    with timezone.override(school_class.school.zone):
        return render(request, "assignments/list.html", context)


@staff_required
def new_session(request: SignedInRequest, class_id: int) -> HttpResponse:
    school_class = get_class(request.user, class_id)
    form = SessionForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        assignment = create_assignment(
            school_class, request.user, options=form.options(), **form.cleaned_data
        )
        return redirect("hosting:board", assignment.pk)
    return render(request, "assignments/new.html", {"school_class": school_class, "form": form})


@staff_required
def copy(request: SignedInRequest, assignment_id: int) -> HttpResponse:
    return redirect("assignments:new", get_assignment(request.user, assignment_id).school_class_id)

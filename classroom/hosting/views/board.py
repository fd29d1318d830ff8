from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classroom.assignments.access import get_assignment
from classroom.assignments.describe import summary
from classroom.hosting.board import board_for
from classroom.people.access import SignedInRequest, staff_required
from classroom.play import flow, seating
from classroom.play.views.polling import polled


@require_safe
@staff_required
def board(request: SignedInRequest, assignment_id: int) -> HttpResponse:
    assignment = get_assignment(request.user, assignment_id)
    context = {
        "assignment": assignment,
        "school_class": assignment.school_class,
        "tab": "sessions",
        "summary": summary(assignment),
        "board": board_for(assignment),
    }
    return polled(request, "hosting/board.html", context)


@require_POST
@staff_required
def start_waiting(request: SignedInRequest, assignment_id: int) -> HttpResponse:
    assignment = get_assignment(request.user, assignment_id)
    if not seating.start_waiting(assignment.pk, timezone.now()):
        messages.info(request, _("No table was waiting to start."))
    return redirect("hosting:board", assignment.pk)


@require_POST
@staff_required
def end(request: SignedInRequest, assignment_id: int) -> HttpResponse:
    assignment = get_assignment(request.user, assignment_id)
    flow.end_session(assignment.pk, timezone.now())
    return redirect("reports:session", assignment.pk)

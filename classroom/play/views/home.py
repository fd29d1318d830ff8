from django.db.models import Exists, OuterRef
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from classroom.assignments.access import assignments_for, get_assignment
from classroom.people import idle
from classroom.people.access import SignedInRequest, student_required
from classroom.people.company import company_of
from classroom.play import flow, seating
from classroom.play.models import Arrival
from classroom.play.views.polling import polled


@require_safe
@student_required
def home(request: SignedInRequest) -> HttpResponse:
    return _home(request)


@idle.passive
@require_safe
@student_required
def home_poll(request: SignedInRequest) -> HttpResponse:
    return _home(request)


def _home(request: SignedInRequest) -> HttpResponse:
    arrivals = Arrival.objects.filter(assignment=OuterRef("pk"), student=request.user)
    sessions = (
        assignments_for(request.user)
        .filter(ended_at=None, practice_for=None)
        .annotate(
            begun=Exists(arrivals), finished=Exists(arrivals.exclude(table__finished_at=None))
        )
        .order_by("finished", "-begun", "-created_at")
    )
    return polled(request, "play/home.html", {"sessions": sessions})


@require_POST
@student_required
def arrive(request: SignedInRequest, assignment_id: int) -> HttpResponse:
    assignment, now = get_assignment(request.user, assignment_id), timezone.now()
    company = company_of(request.user, request.session)
    try:
        table = seating.arrive(company, assignment.pk, now)
    except seating.SessionEnded:
        return redirect("play:home")
    flow.set_away(company, table.pk, now, away=False)
    return redirect("play:table", assignment.pk)

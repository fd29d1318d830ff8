"""The child's home, and the way from it to a seat."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from classroom.assignments.access import get_assignment
from classroom.assignments.models import Assignment, PlayAs, Way
from classroom.people import idle
from classroom.people.access import SignedInRequest, student_required
from classroom.people.company import MOST_AT_A_DEVICE, company_of
from classroom.people.models import User
from classroom.play import presence, seating
from classroom.play.on_offer import games_for
from classroom.play.progress import progress_of
from classroom.play.tutorials import offers
from classroom.play.tutorials.catalog import tutorial_for
from classroom.play.views.polling import polled

MOST_FINISHED_SHOWN = 2


@require_safe
@student_required
def home(request: SignedInRequest) -> HttpResponse:
    company = company_of(request.user, request.session)
    context = {"has_room": len(company) < MOST_AT_A_DEVICE, "progress": progress_of(company)}
    return polled(request, "play/home.html", context | _assigned(company))


@idle.passive
@require_safe
@student_required
def home_poll(request: SignedInRequest) -> HttpResponse:
    if "shown" not in request.GET:
        return redirect("play:home")
    company = company_of(request.user, request.session)
    return polled(request, "play/home.html", _assigned(company))


def _assigned(company: list[User]) -> dict[str, object]:
    games = games_for(company, timezone.now())
    to_play = [game for game in games if not game.finished]
    first = to_play[0] if to_play else None
    in_pairs = first and first.session.play_as == PlayAs.PARTNERS and not first.begun
    return {
        "first": first,
        "others": to_play[1:],
        "finished": [game for game in games if game.finished][:MOST_FINISHED_SHOWN],
        "needs_partner": in_pairs and len(company) == 1,
    }


@require_POST
@student_required
def begin(request: SignedInRequest, assignment_id: int) -> HttpResponse:
    return offer_or_seat(request, get_assignment(request.user, assignment_id))


@require_POST
@student_required
def arrive(request: SignedInRequest, assignment_id: int) -> HttpResponse:
    """To a seat, with the tutorial done or declined."""
    assignment = get_assignment(request.user, assignment_id)
    company = company_of(request.user, request.session)
    offers.note_answered(company, tutorial_for(assignment, company))
    return _seat(request, company, assignment)


def offer_or_seat(request: SignedInRequest, assignment: Assignment) -> HttpResponse:
    company = company_of(request.user, request.session)
    if offers.is_due(company, assignment):
        return redirect("play:offer", assignment.pk)
    return _seat(request, company, assignment)


def _seat(request: SignedInRequest, company: list[User], assignment: Assignment) -> HttpResponse:
    now = timezone.now()
    if assignment.way == Way.CARDS and assignment.is_open(now):
        return redirect("play:pad", assignment.pk)
    try:
        table = seating.arrive(company, assignment.pk, now)
    except (seating.SessionEnded, Assignment.DoesNotExist):  # it may just have been deleted
        return redirect("play:home")
    presence.come_back(company, assignment.pk, request.session.session_key or "", now)
    return redirect("play:table" if table else "play:wait", assignment.pk)

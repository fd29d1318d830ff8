from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from classroom.assignments.access import get_assignment
from classroom.assignments.audience import options_at_device
from classroom.assignments.models import Assignment
from classroom.people import idle
from classroom.people.access import SignedInRequest, student_required
from classroom.people.company import company_of
from classroom.play.live import messages
from classroom.play.screens import regions, replies
from classroom.play.tutorials import offers, runs, screen
from classroom.play.tutorials.catalog import TUTORIALS, Tutorial, tutorial_for
from classroom.play.views.asking import changes_since
from games.engine import Refused


@require_safe
@student_required
def offer(request: SignedInRequest, assignment_id: int) -> HttpResponse:
    assignment = get_assignment(request.user, assignment_id)
    company = company_of(request.user, request.session)
    # "Back" from a table comes here, and mustn't lead into a tutorial while the table waits.
    if not offers.is_due(company, assignment):
        return redirect("play:home")
    context = {"assignment": assignment, "options": options_at_device(assignment, company)}
    return render(request, "play/tutorial/offer.html", context)


@require_POST
@student_required
def accept(request: SignedInRequest, assignment_id: int) -> HttpResponse:
    _start(request, *_find(request, assignment_id=assignment_id))
    return redirect("play:session_tutorial", assignment_id)


@require_safe
@student_required
def choose(request: SignedInRequest) -> HttpResponse:
    return render(request, "play/tutorial/choose.html", {"tutorials": TUTORIALS.values()})


@require_POST
@student_required
def replay(request: SignedInRequest, name: str) -> HttpResponse:
    _start(request, *_find(request, name=name))
    return redirect("play:tutorial", name)


@require_safe
@student_required
def table(request: SignedInRequest, /, **address: Any) -> HttpResponse:
    tutorial, assignment = _find(request, **address)
    run = runs.Run(request.session, tutorial, assignment)
    context = {
        "run": run,
        "game": run.tutorial.game.value,
        "title": run.tutorial.game.label,
        "regions": _draw(request, run, assignment),
    }
    return render(request, "play/tutorial/table.html", context)


@require_POST
@student_required
def move(request: SignedInRequest, /, **address: Any) -> HttpResponse:
    tutorial, assignment = _find(request, **address)
    run = runs.Run(request.session, tutorial, assignment)
    move_id, refusal = "", None
    try:
        message = messages.parse(request.POST.get("message", ""))
        move_id = message.move.id
        run.play(message.move, position=message.round_id)
    except Refused as refused:
        refusal = refused
    drawn = _draw(request, run, assignment)
    return HttpResponse(regions.as_swaps([*drawn.values(), replies.reply(move_id, refusal)]))


@idle.passive
@require_safe
@student_required
def poll(request: SignedInRequest, assignment_id: int) -> HttpResponse:
    assignment = get_assignment(request.user, assignment_id)
    company = company_of(request.user, request.session)
    offers.note_learning(company, tutorial_for(assignment, company), assignment, timezone.now())
    return changes_since(request, [screen.pause(paused=bool(assignment.paused_at))])


def _draw(
    request: SignedInRequest, run: runs.Run, assignment: Assignment | None
) -> dict[str, regions.Region]:
    paused = bool(assignment and assignment.paused_at)
    return screen.draw(run, company_of(request.user, request.session), paused=paused)


def _find(
    request: SignedInRequest, *, name: str = "", assignment_id: int | None = None
) -> tuple[Tutorial, Assignment | None]:
    """A session's tutorial goes by the session, as its name in the address would tell a level."""
    if assignment_id is not None:
        assignment = get_assignment(request.user, assignment_id)
        return tutorial_for(assignment, company_of(request.user, request.session)), assignment
    if name not in TUTORIALS:
        raise Http404
    return TUTORIALS[name], None


def _start(request: SignedInRequest, tutorial: Tutorial, assignment: Assignment | None) -> None:
    offers.note_answered(company_of(request.user, request.session), tutorial)
    runs.start(request.session, tutorial, assignment)

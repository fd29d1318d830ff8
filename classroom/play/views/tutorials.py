from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from classroom.assignments.access import get_assignment
from classroom.assignments.models import Assignment
from classroom.people.access import SignedInRequest, student_required
from classroom.people.company import company_of
from classroom.play.live import messages
from classroom.play.screens import regions, replies
from classroom.play.tutorials import offers, runs, screen
from classroom.play.tutorials.catalog import TUTORIALS, Tutorial, tutorial_for
from games.engine import Refused


@require_safe
@student_required
def offer(request: SignedInRequest, assignment_id: int) -> HttpResponse:
    assignment = get_assignment(request.user, assignment_id)
    # "Back" from a table comes here, and mustn't lead into a tutorial while the table waits.
    if not offers.is_due(company_of(request.user, request.session), assignment):
        return redirect("play:home")
    return render(request, "play/tutorial/offer.html", {"assignment": assignment})


@require_POST
@student_required
def accept(request: SignedInRequest, assignment_id: int) -> HttpResponse:
    assignment = get_assignment(request.user, assignment_id)
    return _start(request, tutorial_for(assignment), assignment)


@require_safe
@student_required
def choose(request: SignedInRequest) -> HttpResponse:
    return render(request, "play/tutorial/choose.html", {"tutorials": TUTORIALS.values()})


@require_POST
@student_required
def replay(request: SignedInRequest, name: str) -> HttpResponse:
    return _start(request, _find(name), None)


@require_safe
@student_required
def table(request: SignedInRequest, name: str) -> HttpResponse:
    run = runs.Run(request.session, _find(name))
    context = {
        "run": run,
        "game": run.tutorial.game.value,
        "title": run.tutorial.game.label,
        "regions": screen.draw(run, company_of(request.user, request.session)),
    }
    return render(request, "play/tutorial/table.html", context)


@require_POST
@student_required
def move(request: SignedInRequest, name: str) -> HttpResponse:
    run = runs.Run(request.session, _find(name))
    move_id, refusal = "", None
    try:
        message = messages.parse(request.POST.get("message", ""))
        move_id = message.move.id
        run.play(message.move, position=message.round_id)
    except Refused as refused:
        refusal = refused
    drawn = screen.draw(run, company_of(request.user, request.session))
    return HttpResponse(regions.as_swaps([*drawn.values(), replies.reply(move_id, refusal)]))


def _find(name: str) -> Tutorial:
    if name not in TUTORIALS:
        raise Http404
    return TUTORIALS[name]


def _start(
    request: SignedInRequest, tutorial: Tutorial, assignment: Assignment | None
) -> HttpResponse:
    offers.note_answered(company_of(request.user, request.session), tutorial)
    runs.start(request.session, tutorial, assignment)
    return redirect("play:tutorial", tutorial.name)

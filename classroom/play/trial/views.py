from django.contrib import messages as notices
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classroom.assignments.access import get_assignment
from classroom.assignments.describe import options_label
from classroom.people.access import SignedInRequest, staff_required
from classroom.play.live import messages
from classroom.play.screens import regions, replies
from classroom.play.trial import keeping, screen
from classroom.play.views.asking import changes_since
from games.engine import Refused


@require_safe
@staff_required
def table(request: SignedInRequest, assignment_id: int) -> HttpResponse:
    assignment = get_assignment(request.user, assignment_id)
    run = keeping.resume(request.session, assignment, timezone.now())
    choices = [
        {"name": name, "label": options_label(terms.game, terms.options), "on": terms == run.terms}
        for name, terms in keeping.choices(assignment).items()
    ]
    context = {
        "assignment": assignment,
        "game": assignment.game,
        "title": _("Try-out: %(game)s") % {"game": assignment},
        "choices": choices,
        "regions": screen.draw(run, assignment, request.user),
    }
    return render(request, "play/trial/table.html", context)


@require_safe
@staff_required
def poll(request: SignedInRequest, assignment_id: int) -> HttpResponse:
    """Asked for when a bot's move or a time limit falls due."""
    assignment = get_assignment(request.user, assignment_id)
    run = keeping.resume(request.session, assignment, timezone.now())
    return changes_since(request, screen.draw(run, assignment, request.user).values())


@require_POST
@staff_required
def move(request: SignedInRequest, assignment_id: int) -> HttpResponse:
    assignment = get_assignment(request.user, assignment_id)
    move_id, refusal = "", None
    with keeping.held(request.session, assignment, timezone.now()) as run:
        try:
            message = messages.parse(request.POST.get("message", ""))
            move_id = message.move.id
            run.play(message.move, message.round_id)
        except Refused as refused:
            refusal = refused
    drawn = screen.draw(run, assignment, request.user)
    return HttpResponse(regions.as_swaps([*drawn.values(), replies.reply(move_id, refusal)]))


@require_POST
@staff_required
def restart(request: SignedInRequest, assignment_id: int) -> HttpResponse:
    assignment = get_assignment(request.user, assignment_id)
    if terms := keeping.choices(assignment).get(request.POST.get("choice", "")):
        keeping.resume(request.session, assignment, timezone.now(), afresh=terms)
    else:
        notices.error(request, _("Nobody in this session has that level or deck."))
    return redirect("play:trial", assignment.pk)

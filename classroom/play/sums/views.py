from datetime import datetime

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from classroom.assignments.access import get_assignment
from classroom.assignments.models import Assignment
from classroom.people import idle
from classroom.people.access import SignedInRequest, student_required
from classroom.people.company import company_of
from classroom.people.models import User
from classroom.play import presence
from classroom.play.live import messages
from classroom.play.screens import regions, replies
from classroom.play.sums import screen, sheet
from classroom.play.sums.situation import Situation, keep_waiting
from classroom.play.views.asking import changes_since
from games.engine import Refused


@require_safe
@student_required
def wait(request: SignedInRequest, assignment_id: int, *, with_sums: bool = False) -> HttpResponse:
    company, assignment, now = _visit(request, assignment_id)
    situation = keep_waiting(company, assignment, now)
    if situation.go_to:
        return redirect(situation.go_to)
    context = {
        "assignment": assignment,
        "game": assignment.game,
        "title": str(assignment),
        "with_sums": with_sums,
        "regions": _draw(situation, company, now, with_sums=with_sums),
    }
    return render(request, "play/wait/page.html", context)


@idle.passive
@require_safe
@student_required
def poll(request: SignedInRequest, assignment_id: int, *, with_sums: bool = False) -> HttpResponse:
    company, assignment, now = _visit(request, assignment_id)
    situation = keep_waiting(company, assignment, now)
    if situation.go_to:
        return HttpResponseClientRedirect(situation.go_to)
    if with_sums:
        still_open = assignment.extra_sums.filter(student__in=company, closed_at=None)
        if showing := still_open.order_by("pk").first():
            sheet.note_showing(showing, assignment, now)
    return changes_since(request, screen.polled(situation, beside_sums=with_sums))


@require_POST
@student_required
def move(request: SignedInRequest, assignment_id: int, *, with_sums: bool = False) -> HttpResponse:
    company, assignment, now = _visit(request, assignment_id)
    move_id, refusal = "", None
    try:
        message = messages.parse(request.POST.get("message", ""))
        move_id = message.move.id
        if message.move.kind == "here":
            presence.come_back(company, assignment.pk, request.session.session_key or "", now)
        else:
            sheet.play(company, assignment, message.round_id, message.move, now)
    except Refused as refused:
        refusal = refused
    situation = keep_waiting(company, assignment, now)
    # A child who is wanted elsewhere is dealt no more: the page's next poll takes them there.
    drawn = {} if situation.go_to else _draw(situation, company, now, with_sums=with_sums)
    return HttpResponse(regions.as_swaps([*drawn.values(), replies.reply(move_id, refusal)]))


def _visit(request: SignedInRequest, assignment_id: int) -> tuple[list[User], Assignment, datetime]:
    assignment = get_assignment(request.user, assignment_id)
    return company_of(request.user, request.session), assignment, timezone.now()


def _draw(
    situation: Situation, company: list[User], now: datetime, *, with_sums: bool
) -> screen.Drawn:
    if not with_sums:
        return screen.waiting(situation)
    dealt = sheet.current(company, situation.assignment, now)
    sheet.note_showing(dealt, situation.assignment, now)
    return screen.sums(situation, dealt, company)

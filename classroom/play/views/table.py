from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from classroom.assignments.access import get_assignment
from classroom.people.access import SignedInRequest, student_required
from classroom.people.company import company_of
from classroom.play import presence, snapshot
from classroom.play.access import admit, table_id_for
from classroom.play.live import messages
from classroom.play.screens import regions, replies
from games.engine import Refused


@require_safe
@student_required
def table(request: SignedInRequest, assignment_id: int) -> HttpResponse:
    assignment = get_assignment(request.user, assignment_id)
    company = company_of(request.user, request.session)
    table_id = table_id_for(company, assignment.pk)
    if table_id is None:
        has_come = assignment.arrivals.filter(student__in=company).exists()
        return redirect("play:wait", assignment.pk) if has_come else redirect("play:home")
    drawn = regions.draw(snapshot.take(table_id), [one.pk for one in company], timezone.now())
    context = {"assignment": assignment, "game": assignment.game, "title": str(assignment)}
    return render(request, "play/table.html", context | {"regions": drawn})


@require_POST
@student_required
def move(request: SignedInRequest, assignment_id: int) -> HttpResponse:
    """A move from a page that has no socket. Its long poll brings what the move changed."""
    sender = admit(request.session.session_key or "", assignment_id, active=False)
    if sender is None:
        raise Http404
    presence.note_playing(sender.company, sender.assignment_id, sender.session_key)
    move_id, refusal = "", None
    try:
        message = messages.parse(request.POST.get("message", ""))
        move_id = message.move.id
        messages.carry_out(message, sender, timezone.now())
    except Refused as refused:
        refusal = refused
    return HttpResponse(replies.reply(move_id, refusal).as_swap())

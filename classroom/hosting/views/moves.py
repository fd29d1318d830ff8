"""Choosing a child's new table, or whose seat they will share."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from classroom.hosting import mishaps
from classroom.hosting.access import Host, host_required
from classroom.hosting.destinations import destinations, discreetly
from classroom.hosting.forms import MoveForm
from classroom.play.controls import Declined


@require_http_methods(["GET", "HEAD", "POST"])
@host_required
def move(request: HttpRequest, host: Host, student_id: int) -> HttpResponse:
    assignment = host.assignment
    try:
        roll, arrival = mishaps.find(assignment, student_id)
    except Declined as declined:
        messages.warning(request, str(declined))
        return redirect("hosting:board", assignment.pk)
    if request.method == "POST":
        try:
            messages.success(request, _move(host, student_id, MoveForm(request.POST)))
        except Declined as declined:
            messages.warning(request, discreetly(host, str(declined)))
            return redirect("hosting:move", assignment.pk, student_id)
        return redirect("hosting:board", assignment.pk)
    found = destinations(host, roll, arrival)
    context = {
        "host": host,
        "assignment": assignment,
        "names": roll.called(roll.at_device_with(arrival)),
        "sums_left": mishaps.about_sums_left(assignment, roll, arrival),
        "tables": [each for each in found if not each.is_their_own],
        "seats": [each for each in found if each.sharers],
    }
    return render(request, "hosting/board/move.html", context)


def _move(host: Host, student_id: int, form: MoveForm) -> str:
    chosen, now = form.cleaned_data if form.is_valid() else {}, timezone.now()
    anyway = chosen.get("anyway", False)
    if table_id := chosen.get("table"):
        return mishaps.move_to_table(host.assignment, student_id, table_id, now, anyway=anyway)
    if host_id := chosen.get("share_with"):
        return mishaps.share_a_seat(host.assignment, student_id, host_id, now, anyway=anyway)
    raise Declined(_("Choose a table or a seat."))

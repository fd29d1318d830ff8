from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_safe

from classroom.assignments.describe import summary
from classroom.assignments.models import Way
from classroom.hosting.access import Host, host_required
from classroom.hosting.attention import concerns
from classroom.hosting.board import board_for
from classroom.hosting.door import door_for
from classroom.hosting.progress import own_progress, pad_progress
from classroom.hosting.roll import Roll
from classroom.hosting.struggling import struggling
from classroom.hosting.views.live import live_page


@require_safe
@host_required
def board(request: HttpRequest, host: Host) -> HttpResponse:
    assignment, now = host.assignment, timezone.now()
    if assignment.in_lobby:
        return redirect("hosting:lobby", assignment.pk)
    is_open = assignment.is_open(now)
    context: dict[str, Any] = {
        "host": host,
        "assignment": assignment,
        "summary": summary(assignment),
        "is_open": is_open,
        "door": door_for(assignment, now),
        "has_ended": bool(assignment.ended_at) or assignment.is_overdue(now),
    }
    if assignment.way == Way.TOGETHER:
        tables = board_for(assignment, now)
        context["board"] = tables
        context["concerns"] = concerns(tables, paused=bool(assignment.paused_at))
    else:
        roll = Roll(assignment)
        progress = own_progress if assignment.way == Way.OWN else pad_progress
        rows = progress(assignment, roll, struggling(assignment, roll, now) if is_open else ())
        context["rows"] = rows
        context["started"] = sum(bool(row.done or row.pad_entries) for row in rows)
        context["finished"] = sum(row.has_finished for row in rows)
    return live_page(request, "hosting/board/page.html", "hosting/board/live.html", context)

"""The way in to a child's score pad, and what all its pages share."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from classroom.assignments.models import GameName
from classroom.people import idle
from classroom.people.access import SignedInRequest, student_required
from classroom.people.names import first_name
from classroom.play.models import PadEntry
from classroom.play.pad import entries
from classroom.play.pad.access import Pad, desk_at
from classroom.play.pad.refusals import words_for
from games.engine import Refused

FIRST_PAGES = {GameName.ARITHMETIC.value: "pad_cards", GameName.SNAP.value: "pad_equation"}


@require_safe
@student_required
def whose_round(request: SignedInRequest, assignment_id: int) -> HttpResponse:
    desk = desk_at(request, assignment_id)
    assignment = desk.assignment
    if not assignment.is_open(timezone.now()):
        return render(request, "play/pad/ended.html", {"assignment": assignment})
    choices = [
        {
            "name": first_name(child, desk.children),
            "number": number,
            "url": Pad(assignment, desk.children, child).url(FIRST_PAGES[assignment.game]),
        }
        for number, child in enumerate(desk.children)
    ]
    if len(choices) == 1:
        return redirect(str(choices[0]["url"]))
    return render(request, "play/pad/whose.html", {"assignment": assignment, "choices": choices})


@idle.passive
@require_safe
@student_required
def pause_poll(request: SignedInRequest, assignment_id: int) -> HttpResponse:
    """Swaps only the notice, so that what is half entered is still there after a pause."""
    assignment = desk_at(request, assignment_id).assignment
    if not assignment.is_open(timezone.now()):
        return HttpResponseClientRedirect(reverse("play:pad", args=[assignment_id]))
    if ("paused" in request.GET) == bool(assignment.paused_at):
        return HttpResponse(status=204)
    return render(request, "play/pad/pause.html", {"assignment": assignment})


def page(
    request: SignedInRequest,
    pad: Pad,
    template: str,
    context: dict[str, Any],
    *,
    entry: PadEntry | None,
    refusal: Refused | None = None,
) -> HttpResponse:
    """A page about the entry, or else about the child's next round."""
    number = entries.round_number(pad.assignment, pad.student, entry)
    if refusal and refusal.reason == "on_hold":
        pad.assignment.refresh_from_db()
        refusal = None  # the pause notice says it, and goes when the pause does
    shared = {
        "assignment": pad.assignment,
        "student": pad.student,
        "entry": entry,
        "round_number": number,
        "is_last_round": pad.assignment.is_last_round(number),
        "whose_round": first_name(pad.student, pad.children) if len(pad.children) > 1 else "",
        "refusal": refusal,
        "refusal_words": words_for(refusal) if refusal else "",
    }
    return render(request, f"play/pad/{template}.html", shared | context)

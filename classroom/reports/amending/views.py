from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from classroom.assignments.access import get_assignment
from classroom.assignments.models import Assignment
from classroom.people.access import SignedInRequest, View, staff_required
from classroom.people.names import sort_key
from classroom.play import amendments
from classroom.play.amendments import Piece
from classroom.play.controls import Declined
from classroom.play.models import Round
from classroom.reports.access import get_amendment, get_pad_entry, get_round
from classroom.reports.amending.forms import MoveForm, children_in
from classroom.reports.amending.log import covering
from classroom.reports.attendance import names_in


def _amending(
    view: Callable[[SignedInRequest, Assignment, Piece | None], HttpResponse],
) -> View[...]:
    """Gives the view what the address names. If it declines, the report says why."""

    @require_http_methods(["GET", "HEAD", "POST"])
    @staff_required
    @wraps(view)
    def found(request: SignedInRequest, /, **ids: int) -> HttpResponse:
        piece: Piece | None
        if "round_id" in ids:
            piece = get_round(request.user, ids["round_id"])
            assignment = piece.table.assignment
        elif "entry_id" in ids:
            piece = get_pad_entry(request.user, ids["entry_id"])
            assignment = piece.assignment
        else:
            piece, assignment = None, get_assignment(request.user, ids["assignment_id"])
        try:
            with timezone.override(assignment.school_class.school.zone):
                return view(request, assignment, piece)
        except Declined as declined:
            messages.warning(request, str(declined))
            return redirect("reports:session", assignment.pk)

    return found


@_amending
def void(request: SignedInRequest, assignment: Assignment, piece: Piece | None) -> HttpResponse:
    assert piece
    if request.method == "POST":
        amendments.void(assignment.pk, piece, request.user, timezone.now())
        messages.success(request, _("The round is voided."))
        return redirect("reports:session", assignment.pk)
    names = names_in(assignment)
    context = {
        "assignment": assignment,
        "covers": covering(piece),
        "children": sorted((names[one.pk] for one in children_in(assignment, piece)), key=sort_key),
        "at_a_table": isinstance(piece, Round),
    }
    return render(request, "reports/amending/void.html", context)


@_amending
def move(request: SignedInRequest, assignment: Assignment, piece: Piece | None) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = MoveForm(assignment, piece, data, request.GET.get("child", ""))
    if form.is_valid():
        chosen, now = form.cleaned_data, timezone.now()
        try:
            amendments.move(
                assignment.pk,
                chosen["named"],
                chosen["really"],
                request.user,
                now,
                seen=chosen["seen"],
                only=piece if chosen.get("extent") == "piece" else None,
                swap=chosen["swap"],
            )
        except amendments.Overtaken:
            raise
        except Declined as declined:
            form.add_error(None, str(declined))
        else:
            messages.success(request, _("The work is moved."))
            if chosen.get("extent") != "piece":
                _warn_of_more(request, assignment, form)
            return redirect("reports:session", assignment.pk)
    return render(request, "reports/amending/move.html", {"assignment": assignment, "form": form})


@require_POST
@staff_required
def undo(request: SignedInRequest, amendment_id: int) -> HttpResponse:
    amendment = get_amendment(request.user, amendment_id)
    try:
        amendments.undo(amendment.assignment_id, amendment.pk, request.user, timezone.now())
    except Declined as declined:
        messages.warning(request, str(declined))
    else:
        messages.success(request, _("That is undone."))
    return redirect("reports:session", amendment.assignment_id)


def _warn_of_more(request: SignedInRequest, assignment: Assignment, form: MoveForm) -> None:
    chosen = form.cleaned_data
    for child in [chosen["named"], chosen["really"]] if chosen["swap"] else [chosen["named"]]:
        if amendments.is_playing(assignment, child, timezone.now()):
            words = _("Somebody is still playing as %(name)s. Only finished rounds were moved.")
            messages.warning(request, words % {"name": child.full_name})

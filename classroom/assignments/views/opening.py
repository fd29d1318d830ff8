"""Making a session: from a preset, from a copy of another, or as a repeat."""

from collections.abc import Sequence
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom.assignments import actions
from classroom.assignments.access import get_assignment
from classroom.assignments.forms.session import SessionForm
from classroom.assignments.models import Assignment, Way
from classroom.people.access import SignedInRequest, get_class, staff_required
from classroom.people.models import SchoolClass


@staff_required
def new_session(request: SignedInRequest, class_id: int) -> HttpResponse:
    return _fill_in(request, get_class(request.user, class_id), None)


@staff_required
def copy(request: SignedInRequest, assignment_id: int) -> HttpResponse:
    source = get_assignment(request.user, assignment_id)
    return _fill_in(request, source.school_class, source)


@require_POST
@staff_required
def repeat(request: SignedInRequest, assignment_id: int, form_key: UUID) -> HttpResponse:
    source = get_assignment(request.user, assignment_id)
    try:
        made = actions.repeat(source, request.user, form_key, timezone.now())
    except actions.NotDone as reason:
        messages.error(request, str(reason))
        return redirect("assignments:copy", source.pk)
    return _go_on(request, [made])


def _fill_in(
    request: SignedInRequest, school_class: SchoolClass, source: Assignment | None
) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = SessionForm(
        data, user=request.user, school_class=school_class, now=timezone.now(), source=source
    )
    wants_to_open = form.is_bound and "refill" not in request.POST
    if wants_to_open and form.is_valid():
        return _go_on(request, actions.create_assignments(request.user, form.settings_by_class()))
    context = {"school_class": school_class, "source": source, "form": form}
    return render(request, "assignments/new.html", context | {"has_failed": wants_to_open})


def _go_on(request: SignedInRequest, made: Sequence[Assignment]) -> HttpResponse:
    """Straight to a lesson that is about to be played, or else back to the list."""
    first = made[0]
    if len(made) == 1 and first.way != Way.OWN:
        return redirect("hosting:board", first.pk)
    names = ", ".join(each.school_class.name for each in made)
    messages.success(request, _("The session is set for %(classes)s.") % {"classes": names})
    return redirect("assignments:list", first.school_class_id)

"""A teacher types up what children wrote on paper."""

from typing import Any

from django.contrib import messages
from django.db.models import Count
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from classroom.assignments.access import get_assignment
from classroom.assignments.audience import invited
from classroom.assignments.models import Assignment, GameName
from classroom.people.access import SignedInRequest, staff_required
from classroom.people.models import User
from classroom.play.pad.marking import marked_rounds
from classroom.play.pad.paper import EquationsForm, HandForm


@require_safe
@staff_required
def choose_child(request: SignedInRequest, assignment_id: int) -> HttpResponse:
    assignment = get_assignment(request.user, assignment_id)
    context = _roll(assignment, list(invited(assignment)))
    return render(request, "play/pad/teacher.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@staff_required
def type_up(request: SignedInRequest, assignment_id: int, student_id: int) -> HttpResponse:
    assignment = get_assignment(request.user, assignment_id)
    children = list(invited(assignment))
    place = next((place for place, child in enumerate(children) if child.pk == student_id), None)
    if place is None:
        raise Http404
    student = children[place]
    form_class = HandForm if assignment.game == GameName.ARITHMETIC else EquationsForm
    form = form_class(request.POST or None, assignment, student)
    if form.is_valid() and form.save(request.user, timezone.now()):
        messages.success(request, _("Saved and marked for %(name)s.") % {"name": student.full_name})
        return redirect(f"{request.path}?marked")
    rounds = marked_rounds(assignment, student)
    just_marked = "marked" in request.GET and not form.is_bound and bool(rounds)
    if not just_marked:
        form.focus_first_fault()
    context = {
        "student": student,
        "form": form,
        "rounds": rounds,
        "just_marked": just_marked,
        "next_child": next(iter(children[place + 1 :]), None),
    }
    return render(request, "play/pad/teacher.html", _roll(assignment, children) | context)


def _roll(assignment: Assignment, children: list[User]) -> dict[str, Any]:
    standing = assignment.pad_entries.filter(voided_at=None)
    counts = dict(standing.values_list("student").annotate(Count("pk")))
    return {"assignment": assignment, "roll": [(one, counts.get(one.pk, 0)) for one in children]}

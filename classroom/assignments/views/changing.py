"""Changing a session's times, and deleting one that was never played."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.assignments import actions, audience, describe
from classroom.assignments.access import assignments_for
from classroom.assignments.forms.times import RescheduleForm
from classroom.assignments.models import Assignment
from classroom.people.access import SignedInRequest, get_class, staff_required


def _from_the_list(
    view: Callable[[SignedInRequest, Assignment], HttpResponse | None],
) -> Callable[..., HttpResponseBase]:
    """Back to the list when done, or with the reason why not. The session may have just gone."""

    @staff_required
    @wraps(view)
    def guarded(request: SignedInRequest, /, class_id: int, assignment_id: int) -> HttpResponse:
        school_class = get_class(request.user, class_id)
        in_class = assignments_for(request.user).filter(school_class=school_class)
        try:
            if (assignment := in_class.filter(pk=assignment_id).first()) is None:
                raise actions.Gone
            with timezone.override(school_class.school.zone):
                if page := view(request, assignment):
                    return page
        except actions.NotDone as reason:
            messages.warning(request, str(reason))
        return redirect("assignments:list", class_id)

    return guarded


@_from_the_list
def times(request: SignedInRequest, assignment: Assignment) -> HttpResponse | None:
    now = timezone.now()
    actions.check_can_reschedule(assignment, now)
    data = request.POST if request.method == "POST" else None
    form = RescheduleForm(data, assignment, has_begun=audience.has_begun(assignment), now=now)
    if not form.is_valid():
        return render(request, "assignments/times.html", _about(assignment) | {"form": form})
    actions.reschedule(assignment.pk, **form.times(), now=now)
    messages.success(request, _("The times are saved."))
    return None


@_from_the_list
def delete(request: SignedInRequest, assignment: Assignment) -> HttpResponse | None:
    if request.method != "POST":
        actions.check_can_delete(assignment)
        return render(request, "assignments/delete.html", _about(assignment))
    actions.delete_unplayed(assignment.pk)
    messages.success(request, _("That session has been deleted."))
    return None


def _about(assignment: Assignment) -> dict[str, object]:
    return {
        "school_class": assignment.school_class,
        "session": assignment,
        "summary": describe.summary(assignment),
        "audience": describe.audience(assignment),
    }

"""Who may run a session: its class's staff, or the holder of a substitute's link."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils import timezone

from classroom.assignments.access import assignments_for, get_assignment
from classroom.assignments.models import Assignment
from classroom.hosting.models import SubstituteLink
from classroom.people.access import SignedInRequest, staff_required

P = ParamSpec("P")

LINKS_HELD = "substitute_links"


@dataclass(frozen=True)
class Host:
    assignment: Assignment
    is_substitute: bool  # and so is shown nothing of the children's past


def host_required(
    view: Callable[Concatenate[HttpRequest, Host, P], HttpResponseBase],
) -> Callable[..., HttpResponseBase]:
    """Gives the view a `Host` for the address's `assignment_id`, in the school's time zone."""

    def run(request: HttpRequest, host: Host, *args: Any, **kwargs: Any) -> HttpResponseBase:
        with timezone.override(host.assignment.school_class.school.zone):
            return view(request, host, *args, **kwargs)

    @staff_required
    def as_staff(
        request: SignedInRequest, /, assignment_id: int, **kwargs: Any
    ) -> HttpResponseBase:
        return run(request, Host(get_assignment(request.user, assignment_id), False), **kwargs)

    @wraps(view)
    def guarded(request: Any, assignment_id: int, **kwargs: Any) -> HttpResponseBase:
        if link := _link_held(request, assignment_id):
            return run(request, Host(link.assignment, True), **kwargs)
        return as_staff(request, assignment_id, **kwargs)

    return guarded


def _link_held(request: HttpRequest, assignment_id: int) -> SubstituteLink | None:
    held, user = request.session.get(LINKS_HELD), request.user
    if not held:
        return None
    if user.is_authenticated and (
        user.is_student or assignments_for(user).filter(pk=assignment_id).exists()
    ):
        return None
    links = SubstituteLink.objects.filter(assignment=assignment_id, token_digest__in=held)
    for link in links.select_related("assignment__school_class__school"):
        if link.day == link.assignment.school_class.school.today():
            return link
    return None

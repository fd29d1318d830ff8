"""Who may run a session: its class's staff, or the holder of a substitute's link."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django_htmx.http import HttpResponseClientRedirect

from classroom.assignments.access import assignments_for, get_assignment
from classroom.assignments.models import Assignment
from classroom.hosting.models import SubstituteLink
from classroom.hosting.substitutes import Standing, all_links, standing_of
from classroom.people.access import SignedInRequest, staff_required

P = ParamSpec("P")

LINKS_HELD = "substitute_links"
MOST_HELD = 20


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
        held = {standing_of(link): link for link in _links_held(request, assignment_id)}
        if not held:
            return as_staff(request, assignment_id, **kwargs)
        standing = next(each for each in Standing if each in held)
        if standing is Standing.WORKS:
            response = run(request, Host(held[standing].assignment, True), **kwargs)
        elif "HX-Request" in request.headers:
            response = HttpResponseClientRedirect(reverse("hosting:board", args=[assignment_id]))
        else:
            response = explain(request, held[standing], standing)
        add_never_cache_headers(response)
        return response

    return guarded


def hold(request: HttpRequest, link: SubstituteLink) -> None:
    """As at a sign-in, a session key that somebody knew beforehand gains nothing."""
    request.session.cycle_key()
    others = [each for each in request.session.get(LINKS_HELD, []) if each != link.token_digest]
    request.session[LINKS_HELD] = [*others, link.token_digest][-MOST_HELD:]


def explain(request: HttpRequest, link: SubstituteLink, standing: Standing) -> HttpResponse:
    context = {"standing": standing, "day": link.day}
    return render(request, "hosting/substitute/closed.html", context, status=403)


def _links_held(request: HttpRequest, assignment_id: int) -> list[SubstituteLink]:
    """None for a child, or for staff who can run the session in their own right."""
    held, user = request.session.get(LINKS_HELD), request.user
    if not held:
        return []
    if user.is_authenticated and (
        user.is_student or assignments_for(user).filter(pk=assignment_id).exists()
    ):
        return []
    links = all_links().filter(token_digest__in=held).order_by("day")
    return [link for link in links if link.assignment_id == assignment_id]

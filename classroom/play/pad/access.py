"""Whose score pad a device may write on."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.http import Http404
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone

from classroom.assignments.access import assignments_for
from classroom.assignments.models import Assignment
from classroom.people.access import SignedInRequest, student_required
from classroom.people.company import company_of
from classroom.people.models import User


@dataclass(frozen=True)
class Desk:
    assignment: Assignment
    children: list[User]  # those at the device whom the session is for


@dataclass(frozen=True)
class Pad(Desk):
    student: User

    def url(self, name: str, *more: int) -> str:
        return reverse(f"play:{name}", args=[self.assignment.pk, self.student.pk, *more])


def desk_at(request: SignedInRequest, assignment_id: int) -> Desk:
    found = {
        child: assignment
        for child in company_of(request.user, request.session)
        if (assignment := assignments_for(child).filter(pk=assignment_id).first())
        and assignment.offers_score_pad
    }
    if not found:
        raise Http404
    return Desk(next(iter(found.values())), list(found))


def pad_required(
    game: str,
) -> Callable[[Callable[..., HttpResponseBase]], Callable[..., HttpResponseBase]]:
    """Gives the view a `Pad` for the address's `assignment_id` and `student_id`."""

    def decorate(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
        @student_required
        @wraps(view)
        def guarded(
            request: SignedInRequest, /, assignment_id: int, student_id: int, **kwargs: Any
        ) -> HttpResponseBase:
            desk = desk_at(request, assignment_id)
            if desk.assignment.game != game:
                raise Http404
            student = next((child for child in desk.children if child.pk == student_id), None)
            if student is None or not desk.assignment.is_open(timezone.now()):
                return redirect("play:pad", assignment_id)
            return view(request, Pad(desk.assignment, desk.children, student), **kwargs)

        return guarded

    return decorate

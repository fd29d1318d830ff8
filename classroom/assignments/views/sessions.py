"""A class's list of sessions."""

from collections.abc import Iterable
from typing import Any
from uuid import uuid4

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from classroom.assignments import audience, describe
from classroom.assignments.models import Assignment
from classroom.people.access import SignedInRequest, get_class, staff_required, students_in

ENDED_ON_A_PAGE = 25


@require_safe
@staff_required
def session_list(request: SignedInRequest, class_id: int) -> HttpResponse:
    school_class, now = get_class(request.user, class_id), timezone.now()
    sessions = (
        school_class.assignments.filter(practice_for=None)
        .annotate(has_begun=audience.begun())
        .prefetch_related("assignees")
        .order_by("-opens_at", "-pk")
    )
    ended = Q(ended_at__isnull=False) | Q(due_at__lte=now)
    page = Paginator(sessions.filter(ended), ENDED_ON_A_PAGE).get_page(request.GET.get("page"))
    current = list(sessions.exclude(ended))
    context = {
        "school_class": school_class,
        "tab": "sessions",
        "has_children": students_in(school_class).exists(),
        "open": _rows(each for each in current if each.is_open(now)),
        "scheduled": _rows(each for each in reversed(current) if not each.is_open(now)),
        "ended": _rows(page),
        "page": page,
    }
    with timezone.override(school_class.school.zone):
        return render(request, "assignments/list.html", context)


def _rows(sessions: Iterable[Assignment]) -> list[dict[str, Any]]:
    return [
        {
            "session": session,
            "summary": describe.summary(session),
            "audience": describe.audience(session),
            "form_key": uuid4(),
        }
        for session in sessions
    ]

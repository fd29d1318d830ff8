from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classroom.assignments import describe
from classroom.operations.school_year import archiving
from classroom.people import access
from classroom.people.access import SignedInRequest, staff_required
from classroom.people.models import Role
from classroom.people.names import full_names, sort_key
from classroom.reports.participation import sessions_of

SESSIONS_ON_A_PAGE = 25


@staff_required
def archive(request: SignedInRequest, class_id: int) -> HttpResponse:
    school_class = access.get_class(request.user, class_id, or_archived=True)
    if school_class.archived_at:
        return redirect("operations:archived_class", class_id)
    now = timezone.now()
    if request.method == "POST":
        archiving.archive(school_class, now)
        messages.success(request, _("%(name)s is archived.") % {"name": school_class})
        return redirect("operations:archived_class", class_id)
    unended = sessions_of([school_class]).filter(ended_at=None).exclude(due_at__lte=now)
    context = {"school_class": school_class, "open_sessions": unended.count()}
    return render(request, "operations/archive.html", context)


@require_safe
@staff_required
def archived_class(request: SignedInRequest, class_id: int) -> HttpResponse:
    school_class = access.get_class(request.user, class_id, or_archived=True)
    if not school_class.archived_at:
        return redirect("assignments:list", class_id)
    sessions = sessions_of([school_class]).order_by("-opens_at", "-pk")
    page = Paginator(sessions, SESSIONS_ON_A_PAGE).get_page(request.GET.get("page"))
    children = full_names(access.latest_members(school_class, Role.STUDENT))
    context = {
        "school_class": school_class,
        "tab": "sessions",
        "page": page,
        "sessions": [(session, describe.summary(session)) for session in page],
        "children": sorted(children.values(), key=sort_key),
        "teachers": access.latest_members(school_class, Role.TEACHER),
    }
    with timezone.override(school_class.school.zone):
        return render(request, "operations/archived_class.html", context)


@require_POST
@staff_required
def bring_back(request: SignedInRequest, class_id: int) -> HttpResponse:
    school_class = access.get_class(request.user, class_id, or_archived=True)
    if archiving.bring_back(school_class, timezone.now()):
        text = _("%(name)s is back, and its code works again.")
        messages.success(request, text % {"name": school_class})
    return redirect("people:class", class_id)

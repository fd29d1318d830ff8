"""One page in three steps: choose, preview, confirm."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.assignments.models import Assignment
from classroom.operations.school_year import rollover, years
from classroom.operations.school_year.forms.rollover import ClassPlanForm, YearForm
from classroom.operations.school_year.refusals import NotDone
from classroom.operations.school_year.rollover import AlreadyDone, ClassPlan
from classroom.people import access
from classroom.people.access import SignedInRequest, administrator_required, staff_required
from classroom.people.models import Role, School, SchoolClass, User
from classroom.people.names import sort_key
from classroom.people.views.posted import posted

# Each class posts five fields or so, and Django refuses a form of more than 1,000.
MOST_AT_ONCE = 120


@administrator_required
def whole_school(request: SignedInRequest, school_id: int) -> HttpResponse:
    school = get_object_or_404(access.schools_for(request.user), pk=school_id)
    classes = access.classes_for(request.user).filter(school=school)
    in_order = sorted(
        classes.select_related("year", "school"),
        key=lambda each: (sort_key(each.grade), sort_key(each.name), each.pk),
    )
    return _page(request, school, in_order, school.name, reverse("people:schools"))


@staff_required
def one_class(request: SignedInRequest, class_id: int) -> HttpResponse:
    # A second press finds it archived, and is told that the first one worked.
    school_class = access.get_class(request.user, class_id, or_archived=request.method == "POST")
    classes = [] if school_class.archived_at else [school_class]
    back = reverse("people:class_settings", args=[class_id])
    return _page(request, school_class.school, classes, school_class.name, back)


def _page(
    request: SignedInRequest, school: School, classes: list[SchoolClass], title: str, back: str
) -> HttpResponse:
    proposed = years.proposed(school, classes)
    waiting = [each for each in classes if each.year.starts_on < proposed.starts_on]
    data, shown = posted(request), waiting[:MOST_AT_ONCE]
    if data is not None:
        # Only those that the page had, and as it had them.
        seen = set(data.getlist("seen"))
        shown = [each for each in waiting if _mark(each) in seen]
        if not shown or len(shown) < len(seen):
            return _refuse(request, AlreadyDone())

    year_form = YearForm(data, request.user, school, proposed, shown)
    staff = _staff_of(school, request.user)
    forms = [ClassPlanForm(data, request.user, each, staff) for each in shown]
    context = {
        "title": title,
        "back": back,
        "proposed": proposed,
        "year_form": year_form,
        "forms": forms,
        "marks": [_mark(each) for each in shown],
        "left_out": len(waiting) - len(shown),
    }
    is_valid = all(form.is_valid() for form in (year_form, *forms))
    if not is_valid or "change" in request.POST:
        context["has_failed"] = data is not None and not is_valid
        return render(request, "operations/rollover.html", context)
    plans = [form.chosen() for form in forms]
    if "confirm" in request.POST:
        return _confirm(request, school, year_form.chosen(), plans)
    context |= {"year": year_form.chosen(), "rows": list(zip(forms, plans, strict=True))}
    return render(request, "operations/rollover_preview.html", context | _warnings(plans))


def _confirm(
    request: SignedInRequest, school: School, year: years.NewYear, plans: Sequence[ClassPlan]
) -> HttpResponse:
    try:
        made = rollover.roll_over(school, year, plans, timezone.now())
    except NotDone as reason:
        return _refuse(request, reason)
    messages.success(request, _("Rolled over to %(year)s.") % {"year": year.name})
    if made:
        text = _("Each new class has a new code. Children keep their pictures.")
        messages.info(request, text)
    return redirect("people:classes")


def _refuse(request: SignedInRequest, reason: NotDone) -> HttpResponse:
    messages.warning(request, str(reason))
    return redirect("people:classes")


def _mark(school_class: SchoolClass) -> str:
    return f"{school_class.pk}/{school_class.year_id}"


def _staff_of(school: School, user: User) -> list[User]:
    staff = User.objects.filter(Q(school=school) | Q(pk=user.pk), is_active=True)
    return list(staff.exclude(role=Role.STUDENT).order_by(*access.BY_NAME))


def _warnings(plans: Sequence[ClassPlan]) -> dict[str, Any]:
    ending = [plan.school_class for plan in plans if plan.is_archived]
    going_up = [plan.school_class for plan in plans if plan.moves_up]
    children = access.current_enrolments().filter(role=Role.STUDENT, user__is_active=True)
    placed = children.filter(Q(school_class__in=going_up) | ~Q(school_class__in=ending))
    unplaced = children.filter(school_class__in=ending).exclude(user__in=placed.values("user"))
    sessions = Assignment.objects.filter(school_class__in=ending, ended_at=None, practice_for=None)
    return {
        "unplaced": unplaced.values("user").distinct().count(),
        "open_sessions": sessions.exclude(due_at__lte=timezone.now()).count(),
        "has_imported": any(each.external_ids.exists() for each in ending),
    }

from collections.abc import Collection
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from classroom.operations.school_year.access import children_for
from classroom.operations.school_year.merging import likely
from classroom.operations.school_year.merging.action import merge
from classroom.operations.school_year.merging.summary import summarise
from classroom.operations.school_year.refusals import NotDone
from classroom.people import access
from classroom.people.access import SignedInRequest, administrator_required, staff_required
from classroom.people.models import SchoolClass, User
from classroom.people.names import sort_key, tidy

PAIRS_ON_A_PAGE = 50
MOST_FOUND = 30
# So that a second click, or the Back button, leads to the child and not to a 404.
LAST_MERGED = "last_merged"


@require_safe
@staff_required
def in_class(request: SignedInRequest, class_id: int) -> HttpResponse:
    school_class = access.get_class(request.user, class_id)
    members = set(access.students_ever_in(school_class).values_list("pk", flat=True))
    children = children_for(request.user).filter(Q(school=school_class.school) | Q(pk__in=members))
    context = {"place": school_class, "back": reverse("people:class", args=[class_id])}
    return _suggest(request, children, members, context)


@require_safe
@administrator_required
def in_school(request: SignedInRequest, school_id: int) -> HttpResponse:
    school = get_object_or_404(access.schools_for(request.user), pk=school_id)
    children = children_for(request.user).filter(school=school)
    return _suggest(request, children, None, {"place": school, "back": reverse("people:schools")})


def _suggest(
    request: SignedInRequest,
    children: QuerySet[User],
    involving: Collection[int] | None,
    context: dict[str, Any],
) -> HttpResponse:
    pairs = likely.likely_pairs(children, involving)
    page = Paginator(pairs, PAIRS_ON_A_PAGE).get_page(request.GET.get("page"))
    summaries = summarise({child for pair in page for child in pair}, request.user)
    shown = [(summaries[one], summaries[other]) for one, other in page]
    return render(request, "operations/duplicates.html", context | {"page": page, "pairs": shown})


@require_safe
@staff_required
def find_other(request: SignedInRequest, student_id: int) -> HttpResponse:
    visible = children_for(request.user)
    child = get_object_or_404(visible, pk=student_id)
    if wanted := tidy(request.GET.get("name", "")):
        others = _search(visible.exclude(pk=child.pk), wanted)
    else:
        pairs = likely.likely_pairs(visible.filter(school=child.school), [child.pk])
        others = [other for pair in pairs for other in pair if other != child]
    summaries = summarise([child, *others[:MOST_FOUND]], request.user)
    context = {
        "record": summaries[child],
        "wanted": wanted,
        "others": [summaries[other] for other in others[:MOST_FOUND]],
        "has_more": len(others) > MOST_FOUND,
        "back": _page_of(request.user, child),
    }
    return render(request, "operations/find_duplicate.html", context)


def _search(children: QuerySet[User], wanted: str) -> list[User]:
    """Not in the database, where an accent would hide a name."""
    words = sort_key(wanted).split()
    found = [
        pk
        for pk, *parts in children.values_list("pk", "given_name", "family_name")
        for name in [sort_key(" ".join(parts))]
        if all(word in name for word in words)
    ]
    return list(User.objects.filter(pk__in=found[: MOST_FOUND + 1]).order_by(*access.BY_NAME))


@staff_required
def compare(request: SignedInRequest, student_id: int, other_id: int) -> HttpResponse:
    ids = [student_id, other_id]
    found = children_for(request.user).filter(Q(pk=student_id) | Q(pk=other_id)).in_bulk()
    if len(found) < 2:
        if found and request.session.get(LAST_MERGED) == sorted(ids):
            return redirect(_page_of(request.user, *found.values()))
        raise Http404
    one, other = (found[pk] for pk in ids)
    keep = next((pk for pk in ids if request.POST.get("keep") == str(pk)), None)
    if keep is not None:
        return _merge(request, keep, other_id if keep == student_id else student_id)
    records = list(summarise([one, other], request.user).values())
    context = {
        "records": records,
        "suggested": max(records, key=lambda each: (each.answers, -each.child.pk)),
        "were_opponents": likely.have_played_each_other(one, other),
        "must_choose": request.method == "POST",
        "back": _page_of(request.user, one),
    }
    return render(request, "operations/merge.html", context)


def _merge(request: SignedInRequest, kept_id: int, duplicate_id: int) -> HttpResponse:
    try:
        kept = merge(kept_id, duplicate_id, timezone.now())
    except NotDone as reason:
        messages.info(request, str(reason))
        return redirect("people:classes")
    request.session[LAST_MERGED] = sorted([kept_id, duplicate_id])
    text = _("Merged. %(name)s has all of the work, and the other card no longer works.")
    messages.success(request, text % {"name": kept})
    return redirect(_page_of(request.user, kept))


def _page_of(staff: User, child: User) -> str:
    shared: QuerySet[SchoolClass] = access.classes_for(staff) & access.classes_for(child)
    if school_class := shared.order_by("pk").first():
        return reverse("people:child", args=[school_class.pk, child.pk])
    return reverse("people:classes")

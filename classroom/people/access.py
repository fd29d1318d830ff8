"""Who may see what. Fetching through these functions is what authorises a request."""

from collections import defaultdict
from collections.abc import Callable
from datetime import UTC, date, timedelta
from functools import wraps
from typing import Concatenate, ParamSpec
from zoneinfo import ZoneInfo

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import TruncDate
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from classroom.people.models import Enrolment, Role, School, SchoolClass, User

P = ParamSpec("P")

BY_NAME = ("given_name", "family_name", "pk")


class SignedInRequest(HttpRequest):
    user: User


View = Callable[Concatenate[SignedInRequest, P], HttpResponseBase]


class ClassIsArchived(Http404):
    """Only what reads may fetch it. Staff who asked for more are shown its own page."""

    def __init__(self, school_class: SchoolClass) -> None:
        super().__init__()
        self.school_class = school_class


def staff_required(view: View[P]) -> View[P]:
    @wraps(view)
    def guarded(request: SignedInRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        if not request.user.is_authenticated:
            # htmx would follow an ordinary redirect and put the sign-in page inside this one.
            if "HX-Request" in request.headers:
                return HttpResponseClientRedirect(reverse("people:login"))
            return redirect_to_login(request.get_full_path())
        if request.user.is_student:
            raise Http404
        try:
            return view(request, *args, **kwargs)
        except ClassIsArchived as refusal:
            return _show_archived(request, refusal.school_class)

    return guarded


def _show_archived(request: HttpRequest, school_class: SchoolClass) -> HttpResponseBase:
    text = _("%(name)s is archived, so nothing in it can be changed or played.")
    messages.warning(request, text % {"name": school_class})
    address = reverse("operations:archived_class", args=[school_class.pk])
    if "HX-Request" in request.headers:
        return HttpResponseClientRedirect(address)
    return redirect(address)


def administrator_required(view: View[P]) -> View[P]:
    @wraps(view)
    def guarded(request: SignedInRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        if not request.user.is_administrator:
            raise Http404
        return view(request, *args, **kwargs)

    return staff_required(guarded)


def student_required(view: View[P]) -> View[P]:
    @wraps(view)
    def guarded(request: SignedInRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        if not request.user.is_authenticated or not request.user.is_student:
            if "HX-Request" in request.headers:
                return HttpResponseClientRedirect(reverse("people:join"))
            return redirect("people:join")
        return view(request, *args, **kwargs)

    return guarded


def _covering(day: date) -> Q:
    return Q(starts_on__lte=day) & (Q(ends_on=None) | Q(ends_on__gt=day))


def current_enrolments() -> QuerySet[Enrolment]:
    """Those that cover today's date at the class's school, whichever time zone is active."""
    zones_on: defaultdict[date, list[str]] = defaultdict(list)
    for zone in School.objects.values_list("time_zone", flat=True).distinct():
        zones_on[timezone.localdate(timezone=ZoneInfo(zone))].append(zone)
    current = Q(pk__in=[])
    for day, zones in zones_on.items():
        current |= _covering(day) & Q(school_class__school__time_zone__in=zones)
    return Enrolment.objects.filter(current, school_class__archived_at=None)


def final_enrolments() -> QuerySet[Enrolment]:
    """Of archived classes: those that lasted until the archiving, and were the last to end."""
    # Its date at the school, or the day after, lies between these in every time zone.
    earliest, latest = (
        TruncDate(F("school_class__archived_at") + timedelta(hours=hours), tzinfo=UTC)
        for hours in (-12, 14 + 24)
    )
    outlasting = Enrolment.objects.filter(
        school_class=OuterRef("school_class"), ends_on__gt=OuterRef("ends_on"), ends_on__lte=latest
    )
    return Enrolment.objects.filter(
        Q(ends_on=None) | Q(~Exists(outlasting), ends_on__gte=earliest),
        school_class__archived_at__isnull=False,
    )


def enrolments_in(school_class: SchoolClass) -> QuerySet[Enrolment]:
    """Today's. An archived class has none, so nobody signs in to it or is given its work."""
    today = school_class.school.today()
    return school_class.enrolments.filter(_covering(today), school_class__archived_at=None)


def schools_for(user: User) -> QuerySet[School]:
    if user.administers_district:
        return School.objects.filter(district_id=user.district_id)
    return School.objects.filter(users=user)


def classes_for(user: User, *, or_archived: bool = False) -> QuerySet[SchoolClass]:
    """An administrator's schools' classes, or those that a teacher or child is in today.

    `or_archived` is for pages that only read. It adds nothing for a child.
    """
    if user.is_administrator:
        classes = SchoolClass.objects.filter(school__in=schools_for(user))
        return classes if or_archived else classes.filter(archived_at=None)
    theirs = Q(pk__in=current_enrolments().filter(user=user).values("school_class"))
    if or_archived and not user.is_student:
        theirs |= Q(pk__in=final_enrolments().filter(user=user).values("school_class"))
    return SchoolClass.objects.filter(theirs)


def get_class(user: User, class_id: int, *, or_archived: bool = False) -> SchoolClass:
    visible = classes_for(user, or_archived=True).select_related("school")
    school_class = get_object_or_404(visible, pk=class_id)
    if not or_archived:
        refuse_if_archived(school_class)
    return school_class


def refuse_if_archived(school_class: SchoolClass) -> None:
    if school_class.archived_at:
        raise ClassIsArchived(school_class)


def _enrolled(enrolments: QuerySet[Enrolment], role: Role) -> QuerySet[User]:
    people = User.objects.filter(pk__in=enrolments.filter(role=role).values("user"), is_active=True)
    return people.order_by(*BY_NAME)


def students_in(school_class: SchoolClass) -> QuerySet[User]:
    return _enrolled(enrolments_in(school_class), Role.STUDENT)


def teachers_of(school_class: SchoolClass) -> QuerySet[User]:
    return _enrolled(enrolments_in(school_class), Role.TEACHER)


def latest_members(school_class: SchoolClass, role: Role) -> QuerySet[User]:
    """Today's, or those that an archived class had at its end."""
    if school_class.archived_at:
        return _enrolled(final_enrolments().filter(school_class=school_class), role)
    return _enrolled(enrolments_in(school_class), role)


def students_ever_in(school_class: SchoolClass) -> QuerySet[User]:
    return _enrolled(school_class.enrolments.all(), Role.STUDENT)


def former_students_of(school_class: SchoolClass) -> QuerySet[User]:
    """Less those who are now at another school, and so aren't this class's to take back."""
    former = students_ever_in(school_class).exclude(pk__in=students_in(school_class))
    return former.filter(school=school_class.school)


def students_to_add(user: User, school_class: SchoolClass) -> QuerySet[User]:
    """Children outside the class whom the user knows from a class in the same school."""
    classes = classes_for(user, or_archived=True).filter(school=school_class.school)
    known = _enrolled(Enrolment.objects.filter(school_class__in=classes), Role.STUDENT)
    return known.filter(school=school_class.school).exclude(pk__in=students_in(school_class))


def teachers_to_add(user: User, school_class: SchoolClass) -> QuerySet[User]:
    """The school's other staff, and the user, who may be a district's administrator."""
    staff = User.objects.filter(Q(school=school_class.school) | Q(pk=user.pk), is_active=True)
    others = staff.exclude(role=Role.STUDENT).exclude(pk__in=teachers_of(school_class))
    return others.order_by(*BY_NAME)


def staff_for(administrator: User) -> QuerySet[User]:
    """Whose accounts an administrator manages: never anyone with a wider reach than their own."""
    staff = User.objects.filter(district_id=administrator.district_id).exclude(role=Role.STUDENT)
    if not administrator.administers_district:
        staff = staff.filter(school__in=schools_for(administrator))
    return staff.order_by(*BY_NAME)


def teaching_beyond(schools: QuerySet[School]) -> QuerySet[Enrolment]:
    """The enrolments by which a teacher's account opens a class of some other school."""
    elsewhere = Enrolment.objects.filter(role=Role.TEACHER).exclude(
        school_class__school__in=schools
    )
    standing = Q(ends_on=None) | Q(ends_on__gte=timezone.now().date() - timedelta(days=1))
    return elsewhere.filter(standing | Q(school_class__archived_at__isnull=False))


def staff_wholly_under(administrator: User) -> QuerySet[User]:
    """Less those with a class at another school, which taking over their account would open."""
    elsewhere = teaching_beyond(schools_for(administrator))
    return staff_for(administrator).exclude(pk__in=elsewhere.values("user"))


def get_other_staff(administrator: User, user_id: int) -> User:
    """Never the asker, who could lock the last administrator out or skip the old password."""
    others = staff_wholly_under(administrator).exclude(pk=administrator.pk)
    return get_object_or_404(others, pk=user_id)

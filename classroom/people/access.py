"""Who may see what. Fetching through these functions is what authorises a request."""

from collections import defaultdict
from collections.abc import Callable
from datetime import date
from functools import wraps
from typing import Concatenate, ParamSpec
from zoneinfo import ZoneInfo

from django.contrib.auth.views import redirect_to_login
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django_htmx.http import HttpResponseClientRedirect

from classroom.people.models import Enrolment, Role, School, SchoolClass, User

P = ParamSpec("P")

BY_NAME = ("given_name", "family_name", "pk")


class SignedInRequest(HttpRequest):
    user: User


View = Callable[Concatenate[SignedInRequest, P], HttpResponseBase]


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
        return view(request, *args, **kwargs)

    return guarded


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
    return Enrolment.objects.filter(current)


def enrolments_in(school_class: SchoolClass) -> QuerySet[Enrolment]:
    return school_class.enrolments.filter(_covering(school_class.school.today()))


def schools_for(user: User) -> QuerySet[School]:
    if user.administers_district:
        return School.objects.filter(district_id=user.district_id)
    return School.objects.filter(users=user)


def classes_for(user: User) -> QuerySet[SchoolClass]:
    """An administrator's schools' classes, or those that a teacher or child is in today."""
    if user.is_administrator:
        return SchoolClass.objects.filter(school__in=schools_for(user))
    return SchoolClass.objects.filter(
        pk__in=current_enrolments().filter(user=user).values("school_class")
    )


def get_class(user: User, class_id: int) -> SchoolClass:
    return get_object_or_404(classes_for(user).select_related("school"), pk=class_id)


def _enrolled(enrolments: QuerySet[Enrolment], role: Role) -> QuerySet[User]:
    people = User.objects.filter(pk__in=enrolments.filter(role=role).values("user"), is_active=True)
    return people.order_by(*BY_NAME)


def students_in(school_class: SchoolClass) -> QuerySet[User]:
    return _enrolled(enrolments_in(school_class), Role.STUDENT)


def teachers_of(school_class: SchoolClass) -> QuerySet[User]:
    return _enrolled(enrolments_in(school_class), Role.TEACHER)


def students_ever_in(school_class: SchoolClass) -> QuerySet[User]:
    return _enrolled(school_class.enrolments.all(), Role.STUDENT)


def former_students_of(school_class: SchoolClass) -> QuerySet[User]:
    return students_ever_in(school_class).exclude(pk__in=students_in(school_class))


def students_to_add(user: User, school_class: SchoolClass) -> QuerySet[User]:
    """Children outside the class whom the user knows from a class in the same school."""
    classes = classes_for(user).filter(school=school_class.school)
    known = _enrolled(Enrolment.objects.filter(school_class__in=classes), Role.STUDENT)
    return known.exclude(pk__in=students_in(school_class))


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

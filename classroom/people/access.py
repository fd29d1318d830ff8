"""Who may see what. Fetching through these functions is what authorises a request."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.contrib.auth.views import redirect_to_login
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone

from classroom.people.models import Enrolment, Role, School, SchoolClass, User

P = ParamSpec("P")


class SignedInRequest(HttpRequest):
    user: User


View = Callable[Concatenate[SignedInRequest, P], HttpResponseBase]


def staff_required(view: View[P]) -> View[P]:
    @wraps(view)
    def guarded(request: SignedInRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        if not request.user.is_authenticated:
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
            return redirect("people:join")
        return view(request, *args, **kwargs)

    return guarded


def current_enrolments() -> QuerySet[Enrolment]:
    today = timezone.localdate()
    return Enrolment.objects.filter(Q(ends_on=None) | Q(ends_on__gt=today), starts_on__lte=today)


def schools_for(user: User) -> QuerySet[School]:
    if user.is_administrator and user.school_id is None:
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


def students_in(school_class: SchoolClass) -> QuerySet[User]:
    enrolled = current_enrolments().filter(school_class=school_class, role=Role.STUDENT)
    return User.objects.filter(pk__in=enrolled.values("user"), is_active=True).order_by(
        "given_name", "family_name", "pk"
    )

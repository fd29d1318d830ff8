from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom.people import access
from classroom.people.access import SignedInRequest, administrator_required
from classroom.people.actions import staff
from classroom.people.forms.staff import StaffForm
from classroom.people.links import public_link
from classroom.people.models import User
from classroom.people.views.posted import posted


@administrator_required
def staff_list(request: SignedInRequest) -> HttpResponse:
    people = access.staff_for(request.user).select_related("school")
    return render(request, "people/staff.html", {"people": people})


@administrator_required
def new_staff(request: SignedInRequest) -> HttpResponse:
    form = StaffForm(posted(request), request.user)
    if form.is_valid():
        try:
            person = staff.create_staff(request.user.district, **form.cleaned_data)
        except ValidationError as error:
            form.add_error(None, error)
        else:
            return _show_new_link(request, person)
    return render(request, "people/new_staff.html", {"form": form})


@require_POST
@administrator_required
def password_link(request: SignedInRequest, user_id: int) -> HttpResponse:
    return _show_new_link(request, _get_other(request, user_id, is_active=True))


@administrator_required
def deactivate(request: SignedInRequest, user_id: int) -> HttpResponse:
    person = _get_other(request, user_id)
    if request.method != "POST":
        return render(request, "people/deactivate.html", {"person": person})
    staff.deactivate(person)
    messages.success(request, _("%(name)s can no longer sign in.") % {"name": person})
    return redirect("people:staff")


@require_POST
@administrator_required
def reactivate(request: SignedInRequest, user_id: int) -> HttpResponse:
    person = _get_other(request, user_id)
    staff.reactivate(person)
    return _show_new_link(request, person)


def _get_other(request: SignedInRequest, user_id: int, **conditions: bool) -> User:
    """Never the asker, who could lock the last administrator out or skip the old password."""
    others = access.staff_for(request.user).exclude(pk=request.user.pk)
    return get_object_or_404(others, pk=user_id, **conditions)


def _show_new_link(request: SignedInRequest, person: User) -> HttpResponse:
    # Not a redirect: the link would have to be stored somewhere to survive one.
    context = {
        "person": person,
        "link": public_link(request, staff.issue_password_link(person)),
        "days": staff.LINK_LASTS.days,
    }
    return render(request, "people/password_link.html", context)

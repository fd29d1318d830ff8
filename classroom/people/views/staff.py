"""Staff accounts, as administrators manage them."""

from copy import copy

from django.contrib import auth, messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classroom.people import access, staff_list
from classroom.people.access import SignedInRequest, administrator_required
from classroom.people.actions import staff
from classroom.people.forms.staff import OwnDetailsForm, StaffForm, StaffSearchForm
from classroom.people.mail import outbox
from classroom.people.views.accounts import proves_password
from classroom.people.views.invitations import hand_over_link
from classroom.people.views.posted import posted


@require_safe
@administrator_required
def everyone(request: SignedInRequest) -> HttpResponse:
    search = StaffSearchForm(request.GET)
    search.is_valid()
    found = staff_list.listing(
        request.user,
        words=search.cleaned_data.get("q", ""),
        show=search.cleaned_data.get("show", ""),
        page=request.GET.get("page"),
    )
    context = {
        "search": search,
        "page": found.page,
        "people": found.people,
        "invitable": staff_list.invitable(request.user).count(),
        "can_email": outbox.is_available(),
    }
    return render(request, "people/staff.html", context)


@administrator_required
def new_staff(request: SignedInRequest) -> HttpResponse:
    form = StaffForm(posted(request), request.user)
    if form.is_valid():
        try:
            person = staff.create_staff(request.user.district, by=request.user, **form.cleaned_data)
        except ValidationError as error:
            form.add_error(None, error)
        else:
            return hand_over_link(request, person)
    context = {"form": form, "can_email": outbox.is_available()}
    return render(request, "people/new_staff.html", context)


@administrator_required
def member(request: SignedInRequest, user_id: int) -> HttpResponse:
    person = get_object_or_404(staff_list.with_standing(access.staff_for(request.user)), pk=user_id)
    initial = {name: getattr(person, name) for name in staff.DETAILS}
    form = (
        OwnDetailsForm(posted(request), request.user, initial=initial)
        if person == request.user
        else StaffForm(posted(request), request.user, initial=initial)
    )
    if form.is_valid() and (
        "old_password" not in form.cleaned_data or proves_password(request, form)
    ):
        details = initial | form.cleaned_data
        password = details.pop("old_password", "")
        changed = copy(person)  # so that a refused name isn't shown as though it had been saved
        try:
            needs_link = staff.change(changed, by=request.user, proven_password=password, **details)
        except ValidationError as error:
            form.add_error(None, error)
        else:
            if password:
                auth.update_session_auth_hash(request, changed)
            messages.success(request, _("Saved."))
            if needs_link and changed.has_password:
                messages.warning(request, _("Their password link no longer works. Send a new one."))
            elif needs_link:
                messages.warning(request, _("They have no password now. Send them a new link."))
            return redirect("people:staff_member", user_id)
    context = {
        "person": person,
        "form": form,
        "can_email": outbox.is_available(),
        "can_change": access.staff_wholly_under(request.user).filter(pk=user_id).exists(),
        "classes": access.classes_for(request.user)
        .filter(enrolments__in=access.current_enrolments().filter(user=person))
        .distinct()
        .order_by("name"),
    }
    return render(request, "people/staff_member.html", context)


@administrator_required
def deactivate(request: SignedInRequest, user_id: int) -> HttpResponse:
    person = access.get_other_staff(request.user, user_id)
    if request.method != "POST":
        return render(request, "people/deactivate.html", {"person": person})
    try:
        with staff.acting_on(person, by=request.user):
            staff.deactivate(person)
    except ValidationError as error:
        messages.error(request, error.message)
    else:
        messages.success(request, _("%(name)s can no longer sign in.") % {"name": person})
    return redirect("people:staff")


@require_POST
@administrator_required
def reactivate(request: SignedInRequest, user_id: int) -> HttpResponse:
    person = access.get_other_staff(request.user, user_id)
    staff.reactivate_by_hand(person)
    return hand_over_link(request, person)

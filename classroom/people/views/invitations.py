"""Getting password links to staff: by email, or for an administrator to pass on."""

import csv

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from classroom.people import access, password_links, staff_list
from classroom.people.access import SignedInRequest, administrator_required
from classroom.people.actions import staff
from classroom.people.links import local_path, public_link
from classroom.people.mail import outbox
from classroom.people.models import User

# What a spreadsheet would take for a formula.
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


@require_POST
@administrator_required
def copy_link(request: SignedInRequest, user_id: int) -> HttpResponse:
    person = access.get_other_staff(request.user, user_id)
    if not person.is_active:
        raise Http404
    return _show_link(request, person)


@require_POST
@administrator_required
def email_link(request: SignedInRequest, user_id: int) -> HttpResponse:
    if not outbox.is_available():
        raise Http404
    person = get_object_or_404(access.staff_for(request.user), pk=user_id, is_active=True)
    return hand_over_link(request, person)


@administrator_required
def invite_all(request: SignedInRequest) -> HttpResponse:
    people = staff_list.invitable(request.user)
    if request.method != "POST":
        context = {
            "count": people.count(),
            "some": people[:10],
            "can_email": outbox.is_available(),
            "days": password_links.LINK_LASTS.days,
            "address": public_link(request, "/"),
        }
        return render(request, "people/invite_all.html", context)
    if not outbox.is_available():
        return _spreadsheet_of_links(request, list(people))
    if count := people.count():
        outbox.send_links(people, asked_by=request.user)
        text = ngettext(
            "%(count)d invitation is on its way.", "%(count)d invitations are on their way.", count
        )
        messages.success(request, text % {"count": count})
    else:
        messages.success(request, _("Everyone has been invited."))
    return redirect("people:staff")


@require_POST
@administrator_required
def retry_mail(request: SignedInRequest) -> HttpResponse:
    outbox.try_again(outbox.failures_for(request.user))
    messages.success(request, _("Trying again. Look back here in a minute."))
    return redirect("people:staff")


def hand_over_link(request: SignedInRequest, person: User) -> HttpResponse:
    """By email if that is possible."""
    if not outbox.is_available() or not person.email:
        return _show_link(request, person)
    outbox.send_links(User.objects.filter(pk=person.pk), asked_by=request.user)
    messages.success(request, _("An email is on its way to %(email)s.") % {"email": person.email})
    return redirect(local_path(request.POST.get("next", "")) or "people:staff")


def _show_link(request: SignedInRequest, person: User) -> HttpResponse:
    try:
        with staff.acting_on(person, by=request.user):
            if not person.email:
                raise ValidationError(_("They need an email to sign in with. Add one first."))
            path = password_links.issue(person)
    except ValidationError as error:
        messages.error(request, error.message)
        return redirect("people:staff_member", person.pk)
    # Not a redirect: the link would have to be stored somewhere to survive one.
    context = {
        "person": person,
        "link": public_link(request, path),
        "days": password_links.LINK_LASTS.days,
    }
    return render(request, "people/password_link.html", context)


def _spreadsheet_of_links(request: SignedInRequest, people: list[User]) -> HttpResponse:
    """Earlier links keep working, so either file from a double click will do."""
    response = HttpResponse("\ufeff", content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = 'attachment; filename="invitations.csv"'
    sheet = csv.writer(response, quoting=csv.QUOTE_ALL)
    sheet.writerow([_("First name"), _("Last name"), _("Email"), _("Password link")])
    for person, token in password_links.add_tokens(people, password_links.LINK_LASTS).items():
        cells = (person.given_name, person.family_name, person.email or "")
        as_text = [f"'{cell}" if cell.startswith(FORMULA_STARTS) else cell for cell in cells]
        sheet.writerow([*as_text, public_link(request, password_links.path_of(token))])
    return response

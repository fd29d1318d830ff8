"""A substitute's link: the teacher's page for them, and what opening one does."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_variables
from django.views.decorators.http import require_POST, require_safe

from classroom.assignments.access import get_assignment
from classroom.hosting import access, substitutes
from classroom.hosting.forms import SubstituteForm
from classroom.hosting.substitutes import Standing, all_links, standing_of
from classroom.people import tokens
from classroom.people.access import SignedInRequest, staff_required
from classroom.people.actions.sign_ins import sign_out
from classroom.people.links import public_link
from classroom.people.views.posted import posted


@staff_required
def links(request: SignedInRequest, assignment_id: int) -> HttpResponse:
    assignment = get_assignment(request.user, assignment_id)
    form, made, address = SubstituteForm(posted(request), assignment), None, ""
    if form.is_valid():
        made, token = substitutes.make_link(assignment, request.user, **form.cleaned_data)
        if made.withdrawn_at:
            messages.warning(request, _("That link has been withdrawn. Make a new one."))
            return redirect("hosting:substitute", assignment.pk)
        address = public_link(request, reverse("hosting:open_link", args=[token]))
        form = SubstituteForm(None, assignment)
    listed = all_links().filter(assignment=assignment).order_by("-pk")
    context = {
        "host": access.Host(assignment, is_substitute=False),
        "assignment": assignment,
        "form": form,
        "made": made,
        "address": address,
        "links": [(link, standing_of(link)) for link in listed],
    }
    with timezone.override(assignment.school_class.school.zone):
        return render(request, "hosting/substitute/links.html", context)


@require_POST
@staff_required
def withdraw(request: SignedInRequest, assignment_id: int, link_id: int) -> HttpResponse:
    assignment = get_assignment(request.user, assignment_id)
    link = get_object_or_404(assignment.substitute_links, pk=link_id)
    if substitutes.withdraw(link, timezone.now()):
        messages.success(request, _("The link is withdrawn, also where it is already open."))
    else:
        messages.info(request, _("That link had already been withdrawn."))
    return redirect("hosting:substitute", assignment.pk)


@never_cache
@sensitive_variables("token")
def open_link(request: HttpRequest, token: str) -> HttpResponse:
    """Trades the token for a place in the browser's session, and leaves its address at once."""
    link = all_links().filter(token_digest=tokens.digest(token)).first()
    response: HttpResponse
    if link is None:
        response = redirect("hosting:unknown_link")
    elif not (request.user.is_authenticated and request.user.is_student):
        access.hold(request, link)
        response = redirect("hosting:board", link.assignment_id)
    elif (standing := standing_of(link)) is not Standing.WORKS:
        response = access.explain(request, link, standing)
    elif request.method == "POST":
        sign_out(request)
        access.hold(request, link)
        response = redirect("hosting:board", link.assignment_id)
    else:
        response = render(request, "hosting/substitute/child_here.html")
    # Not "no-referrer", under which a form's Origin is null and fails the CSRF check.
    response["Referrer-Policy"] = "strict-origin"
    return response


@require_safe
def unknown_link(request: HttpRequest) -> HttpResponse:
    return render(request, "hosting/substitute/closed.html", status=404)


@require_POST
def close_links(request: HttpRequest) -> HttpResponse:
    """So that the next person at a classroom's computer can't run the session."""
    request.session.pop(access.LINKS_HELD, None)
    messages.info(request, _("The session is closed on this device. Your link opens it again."))
    return redirect("people:home")

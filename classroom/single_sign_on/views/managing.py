"""Links as administrators see them, and a child's email as their teachers do."""

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from classroom.people import access
from classroom.people.access import SignedInRequest, administrator_required, staff_required
from classroom.people.links import local_path
from classroom.people.views.posted import posted
from classroom.single_sign_on import actions
from classroom.single_sign_on.access import links_for
from classroom.single_sign_on.forms import EmailForm, SearchForm

LINKS_A_PAGE = 50


@require_safe
@administrator_required
def link_list(request: SignedInRequest) -> HttpResponse:
    links = links_for(request.user)
    form = SearchForm(request.GET)
    for word in form.cleaned_data["q"].split() if form.is_valid() else ():
        links = links.filter(
            Q(user__given_name__icontains=word)
            | Q(user__family_name__icontains=word)
            | Q(user__email__icontains=word)
        )
    page = Paginator(links, LINKS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "single_sign_on/links.html", {"form": form, "page": page})


@administrator_required
def unlink(request: SignedInRequest, link_id: int) -> HttpResponse:
    link = get_object_or_404(links_for(request.user), pk=link_id)
    back = local_path(request.GET.get("next", "")) or reverse("single_sign_on:links")
    if request.method != "POST":
        return render(request, "single_sign_on/unlink.html", {"link": link, "back": back})
    actions.unlink(link, by=request.user)
    messages.success(request, _("%(name)s is unlinked.") % {"name": link.user.full_name})
    return redirect(back)


@staff_required
def child_email(request: SignedInRequest, class_id: int, student_id: int) -> HttpResponse:
    if not settings.SINGLE_SIGN_ON:
        raise Http404
    school_class = access.get_class(request.user, class_id)
    student = get_object_or_404(access.students_in(school_class), pk=student_id)
    form = EmailForm(posted(request), initial={"email": student.email})
    if form.is_valid():
        try:
            actions.set_email(student, form.cleaned_data["email"], by=request.user)
        except ValidationError as error:
            form.add_error(None, error)
        else:
            messages.success(request, _("Saved."))
            return redirect("people:child", class_id, student_id)
    context = {"school_class": school_class, "tab": "children", "student": student, "form": form}
    return render(request, "single_sign_on/child_email.html", context)

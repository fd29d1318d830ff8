import json
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from classroom.people.access import (
    SignedInRequest,
    administrator_required,
    get_class,
    staff_required,
)
from classroom.people.models import School, SchoolClass
from classroom.people.views.posted import posted
from classroom.rosters import access, actions, parcels, progress, summary
from classroom.rosters.forms import AdministratorUploadForm, PreviewForm, UploadForm
from classroom.rosters.models import Import, Parcel
from classroom.rosters.plan import Action
from classroom.rosters.roster import Refusal

State = Import.State


@administrator_required
def upload(request: SignedInRequest) -> HttpResponse:
    form = AdministratorUploadForm(posted(request), request.FILES or None, request.user)
    if form.is_valid() and (job := _start(request, form, form.chosen_school())):
        return redirect("rosters:import", job.pk)
    return _upload_page(request, form, None)


@staff_required
def upload_to_class(request: SignedInRequest, class_id: int) -> HttpResponse:
    school_class = get_class(request.user, class_id)
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid() and (job := _start(request, form, school_class.school, school_class)):
        return redirect("rosters:import", job.pk)
    return _upload_page(request, form, school_class)


def _start(
    request: SignedInRequest,
    form: UploadForm,
    school: School | None,
    school_class: SchoolClass | None = None,
) -> Import | None:
    """A refusal goes on the form, which still holds what was pasted."""
    data, file_name = form.contents()
    job = actions.start(
        request.user,
        data,
        file_name=file_name,
        school=school,
        school_class=school_class,
        class_name=form.cleaned_data.get("class_name", ""),
    )
    job.refresh_from_db()
    if job.state != State.REFUSED:
        return job
    form.add_error(None, job.problem)
    actions.cancel(job)
    return None


def _upload_page(
    request: SignedInRequest, form: UploadForm, school_class: SchoolClass | None
) -> HttpResponse:
    unfinished = Import.objects.filter(user=request.user, school_class=school_class).exclude(
        state__in=[State.DONE, State.REFUSED]
    )
    context = {"form": form, "school_class": school_class, "unfinished": unfinished.order_by("pk")}
    return render(request, "rosters/upload.html", context)


@staff_required
def one_import(request: SignedInRequest, import_id: int) -> HttpResponse:
    try:
        job = access.get_import(request.user, import_id)
    except Http404:
        # The same for one that has expired as for somebody else's.
        if "HX-Request" in request.headers:
            return HttpResponseClientRefresh()
        return render(request, "rosters/gone.html", status=404)
    if job.state == State.PREVIEW and "HX-Request" not in request.headers:
        return _preview(request, job)
    if request.method == "POST":
        return redirect("rosters:import", job.pk)
    if job.is_working:
        pulse = progress.latest(job.pk) if job.is_taken else None
        page = "rosters/working.html" + ("#bar" if "HX-Request" in request.headers else "")
        return render(request, page, {"job": job, "percent": pulse.percent if pulse else 0})
    if "HX-Request" in request.headers:
        return HttpResponseClientRefresh()
    sections = _sections(job)
    added = [kind for each in sections if each["action"] == Action.ADDED for kind in each["counts"]]
    context = {
        "job": job,
        "sections": sections,
        "has_new_classes": "class" in added,
        "has_new_teachers": "teacher" in added and request.user.is_administrator,
    }
    return render(request, "rosters/finished.html", context)


def _preview(request: SignedInRequest, job: Import) -> HttpResponse:
    try:
        columns = json.loads(parcels.fetch(job, Parcel.Kind.COLUMNS))
    except Refusal:
        return render(request, "rosters/gone.html", status=404)
    if request.method == "POST" and request.POST.get("turn") != str(job.turn):
        messages.warning(request, _("That preview was out of date. This is the latest."))
        return redirect("rosters:import", job.pk)
    form = PreviewForm(posted(request), job, columns)
    if form.is_valid():
        wants_to_apply = "apply" in request.POST and bool(job.preview)
        if columns and (form.choices_changed() or not wants_to_apply):
            remove_missing = form.cleaned_data.get("remove_missing", False)
            actions.preview_again(job, form.chosen_mapping(), remove_missing=remove_missing)
            if wants_to_apply:
                messages.warning(request, _("You changed a choice, so check the preview again."))
        elif wants_to_apply and job.preview["consent"] and not form.cleaned_data["consent"]:
            form.add_error("consent", _("Tick this to go on."))
        elif wants_to_apply:
            actions.confirm(job)
        if not form.errors:
            return redirect("rosters:import", job.pk)
    context = {
        "job": job,
        "form": form,
        "holds": summary.counted(job.reading["holds"]),
        "sections": _sections(job),
    }
    return render(request, "rosters/preview.html", context)


def _sections(job: Import) -> list[dict[str, Any]]:
    return [
        each | {"heading": summary.heading(each["action"]), "who": summary.counted(each["counts"])}
        for each in job.preview.get("sections", [])
    ]


@require_POST
@staff_required
def cancel(request: SignedInRequest, import_id: int) -> HttpResponse:
    job = access.get_import(request.user, import_id)
    if not actions.cancel(job):
        return redirect("rosters:import", import_id)
    messages.success(request, _("Nothing was imported, and the file has been deleted."))
    if job.school_class_id:
        return redirect("rosters:upload_to_class", job.school_class_id)
    return redirect("rosters:upload")

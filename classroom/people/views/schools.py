from django.contrib import messages
from django.db.models import Count, Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from classroom.people import access
from classroom.people.access import SignedInRequest, administrator_required
from classroom.people.actions import schools
from classroom.people.forms.schools import NewSchoolForm, SchoolForm
from classroom.people.views.posted import posted


@administrator_required
def school_list(request: SignedInRequest) -> HttpResponse:
    in_use = Count("classes", filter=Q(classes__archived_at=None))
    visible = access.schools_for(request.user).annotate(class_count=in_use)
    return render(request, "people/schools.html", {"schools": visible.order_by("name")})


@administrator_required
def new_school(request: SignedInRequest) -> HttpResponse:
    if not request.user.administers_district:
        raise Http404
    form = NewSchoolForm(posted(request))
    if form.is_valid():
        school = schools.create_school(
            request.user.district,
            form.cleaned_data["school_name"],
            form.cleaned_data["time_zone"],
            form.cleaned_data["first_month"],
        )
        messages.success(request, _("Added %(name)s.") % {"name": school})
        return redirect("people:schools")
    return render(request, "people/school.html", {"form": form})


@administrator_required
def change_school(request: SignedInRequest, school_id: int) -> HttpResponse:
    school = get_object_or_404(access.schools_for(request.user), pk=school_id)
    initial = {"school_name": school.name, "time_zone": school.time_zone}
    form = SchoolForm(posted(request), initial=initial)
    if form.is_valid():
        schools.change_school(
            school, form.cleaned_data["school_name"], form.cleaned_data["time_zone"]
        )
        messages.success(request, _("Saved."))
        return redirect("people:schools")
    return render(request, "people/school.html", {"form": form, "school": school})

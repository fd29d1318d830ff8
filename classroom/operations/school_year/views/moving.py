from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.operations.school_year import moving
from classroom.operations.school_year.access import destinations
from classroom.operations.school_year.forms.moving import MoveForm
from classroom.operations.school_year.refusals import NotDone
from classroom.people import access
from classroom.people.access import SignedInRequest, staff_required
from classroom.people.names import full_names
from classroom.people.views.posted import posted


@staff_required
def move_child(request: SignedInRequest, class_id: int, student_id: int) -> HttpResponse:
    school_class = access.get_class(request.user, class_id)
    ever_in = access.students_ever_in(school_class)
    child = get_object_or_404(ever_in, pk=student_id)
    name = full_names(ever_in)[child.pk]
    if not access.students_in(school_class).filter(pk=child.pk).exists():
        messages.info(request, _("%(name)s has already left this class.") % {"name": name})
        return redirect("people:class", class_id)
    form = MoveForm(posted(request), destinations(request.user, school_class), school_class)
    if form.is_valid():
        destination = form.cleaned_data["destination"]
        try:
            moving.move_child(child, school_class, destination, timezone.now())
        except NotDone as reason:
            form.add_error(None, str(reason))
        else:
            text = _(
                "%(name)s is now in %(class)s. They sign in with that class’s code "
                "and the same pictures."
            )
            messages.success(request, text % {"name": name, "class": destination})
            return redirect("people:class", class_id)
    context = {
        "school_class": school_class,
        "student": child,
        "name": name,
        "form": form,
        "is_imported": child.external_ids.exists(),
    }
    return render(request, "operations/move_child.html", context)

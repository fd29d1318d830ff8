"""The children of one class, as its teachers manage them."""

from collections.abc import Iterable

from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from classroom.compression import uncompressed
from classroom.people import access, asks, throttle
from classroom.people.access import SignedInRequest, staff_required
from classroom.people.actions import children, preferences
from classroom.people.forms.classes import ChooseChildrenForm, NamesForm
from classroom.people.forms.preferences import ChildPreferencesForm
from classroom.people.forms.staff import PersonForm
from classroom.people.models import SchoolClass, User
from classroom.people.names import full_names, sort_key
from classroom.people.pictures import pictures_for
from classroom.people.views.posted import posted


@staff_required
def class_children(request: SignedInRequest, class_id: int) -> HttpResponse:
    school_class = access.get_class(request.user, class_id)
    form = NamesForm(posted(request))
    if form.is_valid():
        try:
            added = children.add_children(school_class, form.cleaned_data["names"])
        except ValidationError as error:
            form.add_error("names", error)
        else:
            _say_what_was_added(request, school_class, added)
            return redirect("people:class", class_id)
    present = list(access.students_in(school_class))
    former = list(access.former_students_of(school_class))
    names = full_names(present + former)

    def rows(students: Iterable[User]) -> list[tuple[int, str]]:
        return sorted(((s.pk, names[s.pk]) for s in students), key=lambda row: sort_key(row[1]))

    locks = throttle.locks_in(school_class)
    context = {
        "school_class": school_class,
        "tab": "children",
        "form": form,
        "present": rows(present),
        "former": rows(former),
        "locks": locks,
        "door": asks.door_of(school_class, present),
        "can_add_existing": access.students_to_add(request.user, school_class)
        .exclude(pk__in=names)
        .exists(),
    }
    return render(request, "people/children.html", context)


def _say_what_was_added(
    request: SignedInRequest, school_class: SchoolClass, added: children.Added
) -> None:
    if count := len(added.new):
        text = ngettext("Added %(count)d child.", "Added %(count)d children.", count)
        messages.success(request, text % {"count": count})
    if added.put_back:
        text = _("Back in the class, with their earlier results: %(names)s.")
        messages.success(request, text % {"names": ", ".join(map(str, added.put_back))})
    if count := len(added.already_here):
        text = ngettext(
            "%(count)d name was already in the class, so it wasn’t added again. "
            "For two children with the same name, type it on two lines.",
            "%(count)d names were already in the class, so they weren’t added again. "
            "For two children with the same name, type it on two lines.",
            count,
        )
        messages.warning(request, text % {"count": count})
    namesakes = access.students_in(school_class).filter(
        pk__in=[student.pk for student in added.new], namesake_number__gt=1
    )
    if namesakes:
        text = _("Children with the same name are told apart by a number: %(names)s.")
        messages.warning(request, text % {"names": ", ".join(full_names(namesakes).values())})


@staff_required
def add_existing(request: SignedInRequest, class_id: int) -> HttpResponse:
    school_class = access.get_class(request.user, class_id)
    form = ChooseChildrenForm(posted(request), access.students_to_add(request.user, school_class))
    if form.is_valid():
        try:
            children.add_existing_children(school_class, form.chosen())
        except ValidationError as error:
            form.add_error(None, error)
        else:
            _say_what_was_added(request, school_class, children.Added(new=form.chosen()))
            return redirect("people:class", class_id)
    context = {"school_class": school_class, "tab": "children", "form": form}
    return render(request, "people/add_existing.html", context)


@uncompressed
@staff_required
def child(request: SignedInRequest, class_id: int, student_id: int) -> HttpResponse:
    school_class, student = _get_child(request, class_id, student_id)
    initial = {"given_name": student.given_name, "family_name": student.family_name}
    form = PersonForm(posted(request), initial=initial)
    if form.is_valid():
        children.rename_child(student, **form.cleaned_data)
        messages.success(request, _("Saved."))
        return redirect("people:class", class_id)
    context = {
        "school_class": school_class,
        "tab": "children",
        "student": student,
        "name": full_names(access.students_ever_in(school_class))[student.pk],
        "pictures": pictures_for(student),
        "form": form,
        "preferences_form": ChildPreferencesForm(
            initial={"language": student.language, "speech": student.speech}
        ),
    }
    return render(request, "people/child.html", context)


@require_POST
@staff_required
def set_preferences(request: SignedInRequest, class_id: int, student_id: int) -> HttpResponse:
    _school_class, student = _get_child(request, class_id, student_id)
    form = ChildPreferencesForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    preferences.set_for_child(student, **form.cleaned_data)
    messages.success(request, _("Saved."))
    return redirect("people:class", class_id)


@require_POST
@staff_required
def reset_pictures(request: SignedInRequest, class_id: int, student_id: int) -> HttpResponse:
    _school_class, student = _get_child(request, class_id, student_id)
    children.reset_pictures(student)
    text = _("%(name)s has new pictures. The old card no longer works.")
    messages.success(request, text % {"name": student})
    return redirect("people:card", class_id, student_id)


@require_POST
@staff_required
def take_out(request: SignedInRequest, class_id: int, student_id: int) -> HttpResponse:
    school_class = access.get_class(request.user, class_id)
    student = get_object_or_404(access.students_ever_in(school_class), pk=student_id)
    children.take_out(school_class, student)
    text = _("%(name)s has left the class. Their results are kept.")
    messages.success(request, text % {"name": student})
    return redirect("people:class", class_id)


@require_POST
@staff_required
def put_back(request: SignedInRequest, class_id: int, student_id: int) -> HttpResponse:
    school_class = access.get_class(request.user, class_id)
    ours = access.former_students_of(school_class) | access.students_in(school_class)
    student = get_object_or_404(ours, pk=student_id)
    try:
        children.add_existing_children(school_class, [student])
    except ValidationError as error:
        messages.error(request, error.message)
    else:
        _say_what_was_added(request, school_class, children.Added(put_back=[student]))
    return redirect("people:class", class_id)


@require_POST
@staff_required
def unlock_child(request: SignedInRequest, class_id: int, student_id: int) -> HttpResponse:
    _school_class, student = _get_child(request, class_id, student_id)
    throttle.unlock(student)
    messages.success(request, _("%(name)s can try again.") % {"name": student})
    return redirect("people:class", class_id)


@require_POST
@staff_required
def unlock_class(request: SignedInRequest, class_id: int) -> HttpResponse:
    throttle.unlock_class(access.get_class(request.user, class_id))
    messages.success(request, _("Everyone can try again."))
    return redirect("people:class", class_id)


def _get_child(
    request: SignedInRequest, class_id: int, student_id: int
) -> tuple[SchoolClass, User]:
    school_class = access.get_class(request.user, class_id)
    return school_class, get_object_or_404(access.students_in(school_class), pk=student_id)

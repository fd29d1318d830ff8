from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom.people import access, staff_list
from classroom.people.access import SignedInRequest, staff_required
from classroom.people.actions import classes, co_teachers
from classroom.people.forms.classes import ChooseTeacherForm, ClassForm, NewClassForm
from classroom.people.forms.staff import ContactForm
from classroom.people.mail import outbox
from classroom.people.models import Role, SchoolClass
from classroom.people.views.posted import posted

ARCHIVED_ON_A_PAGE = 100


@staff_required
def class_list(request: SignedInRequest) -> HttpResponse:
    visible = access.classes_for(request.user)
    enrolments = access.current_enrolments().filter(school_class__in=visible, user__is_active=True)
    children = enrolments.filter(role=Role.STUDENT).values_list("school_class")
    sizes = dict(children.annotate(size=Count("user", distinct=True)))
    teachers: dict[int, list[str]] = {}
    for enrolment in enrolments.filter(role=Role.TEACHER).select_related("user").order_by("pk"):
        teachers.setdefault(enrolment.school_class_id, []).append(enrolment.user.full_name)
    rows = [
        {
            "school_class": each,
            "school": each.school,
            "size": sizes.get(each.pk, 0),
            "teachers": teachers.get(each.pk, []),
        }
        for each in visible.select_related("school").order_by("school__name", "school", "name")
    ]
    archived = access.classes_for(request.user, or_archived=True).exclude(archived_at=None)
    archived = archived.select_related("school", "year").order_by("-year__starts_on", "name", "pk")
    page = Paginator(archived, ARCHIVED_ON_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "people/classes.html", {"rows": rows, "archived": page})


@staff_required
def new_class(request: SignedInRequest) -> HttpResponse:
    form = NewClassForm(posted(request), request.user)
    if form.is_valid():
        school_class = classes.create_class(
            form.chosen_school(),
            form.cleaned_data["name"],
            grade=form.cleaned_data["grade"],
            teachers=form.chosen_teachers(),
        )
        return redirect("people:class", school_class.pk)
    return render(request, "people/new_class.html", {"form": form})


@staff_required
def class_settings(request: SignedInRequest, class_id: int) -> HttpResponse:
    school_class = access.get_class(request.user, class_id)
    form = ClassForm(posted(request))
    if form.is_valid():
        classes.rename_class(school_class, **form.cleaned_data)
        messages.success(request, _("Saved."))
        return redirect("people:class_settings", class_id)
    return _settings_page(request, school_class, form=form if form.is_bound else None)


@require_POST
@staff_required
def add_teacher(request: SignedInRequest, class_id: int) -> HttpResponse:
    school_class = access.get_class(request.user, class_id)
    form = ChooseTeacherForm(request.POST, access.teachers_to_add(request.user, school_class))
    if not form.is_valid():
        return _settings_page(request, school_class, teacher_form=form)
    teacher = form.cleaned_data["teacher"]
    classes.add_teacher(school_class, teacher)
    messages.success(request, _("%(name)s now teaches this class.") % {"name": teacher})
    return redirect("people:class_settings", class_id)


@staff_required
def invite_teacher(request: SignedInRequest, class_id: int) -> HttpResponse:
    school_class = access.get_class(request.user, class_id)
    if not outbox.is_available():
        raise Http404
    form = ContactForm(posted(request))
    if form.is_valid():
        try:
            teacher, emailed = co_teachers.invite(
                school_class, by=request.user, **form.cleaned_data
            )
        except ValidationError as error:
            form.add_error(None, error)
        else:
            messages.success(request, _("%(name)s now teaches this class.") % {"name": teacher})
            if emailed:
                text = _("An email is on its way to %(email)s.")
                messages.success(request, text % {"email": teacher.email})
            return redirect("people:class_settings", class_id)
    context = {"school_class": school_class, "form": form}
    return render(request, "people/invite_teacher.html", context)


@require_POST
@staff_required
def remove_teacher(request: SignedInRequest, class_id: int, teacher_id: int) -> HttpResponse:
    school_class = access.get_class(request.user, class_id)
    teacher = get_object_or_404(access.teachers_of(school_class), pk=teacher_id)
    try:
        classes.remove_teacher(school_class, teacher)
    except ValidationError as error:
        messages.error(request, error.message)
    else:
        messages.success(request, _("%(name)s no longer teaches this class.") % {"name": teacher})
    if not access.classes_for(request.user).filter(pk=class_id).exists():
        return redirect("people:classes")
    return redirect("people:class_settings", class_id)


def _settings_page(
    request: SignedInRequest,
    school_class: SchoolClass,
    form: ClassForm | None = None,
    teacher_form: ChooseTeacherForm | None = None,
) -> HttpResponse:
    context = {
        "school_class": school_class,
        "tab": "settings",
        "form": form or ClassForm(initial={"name": school_class.name, "grade": school_class.grade}),
        "teachers": staff_list.with_standing(access.teachers_of(school_class)),
        "can_email": outbox.is_available(),
        "teacher_form": teacher_form
        or ChooseTeacherForm(None, access.teachers_to_add(request.user, school_class)),
    }
    return render(request, "people/class_settings.html", context)

from collections import defaultdict
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from classroom.people import access
from classroom.people.models import Role, School, SchoolClass
from classroom.people.names import sort_key


class MoveForm(forms.Form):
    def __init__(self, data: Any, classes: QuerySet[SchoolClass], source: SchoolClass) -> None:
        super().__init__(data)
        field = forms.ModelChoiceField(
            classes.select_related("school"),
            label=_("New class"),
            error_messages={"invalid_choice": _("That class can’t be chosen. Choose another.")},
        )
        by_school = _labels_by_school(classes)
        self.has_choices = bool(by_school)
        self.offers_other_schools = bool(by_school.keys() - {source.school})
        schools = sorted(by_school, key=lambda each: (each != source.school, sort_key(each.name)))
        choices: list[Any] = [("", _("Choose…"))]
        for school in schools:
            labels = by_school[school]
            choices += [(school.name, labels)] if self.offers_other_schools else labels
        field.choices = choices
        self.fields["destination"] = field


def _labels_by_school(classes: QuerySet[SchoolClass]) -> dict[School, list[tuple[int, str]]]:
    """With their teachers, since several classes may be called “Maths”."""
    teaching = access.current_enrolments().filter(
        school_class__in=classes, role=Role.TEACHER, user__is_active=True
    )
    teachers = defaultdict(list)
    for enrolment in teaching.select_related("user").order_by("pk"):
        teachers[enrolment.school_class_id].append(enrolment.user.full_name)
    labels = defaultdict(list)
    for each in sorted(classes.select_related("school"), key=lambda each: sort_key(each.name)):
        names = ", ".join(teachers[each.pk])
        labels[each.school].append((each.pk, f"{each.name} ({names})" if names else each.name))
    return dict(labels)

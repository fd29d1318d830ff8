from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from classroom.people import access
from classroom.people.forms.fields import NameField
from classroom.people.models import School, User
from classroom.people.names import full_names
from classroom.people.typed_names import read_names


class ClassForm(forms.Form):
    name = NameField(label=_("Class name"), max_length=100)
    grade = NameField(label=_("Year or grade (optional)"), max_length=16, required=False)


class NewClassForm(ClassForm):
    """Asks only what the person has a choice about."""

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data)
        self.user = user
        self.schools = access.schools_for(user).order_by("name")
        if len(self.schools) != 1:
            self.fields["school"] = forms.ModelChoiceField(self.schools, label=_("School"))
        if user.is_administrator:
            self.fields["teaching"] = forms.BooleanField(
                label=_("I teach this class"), initial=True, required=False
            )

    def chosen_school(self) -> School:
        return self.cleaned_data.get("school") or self.schools[0]

    def chosen_teachers(self) -> list[User]:
        return [self.user] if self.cleaned_data.get("teaching", True) else []


class NamesForm(forms.Form):
    names = forms.CharField(
        label=_("Children’s names"),
        help_text=_(
            "Type or paste one a line, such as “Ana Ruiz” or just “Ana”. "
            "For a first name of two words, write “Lee, Mary Jane”."
        ),
        max_length=20_000,
        strip=False,  # errors count lines from the top of the box
        widget=forms.Textarea({"rows": 8, "spellcheck": "false", "autocomplete": "off"}),
    )

    def clean_names(self) -> list[tuple[str, str]]:
        return read_names(self.cleaned_data["names"])


class ChooseChildrenForm(forms.Form):
    def __init__(self, data: Any, students: QuerySet[User]) -> None:
        super().__init__(data)
        self.students_offered = {student.pk: student for student in students}
        self.fields["students"] = forms.TypedMultipleChoiceField(
            label=_("Children"),
            choices=list(full_names(self.students_offered.values()).items()),
            coerce=int,
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": _("Tick at least one child.")},
        )

    def chosen(self) -> list[User]:
        return [self.students_offered[pk] for pk in self.cleaned_data["students"]]


class ChooseTeacherForm(forms.Form):
    def __init__(self, data: Any, teachers: QuerySet[User]) -> None:
        super().__init__(data)
        self.has_choices = teachers.exists()
        self.fields["teacher"] = forms.ModelChoiceField(
            teachers, label=_("Add a teacher"), empty_label=_("Choose…")
        )

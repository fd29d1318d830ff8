from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator
from django.utils.translation import gettext_lazy as _

from classroom.operations.school_year import members, years
from classroom.operations.school_year.grades import next_grade, next_name
from classroom.operations.school_year.refusals import NotDone
from classroom.operations.school_year.rollover import LONGEST_GRADE, ClassPlan, Fate
from classroom.people.forms.fields import NameField
from classroom.people.models import Role, School, SchoolClass, User


def _day(label: Any) -> forms.DateField:
    return forms.DateField(
        label=label,
        validators=[MaxValueValidator(date(9000, 1, 1))],
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
    )


class YearForm(forms.Form):
    """The year is the whole school's, so a teacher is shown it and can't change it."""

    name = NameField(label=_("Name of the year"), max_length=40)
    first_day = _day(_("First day"))
    last_day = _day(_("Last day"))

    def __init__(
        self,
        data: Any,
        user: User,
        school: School,
        proposed: years.NewYear,
        classes: Sequence[SchoolClass],
    ) -> None:
        initial = {
            "name": proposed.name,
            "first_day": proposed.starts_on,
            "last_day": proposed.last_day,
        }
        super().__init__(data, initial=initial, prefix="year")
        self.school, self.classes = school, classes
        for field in self.fields.values():
            field.disabled = not user.is_administrator

    def clean(self) -> None:
        if not self.errors:
            try:
                years.check(self.school, self.chosen(), self.classes)
            except NotDone as reason:
                self.add_error(None, str(reason))

    def chosen(self) -> years.NewYear:
        given = self.cleaned_data
        return years.NewYear(given["name"], given["first_day"], given["last_day"] + timedelta(1))


class ClassPlanForm(forms.Form):
    fate = forms.ChoiceField(label=_("What happens to it"), choices=Fate)
    name = NameField(label=_("New name"), max_length=100, required=False)
    grade = NameField(label=_("Next grade"), max_length=LONGEST_GRADE, required=False)

    def __init__(
        self, data: Any, user: User, school_class: SchoolClass, staff: Sequence[User]
    ) -> None:
        self.user, self.school_class = user, school_class
        self.size = members.at_year_end(school_class, Role.STUDENT).count()
        self.present_teachers = list(members.at_year_end(school_class, Role.TEACHER))
        initial = {
            "fate": Fate.UP if self.size else Fate.CARRY_ON,
            "name": next_name(school_class.name, school_class.grade),
            "grade": next_grade(school_class.grade),
            "teachers": [teacher.pk for teacher in self.present_teachers],
        }
        super().__init__(data, initial=initial, prefix=f"class{school_class.pk}")
        self.offered = {each.pk: each for each in [*self.present_teachers, *staff]}
        self.fields["teachers"] = forms.TypedMultipleChoiceField(
            label=_("Next year’s teachers"),
            choices=[(pk, each.full_name) for pk, each in self.offered.items()],
            coerce=int,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )

    def clean(self) -> None:
        if self.errors or not self.chosen().moves_up:
            return
        if not self.cleaned_data["name"]:
            self.add_error("name", _("Give the class a name for next year."))
        # An administrator can see a class that has no teacher yet, but a teacher would lose it.
        if not self.cleaned_data["teachers"] and not self.user.is_administrator:
            self.add_error("teachers", _("Tick at least one teacher."))

    def chosen(self) -> ClassPlan:
        given = self.cleaned_data
        teachers = [self.offered[pk] for pk in dict.fromkeys(given["teachers"])]
        return ClassPlan(
            self.school_class, Fate(given["fate"]), given["name"], given["grade"], teachers
        )

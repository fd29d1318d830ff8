"""Which of a class's children a session is for, and who has another level or deck."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from classroom.assignments.describe import DECK_NAMES, LEVEL_NAMES
from classroom.assignments.models import Assignment, GameName
from classroom.people.access import students_in
from classroom.people.models import SchoolClass, User

WHOLE_CLASS, CHOSEN = "class", "chosen"
# The option that may differ from child to child.
OWN_OPTION = {GameName.ARITHMETIC.value: "level", GameName.SNAP.value: "deck"}


class ChildrenForm(forms.Form):
    audience = forms.ChoiceField(
        label=_("Who it is for"),
        initial=WHOLE_CLASS,
        choices=[(WHOLE_CLASS, _("Whole class")), (CHOSEN, _("Chosen children"))],
        widget=forms.RadioSelect,
    )
    chosen = forms.TypedMultipleChoiceField(
        required=False,
        coerce=int,
        error_messages={
            "invalid_choice": _("A child whom you chose is no longer in the class. Check the list.")
        },
    )

    def __init__(
        self, data: QueryDict | None, school_class: SchoolClass, source: Assignment | None
    ) -> None:
        super().__init__(data, initial=_copied(source) if source else None)
        self.students = list(students_in(school_class))
        chosen: Any = self.fields["chosen"]
        chosen.choices = [(student.pk, student.full_name) for student in self.students]
        for student in self.students:
            name = {"name": student.full_name}
            self.fields[f"level_{student.pk}"] = _own_choice(
                _("Level for %(name)s") % name, {"": _("Same level"), **LEVEL_NAMES}, int
            )
            self.fields[f"deck_{student.pk}"] = _own_choice(
                _("Deck for %(name)s") % name, {"": _("Same deck"), **DECK_NAMES}, str
            )
            for own in (f"level_{student.pk}", f"deck_{student.pk}"):
                # "id_level_2" is already the radio button for a level.
                self.fields[own].widget.attrs["id"] = f"own_{own}"

    def clean(self) -> None:
        if self.cleaned_data.get("audience") != CHOSEN:
            self.errors.pop("chosen", None)
        elif self.cleaned_data.get("chosen") == []:
            self.add_error("chosen", _("Tick at least one child, or choose the whole class."))

    def rows(self) -> Iterator[dict[str, Any]]:
        ticked = set(map(str, self["chosen"].value() or ()))
        for student in self.students:
            own = {game: self[f"{option}_{student.pk}"] for game, option in OWN_OPTION.items()}
            yield {"student": student, "is_ticked": str(student.pk) in ticked, "own": own}

    def singles_anyone_out(self) -> bool:
        own = (field.value() for row in self.rows() for field in row["own"].values())
        return self["audience"].value() == CHOSEN or any(own)

    def settings(self, game: str, options: Mapping[str, Any]) -> dict[str, Any]:
        """For `create_assignment`."""
        typed, option = self.cleaned_data, OWN_OPTION[game]
        chosen = None
        if typed["audience"] == CHOSEN:
            chosen = [student for student in self.students if student.pk in typed["chosen"]]
        own_options: dict[User, dict[str, Any]] = {
            student: {option: own}
            for student in chosen or self.students
            if (own := typed[f"{option}_{student.pk}"]) and own != options[option]
        }
        return {"chosen": chosen, "own_options": own_options}


def _own_choice(label: str, choices: dict[Any, Any], coerce: Callable[[Any], Any]) -> forms.Field:
    return forms.TypedChoiceField(label=label, required=False, choices=choices, coerce=coerce)


def _copied(source: Assignment) -> dict[str, Any]:
    own = dict(source.assignees.values_list("student", "options"))
    values = {f"{name}_{pk}": value for pk in own for name, value in own[pk].items()}
    return values if source.whole_class else values | {"audience": CHOSEN, "chosen": list(own)}

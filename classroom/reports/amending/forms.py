from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from classroom.assignments.models import Assignment
from classroom.people.access import students_in
from classroom.people.models import User
from classroom.people.names import full_names, sort_key
from classroom.play import amendments
from classroom.play.amendments import Piece
from classroom.play.models import PadEntry, Seat
from classroom.reports.amending.log import covering
from classroom.reports.attendance import expected_or_present


def children_in(assignment: Assignment, piece: Piece | None) -> QuerySet[User]:
    """Those whose names are on that piece of work, or on any in the session."""
    if isinstance(piece, PadEntry):
        return User.objects.filter(pk=piece.student_id)
    if piece:
        return User.objects.filter(seats__round=piece)
    seats = Seat.objects.filter(round__table__assignment=assignment)
    return User.objects.filter(
        Q(pk__in=seats.values("students"))
        | Q(pk__in=assignment.pad_entries.values("student"))
        | Q(pk__in=assignment.attempts.values("student"))
    )


class MoveForm(forms.Form):
    named = forms.TypedChoiceField(
        label=_("Whose name is it under?"),
        coerce=int,
        error_messages={"invalid_choice": _("None of this work is under that name now.")},
    )
    really = forms.TypedChoiceField(
        label=_("Who really played?"),
        coerce=int,
        error_messages={"invalid_choice": _("That child isn’t in this class.")},
    )
    extent = forms.ChoiceField(label=_("What should move?"), widget=forms.RadioSelect)
    swap = forms.BooleanField(
        label=_("They played under each other’s names"),
        help_text=_("The other child’s work then moves the other way."),
        required=False,
    )
    seen = forms.IntegerField(widget=forms.HiddenInput, min_value=0)

    def __init__(self, assignment: Assignment, piece: Piece | None, data: Any, child: str) -> None:
        in_class = [*students_in(assignment.school_class), *expected_or_present(assignment)]
        self.children = {student.pk: student for student in in_class}
        names = full_names(self.children.values())
        choices = sorted(names.items(), key=lambda pair: sort_key(pair[1]))
        with_work = set(children_in(assignment, piece).values_list("pk", flat=True))
        initial = {
            "named": next(iter(with_work)) if len(with_work) == 1 else child,
            "extent": "piece",
            "seen": amendments.latest(assignment),
        }
        super().__init__(data, initial=initial)

        blank = ("", _("Choose a child"))
        self._offer("named", [blank, *(pair for pair in choices if pair[0] in with_work)])
        self._offer("really", [blank, *choices])
        if piece:
            self._offer("extent", [("piece", covering(piece)), ("all", covering(None))])
        else:
            del self.fields["extent"]

    def clean_named(self) -> User:
        return self.children[self.cleaned_data["named"]]

    def clean_really(self) -> User:
        really = self.children[self.cleaned_data["really"]]
        if really == self.cleaned_data.get("named"):
            raise forms.ValidationError(_("Choose a different child."))
        return really

    def _offer(self, name: str, choices: list[tuple[Any, Any]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices

"""The forms in which a teacher types up a child's paper."""

from datetime import datetime
from typing import Any
from uuid import UUID, uuid4

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from classroom.assignments.models import Assignment
from classroom.people.models import User
from classroom.play.pad import arithmetic, entries, snap
from classroom.play.pad.refusals import words_for
from classroom.play.templatetags.cards import WORDS
from games.arithmetic.hands import COLOURS, SHAPES, Call, Card
from games.arithmetic.rules import HAND_SIZE
from games.arithmetic.working import Step
from games.engine import Refused
from games.snap import desk as snap_desk
from games.sums import Sum

PLACES = range(1, HAND_SIZE + 1)
MOST_EQUATIONS = 8
BIGGEST = 99_999

PARTS: dict[str, tuple[Any, list[tuple[str, Any]]]] = {
    "number": (_("Number"), [(str(number), str(number)) for number in range(1, 6)]),
    "shape": (_("Shape"), [(shape, WORDS[shape]) for shape in SHAPES]),
    "colour": (_("Colour"), [(colour, WORDS[colour]) for colour in COLOURS]),
}
STEP_LABELS = {
    Step.GROUP: _("Group total"),
    Step.DOUBLE: _("Double"),
    Step.AGAINST: _("Total against"),
    Step.SCORE: _("Round score"),
    Step.TOTAL: _("Running total"),
}


class WrittenNumber(forms.IntegerField):
    """A text box, since a phone's number pad may have no minus and a wheel changes a number box."""

    def __init__(self, label: Any, **kwargs: Any) -> None:
        widget = forms.TextInput({"autocomplete": "off"})
        super().__init__(
            label=label,
            required=False,
            min_value=-BIGGEST,
            max_value=BIGGEST,
            widget=widget,
            **kwargs,
        )

    def to_python(self, value: Any) -> int | None:
        return super().to_python(value and value.strip().replace("−", "-"))


class PaperForm(forms.Form):
    form_key = forms.UUIDField(widget=forms.HiddenInput)

    def __init__(self, data: Any, assignment: Assignment, student: User) -> None:
        super().__init__(data)
        self.assignment, self.student = assignment, student
        self.options = entries.options_for(assignment, student)

    def key(self) -> UUID:
        """The one that was sent, so that a form put right after an error is the same form."""
        return getattr(self, "cleaned_data", {}).get("form_key") or uuid4()

    def save(self, teacher: User, now: datetime) -> bool:
        """Whether it was stored. If not, the form has the reason."""
        raise NotImplementedError

    def focus_first_fault(self) -> None:
        """So that typing can start without the mouse."""
        shown = [field for field in self.visible_fields() if field.errors] or self.visible_fields()
        shown[0].field.widget.attrs["autofocus"] = True


class HandForm(PaperForm):
    template_name = "play/pad/paper_hand.html"

    def __init__(self, data: Any, assignment: Assignment, student: User) -> None:
        super().__init__(data, assignment, student)
        level, every_step = self.options.level, self.options.every_step
        for place in PLACES:
            for part, (label, choices) in PARTS.items():
                self.fields[f"{part}_{place}"] = forms.ChoiceField(
                    label=label,
                    choices=[("", "–"), *choices],
                    error_messages={"required": _("Choose one.")},
                )
            self.fields[f"in_group_{place}"] = forms.BooleanField(
                label=_("In the group"), required=False
            )
            if level == 3 and every_step:
                self.fields[f"card_{place}"] = WrittenNumber(_("Card’s value"))
        if level > 1:
            self.fields["tic"] = forms.BooleanField(label=_("Called a Tic"), required=False)
        for step in STEP_LABELS if every_step else [Step.SCORE]:
            if step is Step.TOTAL:
                self.fields["carried"] = WrittenNumber(
                    pgettext_lazy("the running total before this round", "Total before"),
                    initial=arithmetic.total_of(assignment, student),
                )
            if step is not Step.DOUBLE or level > 1:
                self.fields[step.value] = WrittenNumber(STEP_LABELS[step])

    def card_rows(self) -> list[list[forms.BoundField]]:
        return [[field for field in self if field.name.endswith(f"_{place}")] for place in PLACES]

    def answer_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in (*STEP_LABELS, "carried")]

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get(Step.DOUBLE) is not None and not given.get("tic"):
            message = gettext("Only a Tic is doubled. Tick “Called a Tic”, or leave this blank.")
            self.add_error(Step.DOUBLE, message)
        in_group = any(given.get(f"in_group_{place}") for place in PLACES)
        if given.get(Step.GROUP) and not in_group:
            self.add_error(Step.GROUP, gettext("Tick the group’s cards, or leave this blank."))

    def save(self, teacher: User, now: datetime) -> bool:
        given = self.cleaned_data
        hand = [
            Card.parse("-".join(given[f"{part}_{place}"] for part in PARTS)) for place in PLACES
        ]
        group = [hand[place - 1] for place in PLACES if given[f"in_group_{place}"]]
        call = Call.TIC if given.get("tic") else Call.SINGLE if group else Call.NOTHING
        fields = {step.value: step.value for step in STEP_LABELS} | {
            f"{Step.CARD}:{hand[place - 1]}": f"card_{place}" for place in PLACES
        }
        try:
            arithmetic.type_up(
                self.assignment.pk,
                self.student,
                teacher,
                laid=arithmetic.Laid(hand, group, call.value),
                carried=given.get("carried"),
                written={
                    question: given[name]
                    for question, name in fields.items()
                    if given.get(name) is not None
                },
                form_key=given["form_key"],
                now=now,
            )
        except Refused as refusal:
            self.add_error(self._field_at_fault(refusal, fields), words_for(refusal))
            return False
        return True

    def _field_at_fault(self, refusal: Refused, fields: dict[str, str]) -> str:
        if refusal.reason == "absurd":
            name = fields[refusal.details["question"]]
            return name if name in self.fields else Step.SCORE
        if refusal.reason in ("card_twice", "same_hand"):
            return f"number_{refusal.details.get('place', 0) + 1}"
        ticked = [place for place in PLACES if self.cleaned_data[f"in_group_{place}"]]
        return f"in_group_{ticked[-1]}" if ticked and refusal.reason != "not_a_tic" else "tic"


class EquationsForm(PaperForm):
    template_name = "play/pad/paper_equations.html"

    def __init__(self, data: Any, assignment: Assignment, student: User) -> None:
        super().__init__(data, assignment, student)
        self.equations: list[snap_desk.Made] = []
        for number in range(1, MOST_EQUATIONS + 1):
            self.fields[f"equation_{number}"] = forms.CharField(
                label=gettext("Equation %(number)d") % {"number": number},
                required=False,
                max_length=40,
                widget=forms.TextInput({"autocomplete": "off", "autocorrect": "off"}),
            )

    def clean(self) -> None:
        for field in self.visible_fields():
            if text := self.cleaned_data.get(field.name):
                try:
                    self.equations.append(self._read(text))
                except ValueError:
                    self.add_error(field.name, gettext("Write it like this: 8 + 5 - 2 = 11"))
                except Refused as refusal:
                    self.add_error(field.name, words_for(refusal))
        if not (self.equations or self.errors):
            self.add_error("equation_1", gettext("Type at least one equation."))

    def save(self, teacher: User, now: datetime) -> bool:
        snap.type_up(
            self.assignment.pk,
            self.student,
            teacher,
            equations=self.equations,
            form_key=self.cleaned_data["form_key"],
            now=now,
        )
        return True

    def _read(self, text: str) -> snap_desk.Made:
        cards, target = text.replace("–", "-").split("=")
        if cards.strip().isdigit() and not target.strip().isdigit():
            cards, target = target, cards  # 11 = 8 + 3
        made = Sum.parse(cards), int(target)
        snap_desk.check(self.options, *made)
        return made

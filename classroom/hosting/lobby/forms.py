import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

_TWO_NUMBERS = re.compile(r"([1-9][0-9]{0,8})(?:-([1-9][0-9]{0,8}))?")


def numbers_in(text: str) -> tuple[int | None, int | None]:
    """A button's value, such as "3" or "3-41". Anything else has neither number."""
    found = _TWO_NUMBERS.fullmatch(text)
    if found is None:
        return None, None
    return int(found[1]), int(found[2]) if found[2] else None


def _child_field(label: Any) -> forms.TypedChoiceField:
    messages = {
        "required": _("Choose a child."),
        "invalid_choice": _("That child isn’t in this class."),
    }
    return forms.TypedChoiceField(label=label, coerce=int, error_messages=messages)


class PairForm(forms.Form):
    one = _child_field(_("Keep this child"))
    other = _child_field(_("Apart from"))

    def __init__(self, names: Mapping[int, str], data: Mapping[str, Any] | None = None) -> None:
        super().__init__(data)
        for field in self.fields.values():
            assert isinstance(field, forms.ChoiceField)
            field.choices = [("", "—"), *names.items()]

    def clean_other(self) -> int:
        other: int = self.cleaned_data["other"]
        if other == self.cleaned_data.get("one"):
            raise ValidationError(_("Choose two different children."))
        return other

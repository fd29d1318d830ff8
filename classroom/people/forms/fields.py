from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from classroom.people.names import tidy


class NameField(forms.CharField):
    """Tidied before it is checked, so that a name of invisible characters counts as empty."""

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class EmailField(forms.EmailField):
    def __init__(self, autocomplete: str = "username") -> None:
        super().__init__(
            label=_("Email"),
            max_length=254,
            widget=forms.EmailInput({"autocomplete": autocomplete}),
        )

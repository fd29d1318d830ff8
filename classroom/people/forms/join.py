import unicodedata

from django import forms
from django.utils.translation import gettext_lazy as _


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Class code"),
        max_length=40,
        error_messages={"required": _("Type the code from your card or the board.")},
        widget=forms.TextInput(
            {
                "class": "class-code",
                "autofocus": True,
                "autocomplete": "off",
                "autocapitalize": "characters",
                "autocorrect": "off",
                "spellcheck": "false",
                "enterkeyhint": "go",
            }
        ),
    )

    def clean_code(self) -> str:
        # NFKC, because some keyboards type full-width letters.
        typed = unicodedata.normalize("NFKC", self.cleaned_data["code"])
        return "".join(character for character in typed if character.isalnum()).upper()

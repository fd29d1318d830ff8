from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _


class LanguageForm(forms.Form):
    language = forms.ChoiceField(
        label=_("Language"),
        choices=[("", _("Same as the browser")), *settings.LANGUAGES],
        required=False,
        help_text=_("Spanish is translated by an AI model."),
    )


class ChildPreferencesForm(LanguageForm):
    speech = forms.BooleanField(
        label=_("Read prompts aloud"),
        required=False,
        help_text=_("In the device’s own voice. Any child can also tap the speaker to listen."),
    )

    field_order = ["speech"]

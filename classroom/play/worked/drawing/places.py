"""The headings of a place-value picture."""

from django.utils.translation import pgettext_lazy

PLACE_NAMES = (
    pgettext_lazy("place value", "Ones"),
    pgettext_lazy("place value", "Tens"),
    pgettext_lazy("place value", "Hundreds"),
    pgettext_lazy("place value", "Thousands"),
)

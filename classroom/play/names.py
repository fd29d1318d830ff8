"""What a seat is called."""

from collections.abc import Iterable, Mapping

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from classroom.play.models import Seat

BOT_NAMES = ("Zap", "Bolt", "Gizmo", "Pixel", "Widget", "Cog")


def seat_name(seat: Seat, names: Mapping[int, str]) -> str:
    """A bot's name always says that it is one. Prefetch `students`."""
    if seat.bot:
        return _("%(name)s (bot)") % {"name": BOT_NAMES[seat.number]}
    return joined(sorted(names[student.pk] for student in seat.students.all()))


def joined(names: Iterable[str]) -> str:
    word = pgettext("between names", "&")
    return f" {word} ".join(names)

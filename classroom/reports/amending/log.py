"""A session's amendments, in words."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.utils import timezone
from django.utils.dateformat import time_format
from django.utils.translation import gettext as _

from classroom.assignments.models import Assignment
from classroom.people.models import User
from classroom.play.amendments import Piece
from classroom.play.models import Amendment, Round


@dataclass(frozen=True)
class LogLine:
    amendment: Amendment
    what: str
    covers: str


def amendment_log(assignment: Assignment, names: Mapping[int, str]) -> list[LogLine]:
    """Newest first."""
    amendments = assignment.amendments.select_related(
        "round__table", "pad_entry__student", "named", "really", "made_by", "undone_by"
    ).defer("round__state", "pad_entry__state")
    return [
        LogLine(one, _what(one, names), covering(one.round or one.pad_entry))
        for one in amendments.order_by("-pk")
    ]


def covering(piece: Piece | None) -> str:
    if piece is None:
        return _("All finished work in the session")
    if isinstance(piece, Round):
        numbers = {"table": piece.table.number, "number": piece.number}
        return _("Table %(table)d, round %(number)d") % numbers
    begun = time_format(timezone.localtime(piece.created_at), "H:i")
    return _("The score pad round begun at %(time)s") % {"time": begun}


def _what(amendment: Amendment, names: Mapping[int, str]) -> str:
    def name(child: User | None) -> str:
        assert child
        return names.get(child.pk, child.full_name)

    if amendment.kind == Amendment.Kind.VOID:
        if amendment.pad_entry:
            return _("Voided for %(name)s") % {"name": name(amendment.pad_entry.student)}
        return _("Voided for everyone at the table")
    if amendment.kind == Amendment.Kind.SWAP:
        words = _("Swapped between %(named)s and %(really)s")
    else:
        words = _("Moved from %(named)s to %(really)s")
    return words % {"named": name(amendment.named), "really": name(amendment.really)}

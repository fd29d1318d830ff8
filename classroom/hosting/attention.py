"""What the teacher should look at first."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from classroom.hosting.board import Board, Child


@dataclass(frozen=True)
class Concern:
    kind: str
    about: str  # the id, on the page, of a child's row or a table
    words: str


def concerns(board: Board, *, paused: bool) -> list[Concern]:
    """The most pressing kinds first, and within each the board's own order."""
    return list(_concerns(board, paused))


def _concerns(board: Board, paused: bool) -> Iterator[Concern]:
    def about(child: Child, kind: str, words: str) -> Concern:
        return Concern(kind, f"child-{child.id}", words % {"name": child.name})

    for child in board.children:
        if child.has_dropped_off:
            yield about(child, "dropped", _("%(name)s has dropped off"))
    for row in [] if paused else board.tables:
        for child in row.awaited[:1]:
            if child.delay and child.delay.is_long and not child.has_dropped_off:
                words = _("Table %(number)d is waiting for %(name)s")
                yield Concern(
                    "stuck",
                    f"table-{row.table.pk}",
                    words % {"number": row.table.number, "name": child.name},
                )
    for child in board.children:
        if child.needs_a_seat and not child.has_dropped_off:
            yield about(child, "seat", _("%(name)s is waiting for a seat"))
    for group in (board.children, board.with_real_cards):
        for each in group:
            if each.is_struggling:
                words = _("%(name)s may need help") % {"name": each.name}
                yield Concern("help", f"child-{each.id}", words)

"""Says where a file is wrong, without a message for each of ten thousand rows."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classroom.people.names import tidy
from classroom.rosters.roster import Refusal

MOST_OF_A_KIND = 5


class RowRefusal(Refusal):
    def __init__(self, row: int, problem: str) -> None:
        super().__init__(problem)
        self.row, self.problem = row, problem

    def __str__(self) -> str:
        return placed(self.problem, row=self.row)


def placed(problem: str, file: str = "", row: int = 0) -> str:
    values = {"file": shown(file, 100), "row": row, "problem": problem}
    if file and row:
        return _("%(file)s, row %(row)d: %(problem)s") % values
    if file:
        return _("%(file)s: %(problem)s") % values
    return _("Row %(row)d: %(problem)s") % values if row else problem


@contextmanager
def naming(file: str) -> Iterator[None]:
    """Puts the file's name on any refusal."""
    try:
        yield
    except RowRefusal as refusal:
        raise Refusal(placed(refusal.problem, file, refusal.row)) from None
    except Refusal as refusal:
        raise Refusal(placed(str(refusal), file)) from None


def shown(cell: str, length: int = 40) -> str:
    """A cell, fit to quote in a message."""
    return Truncator(tidy(cell[: 4 * length])[: 2 * length]).chars(length)


class Warnings:
    """Keeps the first few of each kind, and counts the rest."""

    def __init__(self) -> None:
        self._kept: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        self._counts: Counter[tuple[str, str]] = Counter()

    def add(self, message: str, file: str = "", row: int = 0, **cells: str) -> None:
        """`cells` fill the message's placeholders."""
        kind = (file, message)
        self._counts[kind] += 1
        if self._counts[kind] <= MOST_OF_A_KIND:
            problem = message % {name: shown(cell, 60) for name, cell in cells.items()}
            self._kept[kind].append(placed(problem, file, row))

    def messages(self) -> list[str]:
        messages = []
        for kind, kept in self._kept.items():
            messages += kept
            if more := self._counts[kind] - len(kept):
                rest = ngettext(
                    "There is %(count)d more like that.",
                    "There are %(count)d more like that.",
                    more,
                )
                messages.append(placed(rest % {"count": more}, kind[0]))
        return messages

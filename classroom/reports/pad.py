"""A session's rounds with real cards, as entered on the score pad."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Prefetch

from classroom.assignments.models import Assignment
from classroom.play.models import Attempt, PadEntry
from classroom.reports.answers import Answer
from games.arithmetic.hands import LayDown, best_score
from games.arithmetic.state import Options


@dataclass(frozen=True)
class PadRecord:
    entry: PadEntry
    number: int | None  # as on the child's pad, where a voided round has none

    @property
    def answers(self) -> list[Answer]:
        return [Answer(attempt) for attempt in self.entry.attempts.all()]

    @property
    def points(self) -> int:
        """What it adds to the child's total."""
        return 0 if self.entry.voided_at else self.entry.points or 0

    @cached_property
    def lay_down(self) -> LayDown | None:
        return LayDown.parse(self.entry.lay_down) if self.entry.lay_down else None

    @property
    def points_missed(self) -> int | None:
        if (laid := self.lay_down) is None:
            return None
        level = Options(**self.entry.options).level
        return best_score(laid.group + laid.against, level) - laid.score(level)


def pad_records(assignment: Assignment) -> list[PadRecord]:
    """In the order that they were begun."""
    entries = (
        assignment.pad_entries.select_related("entered_by")
        .defer("state")
        .prefetch_related(Prefetch("attempts", Attempt.objects.order_by("pk")))
        .order_by("pk")
    )
    records, so_far = [], Counter[int]()
    for entry in entries:
        so_far[entry.student_id] += not entry.voided_at
        records.append(PadRecord(entry, None if entry.voided_at else so_far[entry.student_id]))
    return records

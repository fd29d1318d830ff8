"""Entering Snap It Up equations. Each action raises `Refused`, and then stores nothing."""

from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from classroom.assignments.models import Assignment
from classroom.people.models import User
from classroom.play import seating
from classroom.play.models import Attempt, PadEntry
from classroom.play.pad import entries
from games import catalog
from games.snap import desk
from games.snap.state import CALLS
from games.sums import Sum

GAME = "snap"


def equations_of(assignment: Assignment, student: User) -> QuerySet[Attempt]:
    """Those that the child entered themselves, oldest first."""
    own = entries.standing(assignment, student).filter(typed_up=False)
    return Attempt.objects.filter(pad_entry__in=own).order_by("pk")


@transaction.atomic
def claim(assignment_id: int, student: User, made: desk.Made, seen: int, now: datetime) -> Attempt:
    """`seen` is the last equation that the child's page knew of. One sent twice is stored once."""
    assignment = entries.lock_for_child(assignment_id, now)
    so_far = list(equations_of(assignment, student))
    for attempt in so_far:
        if attempt.pk > seen and _made(attempt) == made:
            return attempt
    entry = entries.unfinished(assignment, student) or entries.blank(assignment, student, now)
    # Beginning a new round doesn't turn another go at the last equation into a first try.
    earlier = [one for one in so_far if one.pad_entry_id == entry.pk] or so_far[-1:]
    return _add(entry, made, [_made(one) for one in earlier], now)


@transaction.atomic
def end_round(assignment_id: int, student: User, entry_id: int, now: datetime) -> None:
    """For when someone else at the desk has called "Up"."""
    assignment = entries.lock_for_child(assignment_id, now)
    rounds = entries.standing(assignment, student)
    rounds.filter(pk=entry_id, finished_at=None).update(finished_at=now)


@transaction.atomic
def type_up(
    assignment_id: int,
    student: User,
    teacher: User,
    *,
    equations: Sequence[desk.Made],
    form_key: UUID,
    now: datetime,
) -> None:
    """Equations from paper, once for each `form_key`. Any after a third right one start a round."""
    assignment = seating.lock(assignment_id)
    if entries.was_typed_up(form_key):
        return
    entry = entries.typed_up(assignment, student, teacher, form_key, now)
    earlier: list[desk.Made] = []
    for made in equations:
        if entry.points == len(CALLS):
            entry, earlier = entries.typed_up(assignment, student, teacher, None, now), []
        _add(entry, made, earlier, now)
        earlier.append(made)


def _add(entry: PadEntry, made: desk.Made, earlier: Sequence[desk.Made], now: datetime) -> Attempt:
    options = catalog.find(GAME, entry.rules_version).options(entry.options)
    marked = desk.mark(options, *made, earlier)
    entry.points = (entry.points or 0) + marked.correct
    if entry.points == len(CALLS):
        entry.finished_at = now
    entry.save(update_fields=["points", "finished_at"] if entry.pk else None)
    return entries.store_attempts(entry, [marked], now)[0]


def _made(attempt: Attempt) -> desk.Made:
    return Sum.parse(attempt.sum), attempt.said

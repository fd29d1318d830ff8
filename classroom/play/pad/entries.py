"""What both games' entries have in common."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from classroom.assignments.audience import options_by_student
from classroom.assignments.models import Assignment
from classroom.people.models import User
from classroom.play import seating
from classroom.play.models import Attempt, PadEntry, Source
from games import catalog, codec, facts
from games.engine import Refused


def standing(assignment: Assignment, student: User) -> QuerySet[PadEntry]:
    """The child's rounds that haven't been voided, oldest first."""
    return assignment.pad_entries.filter(student=student, voided_at=None).order_by("pk")


def unfinished(assignment: Assignment, student: User) -> PadEntry | None:
    return standing(assignment, student).filter(finished_at=None).last()


def round_number(assignment: Assignment, student: User, entry: PadEntry | None) -> int:
    """Of the entry, or else of the child's next."""
    rounds = standing(assignment, student)
    return (rounds.filter(pk__lt=entry.pk) if entry else rounds).count() + 1


def options_for(assignment: Assignment, student: User) -> Any:
    chosen = options_by_student(assignment, [student.pk])[student.pk]
    return catalog.find(assignment.game).options(chosen)


def lock_for_child(assignment_id: int, now: datetime) -> Assignment:
    """Entries take turns with each other, and with a pause or the end of the session."""
    assignment = seating.lock(assignment_id)
    if not assignment.is_open(now):
        raise Refused("round_over")
    if assignment.paused_at:
        raise Refused("on_hold")
    return assignment


def blank(assignment: Assignment, student: User, now: datetime) -> PadEntry:
    """A child's own entry, not yet saved."""
    return PadEntry(
        assignment=assignment,
        student=student,
        entered_by=student,
        in_team=assignment.in_teams,
        rules_version=catalog.find(assignment.game).version,
        options=codec.to_json(options_for(assignment, student)),
        created_at=now,
    )


def typed_up(
    assignment: Assignment, student: User, teacher: User, form_key: UUID | None, now: datetime
) -> PadEntry:
    """A teacher's entry, not yet saved."""
    entry = blank(assignment, student, now)
    entry.entered_by, entry.typed_up, entry.form_key = teacher, True, form_key
    entry.finished_at = now
    return entry


def was_typed_up(form_key: UUID) -> bool:
    return PadEntry.objects.filter(form_key=form_key).exists()


def store_attempts(entry: PadEntry, yielded: Iterable[facts.Fact], now: datetime) -> list[Attempt]:
    assignment = entry.assignment
    # Paper that is typed up days later still counts on the day of its session.
    made_at = min(moment for moment in (now, assignment.ended_at, assignment.due_at) if moment)
    return [
        entry.attempts.create(
            student_id=entry.student_id,
            school_class_id=assignment.school_class_id,
            assignment=assignment,
            step=fact.step,
            sum=str(fact.sum),
            said=fact.said,
            correct=fact.correct,
            first_try=fact.first_try,
            in_team=entry.in_team,
            source=Source.SCORE_PAD,
            took_ms=None,  # the thinking may all have been done at the desk
            made_at=made_at,
        )
        for fact in yielded
        if isinstance(fact, facts.Attempt)
    ]


def apart_from(entries: QuerySet[PadEntry], entry: PadEntry | None) -> QuerySet[PadEntry]:
    return entries.exclude(pk=entry.pk) if entry else entries

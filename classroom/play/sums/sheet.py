"""Deals each child's extra sums one at a time, and marks them."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max

from classroom.assignments import audience
from classroom.assignments.models import Assignment
from classroom.people.models import User
from classroom.play.attempts import source_of
from classroom.play.models import Attempt, ExtraSum
from classroom.play.timing import MILLISECOND
from games import catalog, extra_sums
from games.engine import Move, Refused

STEP = "extra"
Stage = ExtraSum.Stage

# A screen that shows a sum says so every few seconds. After this long, it wasn't showing.
UNSEEN_AFTER = timedelta(seconds=30)
RECORD_EVERY = timedelta(seconds=5)


def puzzle_of(dealt: ExtraSum, assignment: Assignment) -> extra_sums.Puzzle:
    options = catalog.find(assignment.game).options(dealt.options)
    return extra_sums.deal(options, f"{assignment.pk}/{dealt.student_id}", dealt.number)


def current(company: Sequence[User], assignment: Assignment, now: datetime) -> ExtraSum:
    """The sum that is still open, or else a new one for whoever has waited longest for a turn."""
    ids = [student.pk for student in company]
    invited = set(audience.invited(assignment).filter(pk__in=ids).values_list("pk", flat=True))
    ids = [pk for pk in ids if pk in invited] or ids[:1]
    theirs = assignment.extra_sums.filter(student__in=ids)
    # Read first: a sum that another tab deals meanwhile is then found by its number.
    closed = theirs.exclude(closed_at=None).values_list("student")
    latest = {
        pk: (at, number) for pk, at, number in closed.annotate(Max("closed_at"), Max("number"))
    }
    if still_open := theirs.filter(closed_at=None).order_by("pk").first():
        return still_open
    student_id = next((pk for pk in ids if pk not in latest), None) or min(
        ids, key=latest.__getitem__
    )
    options = audience.options_by_student(assignment, [student_id])[student_id]
    return assignment.extra_sums.get_or_create(
        student_id=student_id,
        number=latest[student_id][1] + 1 if student_id in latest else 0,
        defaults={"options": options, "shown_at": now},
    )[0]


def note_showing(dealt: ExtraSum, assignment: Assignment, now: datetime) -> None:
    """Time the child, leaving out pauses and whatever they did between two visits."""
    since = now - dealt.shown_at
    if since < RECORD_EVERY and not assignment.paused_at:
        return
    shown_for = min(now, assignment.paused_at or now) - dealt.shown_at
    more_ms = max(0, shown_for // MILLISECOND) if since <= UNSEEN_AFTER else 0
    unchanged = ExtraSum.objects.filter(pk=dealt.pk, shown_at=dealt.shown_at)
    unchanged.update(shown_ms=dealt.shown_ms + more_ms, shown_at=now)


@transaction.atomic
def play(
    company: Sequence[User], assignment: Assignment, sum_id: int, move: Move, now: datetime
) -> None:
    """Raises `Refused`. Each kind of move belongs to one stage, so none can be made twice."""
    theirs = assignment.extra_sums.select_for_update().filter(student__in=company)
    if (dealt := theirs.filter(pk=sum_id).first()) is None:
        raise Refused("not_asked")
    if move.id and move.id == dealt.browser_id:
        raise Refused("repeated")
    if dealt.closed_at or not assignment.is_open(now):
        raise Refused("not_asked")
    if assignment.paused_at:
        raise Refused("on_hold")
    match move.kind, dealt.stage:
        case ("answer", Stage.ASKED) | ("correct", Stage.CORRECTING):
            _, typed = move.unpack(question=str, said=int)
            _mark(dealt, assignment, typed, now)
        case "close", Stage.CORRECTING:
            dealt.stage = Stage.EXPLAINED
        case "next_sum", Stage.RIGHT | Stage.EXPLAINED:
            dealt.closed_at = now
        case _:
            raise Refused("not_asked")
    dealt.browser_id, dealt.shown_ms, dealt.shown_at = move.id, 0, now
    dealt.save()


def _mark(dealt: ExtraSum, assignment: Assignment, typed: int, now: datetime) -> None:
    spelled, said = puzzle_of(dealt, assignment).attempt(typed)
    correct, first_try = spelled.value == said, dealt.stage == Stage.ASKED
    Attempt.objects.create(
        student_id=dealt.student_id,
        school_class_id=assignment.school_class_id,
        assignment=assignment,
        step=STEP,
        sum=str(spelled),
        said=said,
        correct=correct,
        first_try=first_try,
        source=source_of(assignment),
        took_ms=dealt.shown_ms + max(0, min(now - dealt.shown_at, UNSEEN_AFTER) // MILLISECOND),
        made_at=now,
    )
    dealt.typed = typed
    dealt.stage = Stage.RIGHT if correct else Stage.CORRECTING if first_try else Stage.EXPLAINED

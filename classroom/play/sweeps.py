"""What is due at sessions that no screen is watching. Each is safe to run again."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from classroom.assignments.models import Assignment, Way
from classroom.play import flow, seating
from classroom.play.models import Arrival, PadEntry, Table

# Longer than a break or a fire drill.
TABLE_ABANDONED_AFTER = timedelta(hours=1)
# Longer than a school day, so a lesson can be paused in the morning and finished after lunch.
LESSON_FORGOTTEN_AFTER = timedelta(hours=12)
# A session that needs no starting may be left open for children to come to all week.
LEFT_OPEN_FOR = timedelta(days=7)


def close_overdue(now: datetime) -> None:
    for assignment in Assignment.objects.filter(ended_at=None, due_at__lte=now):
        flow.end_session(assignment.pk, now)


def finish_abandoned_tables(now: datetime) -> None:
    """Homework and practice are meant to be left and resumed, and so is a paused lesson."""
    seen = Arrival.objects.filter(table=OuterRef("pk"), seen_at__gt=now - TABLE_ABANDONED_AFTER)
    abandoned = Table.objects.filter(
        ~Exists(seen),
        finished_at=None,
        assignment__way=Way.TOGETHER,
        assignment__practice_for=None,
        assignment__paused_at=None,
    )
    for table_id, assignment_id in abandoned.values_list("pk", "assignment"):
        with transaction.atomic():
            seating.lock(assignment_id)
            if table := abandoned.filter(pk=table_id).first():
                flow.finish(table, now)


def close_forgotten_lessons(now: datetime) -> None:
    """Those that the teacher started or paused, and never ended."""
    since = now - LESSON_FORGOTTEN_AFTER
    seen = Arrival.objects.filter(assignment=OuterRef("pk"), seen_at__gt=since)
    forgotten = Assignment.objects.filter(
        ~Exists(seen),
        Q(started_at__lte=since) | Q(paused_at__lte=since),
        way=Way.TOGETHER,
        ended_at=None,
        due_at=None,
    )
    for assignment in forgotten:
        flow.end_session(assignment.pk, now)


def close_disused_sessions(now: datetime) -> None:
    """Those with no lobby and no due time, which children used and have stopped using."""
    since = now - LEFT_OPEN_FOR
    arrivals = Arrival.objects.filter(assignment=OuterRef("pk"))
    entries = PadEntry.objects.filter(assignment=OuterRef("pk"))
    disused = Assignment.objects.filter(
        Exists(arrivals) | Exists(entries),
        ~Exists(arrivals.filter(seen_at__gt=since)),
        ~Exists(entries.filter(created_at__gt=since)),
        ended_at=None,
        due_at=None,
        practice_for=None,
    )
    for assignment in disused:
        # A child who looks into a lobby early mustn't cost the teacher their lesson.
        if not assignment.in_lobby:
            flow.end_session(assignment.pk, now)

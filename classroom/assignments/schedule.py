"""Opening and due times. A teacher types them as the school's clock shows them."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from classroom.assignments.models import Assignment

# A repeat that would be due sooner than this is due a day later.
SHORTEST_REPEAT = timedelta(hours=1)


def on_the_clock(moment: datetime, zone: ZoneInfo) -> datetime:
    """To the minute, with no zone."""
    return moment.astimezone(zone).replace(tzinfo=None, second=0, microsecond=0, fold=0)


def moment_of(clock_time: datetime, zone: ZoneInfo) -> datetime:
    return clock_time.replace(tzinfo=zone).astimezone(UTC)


def is_skipped(clock_time: datetime, zone: ZoneInfo) -> bool:
    """As the clocks go forward."""
    return moment_of(clock_time.replace(fold=1), zone) < moment_of(clock_time, zone)


def is_repeated(clock_time: datetime, zone: ZoneInfo) -> bool:
    """As the clocks go back."""
    return moment_of(clock_time.replace(fold=1), zone) > moment_of(clock_time, zone)


def due_if_repeated(assignment: Assignment, now: datetime) -> datetime | None:
    """As many days after opening as it was, and at the same time of day."""
    if assignment.due_at is None:
        return None
    zone = assignment.school_class.school.zone
    opened, due = on_the_clock(assignment.opens_at, zone), on_the_clock(assignment.due_at, zone)
    due += on_the_clock(now, zone).date() - opened.date()
    while moment_of(due, zone) < now + SHORTEST_REPEAT:
        due += timedelta(days=1)
    return moment_of(due, zone)

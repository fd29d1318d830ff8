"""Whether a child's screen is still there."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from classroom.people.models import User
from classroom.play.models import Arrival

# Every open screen is heard from at least every 15 seconds, so two are missed by then.
DROPPED_AFTER = timedelta(seconds=40)
RECORD_EVERY = timedelta(seconds=12)


def note_seen(company: Sequence[User], assignment_id: int, now: datetime) -> None:
    Arrival.objects.filter(
        assignment=assignment_id, student__in=company, seen_at__lte=now - RECORD_EVERY
    ).update(seen_at=now)


def has_dropped_off(arrival: Arrival, now: datetime) -> bool:
    return now - arrival.seen_at > DROPPED_AFTER


def is_here(arrival: Arrival, now: datetime) -> bool:
    return not (arrival.has_left or has_dropped_off(arrival, now))

"""The simulated school that `serve --demo` shows."""

from django.db import transaction
from django.utils import timezone

from classroom.operations.demo import history, school, today, ways_in


def prepare(base_url: str) -> list[str]:
    """Fill an empty data set, see that there are games to play, and say how to get in."""
    now = timezone.now()
    # All or nothing, so that a start that is interrupted leaves the next one an empty data set.
    with transaction.atomic():
        if not school.exists():
            history.play(school.create(now), now)
        cast = school.cast()
        ways_in.restore(cast)
        today.open_sessions(cast, now)
        return ways_in.lines(cast, base_url)

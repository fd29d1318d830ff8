"""What a child's home shows of their play. Every figure is a count that can only grow."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, Q

from classroom.people.models import User
from classroom.play.models import Table


@dataclass(frozen=True)
class Progress:
    games: int
    stars: int = 0
    right: int = 0
    fixed: int = 0


def progress_of(company: Sequence[User]) -> Progress:
    """Friends at one device get only their games together: even a joint total gives each away."""
    games = _games_played(company)
    if len(company) > 1:
        return Progress(games)
    # A round in play is left out, or a second tab would mark its answers early.
    own = company[0].attempts.filter(
        in_team=False, seat__round__voided_at=None, seat__round__ended_at__isnull=False
    )
    rounds = own.values("seat").annotate(slips=Count("pk", filter=Q(correct=False)))
    return Progress(
        games,
        stars=rounds.filter(slips=0).count(),
        right=own.filter(correct=True, first_try=True).count(),
        fixed=own.filter(correct=True, first_try=False).count(),
    )


def _games_played(company: Sequence[User]) -> int:
    """Finished tables at which they all sat, and one of them answered something."""
    tables = Table.objects.filter(
        finished_at__isnull=False,
        rounds__seats__students__in=company,
        rounds__seats__attempts__isnull=False,
    )
    for student in company:
        tables = tables.filter(arrivals__student=student)
    return tables.distinct().count()

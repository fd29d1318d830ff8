"""What a child's home shows of their play. Every figure is a count that play can only raise."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet

from classroom.people.models import User
from classroom.play.attempts import not_voided
from classroom.play.models import PadEntry, Table


@dataclass(frozen=True)
class Progress:
    games: int
    stars: int = 0
    right: int = 0
    fixed: int = 0


def progress_of(company: Sequence[User]) -> Progress:
    """Friends at one device get only their games together: even a joint total gives each away."""
    if len(company) > 1:
        return Progress(_games_together(company))
    (student,) = company
    extra_sum = Q(seat=None, pad_entry=None)
    # A round in play is left out, or a second tab would mark its answers early.
    finished = Q(seat__round__ended_at__isnull=False) | Q(pad_entry__in=_pad_rounds(student))
    own = not_voided().filter(finished | extra_sum, student=student, in_team=False)
    rounds = own.filter(finished).values("seat", "pad_entry")
    return Progress(
        _games_played(student),
        stars=rounds.annotate(slips=Count("pk", filter=Q(correct=False))).filter(slips=0).count(),
        right=own.filter(correct=True, first_try=True).count(),
        fixed=own.filter(correct=True, first_try=False).count(),
    )


def _games_played(student: User) -> int:
    """By session, so that a change of table, or several rounds on the score pad, make one game."""
    sessions = _finished_tables([student]).values("assignment")
    return sessions.union(_pad_rounds(student).values("assignment")).count()


def _pad_rounds(student: User) -> QuerySet[PadEntry]:
    """Those that are over, as any left open are once their session ends."""
    over = Q(finished_at__isnull=False) | Q(assignment__ended_at__isnull=False)
    return student.pad_entries.filter(over, voided_at=None)


def _games_together(company: Sequence[User]) -> int:
    tables = _finished_tables(company)
    for student in company:
        tables = tables.filter(arrivals__student=student)
    return tables.distinct().count()


def _finished_tables(company: Sequence[User]) -> QuerySet[Table]:
    """Those at which one of them had a seat that answered something."""
    return Table.objects.filter(
        finished_at__isnull=False,
        rounds__seats__students__in=company,
        rounds__seats__attempts__isnull=False,
    )

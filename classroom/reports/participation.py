"""Taking part, which is wider than the answers that count in accuracy."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import QuerySet

from classroom.assignments.models import Assignment
from classroom.people.models import SchoolClass
from classroom.play.attempts import not_voided


def team_players(classes: Iterable[SchoolClass]) -> defaultdict[int, set[int]]:
    """For each class, every member of a team that gave an answer, whoever sent it."""
    rows = not_voided().filter(in_team=True, school_class__in=classes)
    players: defaultdict[int, set[int]] = defaultdict(set)
    for class_id, *members in rows.values_list(
        "school_class", "student", "seat__students"
    ).distinct():
        players[class_id] |= set(members) - {None}
    return players


def sessions_of(classes: Iterable[SchoolClass]) -> QuerySet[Assignment]:
    """Free practice is stored as a session, but isn't one of the class's."""
    return Assignment.objects.filter(school_class__in=classes, practice_for=None)

"""Taking part, which is wider than the answers that count in accuracy."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import QuerySet

from classroom.people.models import SchoolClass
from classroom.play.models import Arrival, Attempt


def team_players(classes: Iterable[SchoolClass]) -> defaultdict[int, set[int]]:
    """For each class, every member of a team that gave an answer, whoever sent it."""
    rows = Attempt.objects.filter(
        in_team=True, seat__round__voided_at=None, school_class__in=classes
    )
    players: defaultdict[int, set[int]] = defaultdict(set)
    for class_id, *members in rows.values_list(
        "school_class", "student", "seat__students"
    ).distinct():
        players[class_id] |= set(members) - {None}
    return players


def session_arrivals() -> QuerySet[Arrival]:
    """Free practice is stored as a session, but isn't one of the class's."""
    return Arrival.objects.filter(assignment__practice_for=None)

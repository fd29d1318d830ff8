"""An administrator's classes, with participation beside accuracy."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import Max, QuerySet
from django.db.models.functions import Coalesce

from classroom.people.access import classes_for, current_enrolments
from classroom.people.models import Role, School, SchoolClass, User
from classroom.people.names import sort_key
from classroom.play.attempts import counted
from classroom.play.models import Arrival, PadEntry
from classroom.reports.counts import accuracy_by
from classroom.reports.origins import Origins, origins_by
from classroom.reports.participation import sessions_of, team_players
from scoring.accuracy import Accuracy


@dataclass(frozen=True)
class ClassLine:
    school_class: SchoolClass
    teachers: list[str]
    children: int
    taking_part: int  # of today's children, those who have answered alone or in a team
    sessions: int  # that somebody came to
    last_played: date | None
    accuracy: Accuracy
    origins: Origins


def by_school(administrator: User) -> dict[School, list[ClassLine]]:
    classes = classes_for(administrator)
    enrolments = current_enrolments().filter(school_class__in=classes, user__is_active=True)
    accuracies = accuracy_by("school_class", counted().filter(school_class__in=classes))
    origins = origins_by("school_class", counted().filter(school_class__in=classes))

    children = defaultdict(set)
    for class_id, pk in enrolments.filter(role=Role.STUDENT).values_list("school_class", "user"):
        children[class_id].add(pk)
    answered = team_players(classes)
    own = counted().filter(school_class__in=classes).values_list("school_class", "student")
    for class_id, pk in own.distinct():
        answered[class_id].add(pk)
    played = _sessions_played(classes)
    teachers = defaultdict(list)
    for enrolment in enrolments.filter(role=Role.TEACHER).select_related("user").order_by("pk"):
        teachers[enrolment.school_class_id].append(enrolment.user.full_name)

    lines = defaultdict(list)
    for each in sorted(classes.select_related("school"), key=_by_name):
        latest = max(played[each.pk].values(), default=None)
        lines[each.school].append(
            ClassLine(
                each,
                teachers[each.pk],
                children=len(children[each.pk]),
                taking_part=len(children[each.pk] & answered[each.pk]),
                sessions=len(played[each.pk]),
                last_played=latest.astimezone(each.school.zone).date() if latest else None,
                accuracy=accuracies.get(each.pk, Accuracy()),
                origins=origins.get(each.pk, Origins()),
            )
        )
    return dict(lines)


def _sessions_played(classes: QuerySet[SchoolClass]) -> defaultdict[int, dict[int, datetime]]:
    """For each class, when somebody last came to each session, or used its score pad."""
    sessions, keys = sessions_of(classes), ("assignment__school_class", "assignment")
    arrivals = Arrival.objects.filter(assignment__in=sessions).values_list(*keys)
    entries = PadEntry.objects.filter(assignment__in=sessions, voided_at=None).values_list(*keys)
    # Paper may be typed up days later, but its answers are dated within the session.
    entered = Max(Coalesce("attempts__made_at", "created_at"))
    rows = [*arrivals.annotate(Max("arrived_at")), *entries.annotate(latest=entered)]
    played: defaultdict[int, dict[int, datetime]] = defaultdict(dict)
    for class_id, session, latest in sorted(rows):
        played[class_id][session] = latest
    return played


def _by_name(school_class: SchoolClass) -> tuple[str, str]:
    return sort_key(school_class.school.name), sort_key(school_class.name)

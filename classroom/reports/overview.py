"""An administrator's classes, with participation beside accuracy."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from django.db.models import Count, Max

from classroom.people.access import classes_for, current_enrolments
from classroom.people.models import Role, School, SchoolClass, User
from classroom.people.names import sort_key
from classroom.play.attempts import counted
from classroom.reports.counts import accuracy_by
from classroom.reports.participation import session_arrivals, team_players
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


def by_school(administrator: User) -> dict[School, list[ClassLine]]:
    classes = classes_for(administrator)
    enrolments = current_enrolments().filter(school_class__in=classes, user__is_active=True)
    accuracies = accuracy_by("school_class", counted().filter(school_class__in=classes))

    children = defaultdict(set)
    for class_id, pk in enrolments.filter(role=Role.STUDENT).values_list("school_class", "user"):
        children[class_id].add(pk)
    answered = team_players(classes)
    own = counted().filter(school_class__in=classes).values_list("school_class", "student")
    for class_id, pk in own.distinct():
        answered[class_id].add(pk)
    play = {
        pk: (sessions, latest)
        for pk, sessions, latest in session_arrivals()
        .filter(assignment__school_class__in=classes)
        .values_list("assignment__school_class")
        .annotate(sessions=Count("assignment", distinct=True), latest=Max("arrived_at"))
    }
    teachers = defaultdict(list)
    for enrolment in enrolments.filter(role=Role.TEACHER).select_related("user").order_by("pk"):
        teachers[enrolment.school_class_id].append(enrolment.user.full_name)

    lines = defaultdict(list)
    for each in sorted(classes.select_related("school"), key=_by_name):
        size, taking_part = len(children[each.pk]), len(children[each.pk] & answered[each.pk])
        sessions, latest = play.get(each.pk, (0, None))
        last_played = latest.astimezone(each.school.zone).date() if latest else None
        accuracy = accuracies.get(each.pk, Accuracy())
        lines[each.school].append(
            ClassLine(each, teachers[each.pk], size, taking_part, sessions, last_played, accuracy)
        )
    return dict(lines)


def _by_name(school_class: SchoolClass) -> tuple[str, str]:
    return sort_key(school_class.school.name), sort_key(school_class.name)

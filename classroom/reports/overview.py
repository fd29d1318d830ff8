"""An administrator's classes, with participation beside accuracy."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from django.db.models import Count, Exists, Max, OuterRef, Q

from classroom.people.access import classes_for, current_enrolments
from classroom.people.models import Role, School, SchoolClass, User
from classroom.people.names import sort_key
from classroom.play.attempts import counted
from classroom.play.models import Arrival
from classroom.reports.counts import accuracy_by
from scoring.accuracy import Accuracy


@dataclass(frozen=True)
class ClassLine:
    school_class: SchoolClass
    teachers: list[str]
    children: int
    taking_part: int  # of today's children, those with an attempt that counts
    sessions: int  # that somebody came to
    last_played: date | None
    accuracy: Accuracy


def by_school(administrator: User) -> dict[School, list[ClassLine]]:
    classes = classes_for(administrator)
    enrolments = current_enrolments().filter(school_class__in=classes, user__is_active=True)
    accuracies = accuracy_by("school_class", counted().filter(school_class__in=classes))

    answered = counted().filter(student=OuterRef("user"), school_class=OuterRef("school_class"))
    sizes = {
        pk: (children, taking_part)
        for pk, children, taking_part in enrolments.filter(role=Role.STUDENT)
        .values_list("school_class")
        .annotate(
            children=Count("user", distinct=True),
            taking_part=Count("user", distinct=True, filter=Q(Exists(answered))),
        )
    }
    play = {
        pk: (sessions, latest)
        for pk, sessions, latest in Arrival.objects.filter(assignment__school_class__in=classes)
        .values_list("assignment__school_class")
        .annotate(sessions=Count("assignment", distinct=True), latest=Max("arrived_at"))
    }
    teachers = defaultdict(list)
    for enrolment in enrolments.filter(role=Role.TEACHER).select_related("user").order_by("pk"):
        teachers[enrolment.school_class_id].append(enrolment.user.full_name)

    lines = defaultdict(list)
    for each in sorted(classes.select_related("school"), key=_by_name):
        children, taking_part = sizes.get(each.pk, (0, 0))
        sessions, latest = play.get(each.pk, (0, None))
        last_played = latest.astimezone(each.school.zone).date() if latest else None
        accuracy = accuracies.get(each.pk, Accuracy())
        lines[each.school].append(
            ClassLine(
                each, teachers[each.pk], children, taking_part, sessions, last_played, accuracy
            )
        )
    return dict(lines)


def _by_name(school_class: SchoolClass) -> tuple[str, str]:
    return sort_key(school_class.school.name), sort_key(school_class.name)

"""Archiving a class, and bringing it back. `people.access` says who sees an archived one."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q

from classroom import broadcast
from classroom.assignments.models import Assignment
from classroom.hosting.models import SubstituteLink
from classroom.people import access, idle
from classroom.people.actions.classes import lock_class
from classroom.people.actions.sign_ins import end_sign_ins
from classroom.people.models import Enrolment, Role, SchoolClass
from classroom.play import flow


@transaction.atomic
def archive(school_class: SchoolClass, now: datetime) -> bool:
    """False if it had been already."""
    lock_class(school_class)
    school_class.refresh_from_db(fields=["archived_at"])
    if school_class.archived_at:
        return False
    children = list(access.students_in(school_class))
    # Today still counts as theirs, which tells them from anyone taken out this morning.
    tomorrow = school_class.school.today() + timedelta(days=1)
    access.enrolments_in(school_class).update(ends_on=tomorrow)
    school_class.archived_at = now
    school_class.save(update_fields=["archived_at"])
    _stop_play(Q(school_class=school_class), now)

    elsewhere = set(access.current_enrolments().filter(user__in=children).values_list("user"))
    for child in children:
        if (child.pk,) in elsewhere:
            broadcast.publish(idle.topic(child.pk))
        else:
            end_sign_ins(child)
    return True


@transaction.atomic
def bring_back(school_class: SchoolClass, now: datetime) -> bool:
    """With the people that it had at the end, but for children who have since changed school.

    False if it wasn't archived.
    """
    lock_class(school_class)
    school_class.refresh_from_db(fields=["archived_at"])
    if not school_class.archived_at:
        return False
    _stop_play(Q(school_class=school_class), now)
    last = access.final_enrolments().filter(school_class=school_class).order_by("starts_on", "pk")
    at_another_school = Enrolment.objects.filter(
        role=Role.STUDENT,
        starts_on__gte=school_class.archived_at.astimezone(school_class.school.zone).date(),
    ).exclude(user__school=school_class.school)
    latest = dict(last.exclude(user__in=at_another_school.values("user")).values_list("user", "pk"))
    still_open = school_class.enrolments.filter(ends_on=None).values("user")
    Enrolment.objects.filter(pk__in=latest.values()).exclude(user__in=still_open).update(
        ends_on=None
    )
    school_class.archived_at = None
    school_class.save(update_fields=["archived_at"])
    return True


def stop_play_in_archived_classes(now: datetime) -> None:
    """A roster import archives classes too, but knows nothing of sessions."""
    _stop_play(Q(school_class__archived_at__isnull=False), now)


def _stop_play(of_classes: Q, now: datetime) -> None:
    sessions = Assignment.objects.filter(of_classes)
    for assignment_id in sessions.filter(ended_at=None).order_by("pk").values_list("pk", flat=True):
        flow.end_session(assignment_id, now)
    links = SubstituteLink.objects.filter(assignment__in=sessions, withdrawn_at=None)
    links.update(withdrawn_at=now)

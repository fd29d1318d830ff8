"""Helping a session's children to sign in. A substitute may too, and sees no pictures by it."""

from datetime import datetime

from django.utils.translation import gettext as _

from classroom.assignments.audience import invited
from classroom.assignments.models import Assignment
from classroom.people import access, asks, throttle
from classroom.people.models import User
from classroom.people.names import short_names
from classroom.play.controls import Declined


def door_for(assignment: Assignment, now: datetime) -> asks.Door | None:
    if _is_over(assignment, now):
        return None
    return asks.door_of(assignment.school_class, invited(assignment))


def let_in(assignment: Assignment, ask_id: int, now: datetime) -> str:
    _refuse_if_over(assignment, now)
    student = asks.grant(assignment.school_class, invited(assignment), ask_id)
    if student is None:
        raise Declined(_("That device is no longer waiting."))
    return _("%(name)s is coming in.") % {"name": _name(assignment, student)}


def unlock(assignment: Assignment, student_id: int, now: datetime) -> str:
    _refuse_if_over(assignment, now)
    student = invited(assignment).filter(pk=student_id).first()
    if student is None:
        raise Declined(_("That child isn’t in this session."))
    throttle.unlock(student)
    return _("%(name)s can try again.") % {"name": _name(assignment, student)}


def unlock_everyone(assignment: Assignment, now: datetime) -> str:
    _refuse_if_over(assignment, now)
    throttle.unlock_class(assignment.school_class)
    return _("Everyone can try again.")


def _is_over(assignment: Assignment, now: datetime) -> bool:
    return bool(assignment.ended_at) or assignment.is_overdue(now)


def _refuse_if_over(assignment: Assignment, now: datetime) -> None:
    if _is_over(assignment, now):
        raise Declined(_("This session has ended."))


def _name(assignment: Assignment, student: User) -> str:
    return short_names({student, *access.students_in(assignment.school_class)})[student.pk]

"""Which table a child may be at."""

from dataclasses import dataclass

from classroom.assignments.access import assignments_for
from classroom.people import idle
from classroom.people.models import User
from classroom.play.models import Arrival


@dataclass(frozen=True)
class Admission:
    student: User
    table_id: int
    seconds_left: float  # until they are signed out for being idle


def table_id_for(student: User, assignment_id: int) -> int | None:
    arrivals = Arrival.objects.filter(student=student, assignment__in=assignments_for(student))
    return arrivals.filter(assignment=assignment_id).values_list("table", flat=True).first()


def admit(session_key: str, assignment_id: int, *, active: bool) -> Admission | None:
    presence = idle.resume(session_key, active=active)
    if presence is None or (table_id := table_id_for(presence.user, assignment_id)) is None:
        return None
    return Admission(presence.user, table_id, presence.seconds_left)

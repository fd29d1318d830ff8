"""Which table a child may be at."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from classroom.assignments.access import assignments_for
from classroom.people import idle
from classroom.people.models import User
from classroom.play import sharing
from classroom.play.models import Arrival


@dataclass(frozen=True)
class Admission:
    company: list[User]  # everyone at the device
    assignment_id: int
    table_id: int
    session_key: str
    seconds_left: float = field(compare=False)  # until they are signed out for being idle

    @property
    def student_ids(self) -> list[int]:
        return [student.pk for student in self.company]


def table_id_for(company: Sequence[User], assignment_id: int) -> int | None:
    """The table of the first of them who has come, once that child has a seat."""
    arrivals = Arrival.objects.filter(
        student__in=company, assignment__in=assignments_for(company[0]).filter(pk=assignment_id)
    )
    here = sharing.at_device([student.pk for student in company], arrivals)
    return here[0].table_id if here and here[0].seat_number is not None else None


def admit(session_key: str, assignment_id: int, *, active: bool) -> Admission | None:
    presence = idle.resume(session_key, active=active)
    if presence is None or (table_id := table_id_for(presence.company, assignment_id)) is None:
        return None
    return Admission(presence.company, assignment_id, table_id, session_key, presence.seconds_left)

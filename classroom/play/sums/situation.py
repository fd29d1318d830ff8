"""What the children at a device are waiting for."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.urls import reverse

from classroom.assignments.models import Assignment
from classroom.people.models import User
from classroom.play import sharing, waiting
from classroom.play.waiting import Status


@dataclass(frozen=True)
class Situation:
    assignment: Assignment
    status: Status
    who: list[User]  # those at the device who wait together
    has_seat: bool
    is_away: bool

    @property
    def go_to(self) -> str | None:
        """Where they belong, if it is no longer on the waiting screen."""
        if self.status not in (Status.PLAYING, Status.CLOSED, Status.NOT_COME):
            return None
        if self.has_seat:
            return reverse("play:table", args=[self.assignment.pk])
        return reverse("play:home")


def keep_waiting(company: Sequence[User], assignment: Assignment, now: datetime) -> Situation:
    status = waiting.keep_waiting(company, assignment.pk, now)
    by_id = {student.pk: student for student in company}
    here = sharing.at_device(list(by_id), assignment.arrivals.filter(student__in=company))
    return Situation(
        assignment,
        status,
        who=[by_id[arrival.student_id] for arrival in here],
        has_seat=bool(here) and here[0].seat_number is not None,
        is_away=status is not Status.FINISHED and any(arrival.has_left for arrival in here),
    )

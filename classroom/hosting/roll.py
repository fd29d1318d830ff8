"""Whom a session is for, who has come, and what they are called."""

from collections.abc import Iterable

from classroom.assignments import audience
from classroom.assignments.models import Assignment
from classroom.people.access import students_in
from classroom.people.models import User
from classroom.people.names import short_names, sort_key
from classroom.play.models import Arrival
from classroom.play.names import joined


class Roll:
    def __init__(self, assignment: Assignment) -> None:
        self.arrivals = list(assignment.arrivals.select_related("student").order_by("pk"))
        self.came = {one.student_id for one in self.arrivals}
        # A child may have been taken out of the class since they played.
        padded = User.objects.filter(pk__in=assignment.pad_entries.values("student"))
        took_part = {one.student for one in self.arrivals} | set(padded)
        self.names = short_names(took_part | set(students_in(assignment.school_class)))
        invited = audience.invited(assignment).values_list("pk", flat=True)
        self.everyone = self.by_name({*invited, *(student.pk for student in took_part)})

    def by_name(self, student_ids: Iterable[int]) -> list[int]:
        return sorted(student_ids, key=lambda pk: sort_key(self.names[pk]))

    def called(self, arrivals: Iterable[Arrival]) -> str:
        return joined(self.names[one.student_id] for one in arrivals)

    def party(self, party: int | None) -> list[Arrival]:
        return [one for one in self.arrivals if one.party == party]

    def at_table(self, table_id: int | None) -> list[Arrival]:
        return [one for one in self.arrivals if one.table_id == table_id]

    def at_device_with(self, arrival: Arrival) -> list[Arrival]:
        """The child, and any partners or teammates who play from the same sign-in."""
        return [one for one in self.party(arrival.party) if one.sign_in == arrival.sign_in]

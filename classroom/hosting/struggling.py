"""Who has just made several mistakes."""

from collections import defaultdict
from datetime import datetime, timedelta

from classroom.assignments.models import Assignment
from classroom.hosting.roll import Roll
from classroom.play import attempts

LATELY = timedelta(minutes=5)
LAST_TRIES = 5
SEVERAL = 3


def struggling(assignment: Assignment, roll: Roll, now: datetime) -> set[int]:
    """Students' ids. A team's mistakes are every member's, whoever typed them."""
    recent = attempts.not_voided().filter(
        assignment=assignment, first_try=True, made_at__gt=now - LATELY
    )
    teams = {
        one.student_id: [mate.student_id for mate in roll.party(one.party)] for one in roll.arrivals
    }
    tries: defaultdict[int, list[bool]] = defaultdict(list)
    for student_id, in_team, correct in recent.order_by("made_at", "pk").values_list(
        "student", "in_team", "correct"
    ):
        for each in teams.get(student_id, []) if in_team else [student_id]:
            tries[each].append(correct)
    return {pk for pk, marks in tries.items() if marks[-LAST_TRIES:].count(False) >= SEVERAL}

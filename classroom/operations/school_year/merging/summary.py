"""What a member of staff is shown of each record, to tell whether they are one child."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Max

from classroom.people import access
from classroom.people.models import Enrolment, SchoolClass, User
from classroom.people.names import full_names
from classroom.play.attempts import not_voided


@dataclass(frozen=True)
class Summary:
    child: User
    classes: list[SchoolClass]
    former_classes: list[SchoolClass]
    unseen_classes: int  # that they are in now, and this person doesn't teach
    answers: int
    sessions: int
    last_played: datetime | None

    @property
    def name(self) -> str:
        return full_names([self.child])[self.child.pk]


def summarise(children: Collection[User], staff: User) -> dict[User, Summary]:
    current = defaultdict(set)
    today = access.current_enrolments().filter(user__in=children)
    for child_id, class_id in today.values_list("user", "school_class"):
        current[child_id].add(class_id)
    seen: defaultdict[int, dict[int, SchoolClass]] = defaultdict(dict)
    stays = Enrolment.objects.filter(
        user__in=children, school_class__in=access.classes_for(staff, or_archived=True)
    )
    for stay in stays.select_related("school_class").order_by("-starts_on", "pk"):
        seen[stay.user_id][stay.school_class_id] = stay.school_class
    attempts = not_voided().filter(student__in=children).values_list("student")
    work = {
        pk: figures
        for pk, *figures in attempts.annotate(
            Count("pk"), Count("assignment", distinct=True), Max("made_at")
        )
    }

    def summary(child: User) -> Summary:
        answers, sessions, last_played = work.get(child.pk, (0, 0, None))
        theirs, now_in = seen[child.pk], current[child.pk]
        return Summary(
            child,
            classes=[each for pk, each in theirs.items() if pk in now_in],
            former_classes=[each for pk, each in theirs.items() if pk not in now_in],
            unseen_classes=len(now_in - theirs.keys()),
            answers=answers,
            sessions=sessions,
            last_played=last_played,
        )

    return {child: summary(child) for child in children}

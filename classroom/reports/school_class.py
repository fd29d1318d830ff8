"""One class, over all its sessions."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db.models import QuerySet, Window
from django.db.models.functions import RowNumber

from classroom.people.access import latest_members
from classroom.people.models import Role, SchoolClass, User
from classroom.people.names import full_names, sort_key
from classroom.play.attempts import counted
from classroom.play.models import Attempt
from classroom.reports.answers import Answer
from classroom.reports.attendance import who_came
from classroom.reports.counts import accuracy_by
from classroom.reports.origins import Origins, origins_by
from classroom.reports.participation import sessions_of, team_players
from scoring.accuracy import FEWEST_FOR_A_PERCENTAGE, Accuracy

RECENT_WRONG_ANSWERS = 3


@dataclass(frozen=True)
class ChildInClass:
    name: str
    has_left: bool
    sessions: int
    played_in_team: bool
    accuracy: Accuracy
    origins: Origins  # of the attempts in `accuracy`
    wrong_answers: list[Answer]  # newest first; all of them where there is no percentage


@dataclass(frozen=True)
class ClassReport:
    children: list[ChildInClass]

    @property
    def accuracy(self) -> Accuracy:
        return sum((child.accuracy for child in self.children), Accuracy())

    @property
    def current(self) -> list[ChildInClass]:
        return [child for child in self.children if not child.has_left]

    @property
    def taking_part(self) -> list[ChildInClass]:
        return [child for child in self.current if child.accuracy.attempts or child.played_in_team]

    @property
    def has_play(self) -> bool:
        return any(child.accuracy.attempts or child.played_in_team for child in self.children)

    @property
    def too_few(self) -> list[ChildInClass]:
        return [child for child in self.current if not child.accuracy.enough]


def class_report(school_class: SchoolClass, *, lowest_first: bool = False) -> ClassReport:
    """Everyone in the class today, then anyone who played in it and has left."""
    attempts = counted().filter(school_class=school_class)
    accuracies = accuracy_by("student", attempts)
    wrong_answers = _latest_wrong_answers(attempts)
    origins = origins_by("student", attempts)
    in_teams = team_players([school_class])[school_class.pk]
    sessions = Counter(pk for _, pk in who_came(sessions_of([school_class])))
    current = set(latest_members(school_class, Role.STUDENT).values_list("pk", flat=True))

    children = []
    listed = User.objects.filter(pk__in=current | in_teams | set(accuracies))
    for pk, name in full_names(listed).items():
        accuracy = accuracies.get(pk, Accuracy())
        shown = wrong_answers[pk][: RECENT_WRONG_ANSWERS if accuracy.enough else None]
        children.append(
            ChildInClass(
                name,
                has_left=pk not in current,
                sessions=sessions[pk],
                played_in_team=pk in in_teams,
                accuracy=accuracy,
                origins=origins.get(pk, Origins()),
                wrong_answers=shown,
            )
        )
    children.sort(key=lambda child: sort_key(child.name))
    if lowest_first:
        # Those with too few attempts can't be ranked, and often need help, so they lead.
        children.sort(key=lambda child: (child.accuracy.enough, child.accuracy.percent or 0))
    return ClassReport(sorted(children, key=lambda child: child.has_left))


def _latest_wrong_answers(attempts: QuerySet[Attempt]) -> defaultdict[int, list[Answer]]:
    newest_first = ("-made_at", "-pk")
    latest = (
        attempts.filter(correct=False)
        .annotate(age=Window(RowNumber(), partition_by="student", order_by=newest_first))
        .filter(age__lt=FEWEST_FOR_A_PERCENTAGE)
        .order_by(*newest_first)
    )
    answers = defaultdict(list)
    for attempt in latest:
        answers[attempt.student_id].append(Answer(attempt))
    return answers

"""Everything that the lobby knows of a session, read once, and the tables that follow from it."""

from collections import defaultdict
from datetime import datetime, timedelta
from functools import cached_property

from django.db.models import Count, Q

from classroom.assignments import audience
from classroom.assignments.models import Assignment, Grouping
from classroom.hosting.lobby import grouping
from classroom.hosting.lobby.grouping import Party, Plan, Rules
from classroom.hosting.lobby.packing import luck
from classroom.hosting.models import Shuffle
from classroom.people.access import students_in
from classroom.people.names import name_list
from classroom.play import attempts
from classroom.play.attendance import is_here
from classroom.play.models import Arrival
from classroom.play.tutorials import offers
from games import catalog
from scoring.accuracy import Accuracy

RECENT = timedelta(weeks=8)
BY_ACCURACY = (Grouping.LIKE, Grouping.MIXED)


class Room:
    def __init__(self, assignment: Assignment, now: datetime) -> None:
        self.assignment, self.now = assignment, now
        # The whole class, in order. They are short, since the lobby may be on the board.
        self.names = dict(name_list(students_in(assignment.school_class)))
        invited = set(audience.invited(assignment).values_list("pk", flat=True))
        self.invited = [child for child in self.names if child in invited]
        arrivals = assignment.arrivals.filter(student__in=self.invited).order_by("pk")
        self.arrivals = {arrival.student_id: arrival for arrival in arrivals}
        self.here = {child for child, one in self.arrivals.items() if is_here(one, now)}
        self.learning = offers.learning(assignment, now) - self.here
        self.options = audience.options_by_student(assignment, self.invited)
        self.shuffle = Shuffle.objects.filter(assignment=assignment).first() or Shuffle(
            assignment=assignment
        )
        self.rules = Rules(
            table_size=assignment.table_size,
            most_seats=catalog.find(assignment.game).seats[-1],
            team_size=assignment.team_size if assignment.in_teams else None,
            apart=audience.kept_apart(assignment.school_class),
            options=_by_gentleness(self.options),
            seed=f"{assignment.pk}/{self.shuffle.times}",
        )

    @property
    def by_hand(self) -> bool:
        return self.assignment.grouping == Grouping.BY_HAND

    @property
    def options_differ(self) -> bool:
        return any(self.rules.options.values())

    @cached_property
    def plan(self) -> Plan:
        """By hand, it includes the places kept for children who aren't in."""
        if self.by_hand:
            return grouping.fit_in(self.placed, self.parties, self.rules)
        if self.assignment.grouping in BY_ACCURACY:
            mixed = self.assignment.grouping == Grouping.MIXED
            return grouping.by_accuracy(self.parties, self.rules, self.accuracy, mixed=mixed)
        gone = [party for party in self._every_party if party[0] not in self.here]
        return grouping.at_random(self._every_party, self.rules, gone)

    @cached_property
    def placed(self) -> Plan:
        """The arrangement by hand, which is kept while another grouping is tried."""
        seats: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
        for place in self.assignment.placements.filter(student__in=self.invited).order_by("pk"):
            shared = self.assignment.in_teams and place.team is not None
            seat = place.team if shared else -place.student_id
            seats[place.table_number, seat or 0].append(place.student_id)
        plan: Plan = {}
        for (number, _seat), children in seats.items():
            plan.setdefault(number, []).append(tuple(children))
        return dict(sorted(plan.items()))

    @cached_property
    def parties(self) -> list[Party]:
        """Of the children who are in."""
        return [party for party in self._every_party if party[0] in self.here]

    def party_of(self, child: int) -> Party:
        return next((party for party in self.parties if child in party), (child,))

    @cached_property
    def accuracy(self) -> dict[int, float]:
        """Of those with enough recent first tries. Sums done while waiting here move nobody."""
        recent = attempts.counted().filter(
            school_class=self.assignment.school_class_id,
            student__in=self.invited,
            made_at__gte=self.now - RECENT,
        )
        rows = (
            recent.exclude(assignment=self.assignment)
            .values("student")
            .annotate(right=Count("pk", filter=Q(correct=True)), tried=Count("pk"))
        )
        return {
            row["student"]: row["right"] / row["tried"]
            for row in rows
            if Accuracy(row["right"], row["tried"]).enough
        }

    @cached_property
    def _every_party(self) -> list[Party]:
        """Those who were there for the last shuffle by luck, and then the rest as they came."""

        def turn(arrival: Arrival) -> float:
            shuffled = arrival.pk <= self.shuffle.last_arrival
            return luck(self.rules.seed, arrival.student_id) if shuffled else arrival.pk

        devices: defaultdict[tuple[int, str], list[Arrival]] = defaultdict(list)
        sign_ins = {one.party: one.sign_in for one in self.arrivals.values() if one.sign_in}
        present = {self.arrivals[child].party for child in self.here}
        for child, one in self.arrivals.items():
            if child in self.here or one.party not in present:
                # A friend who has since found a device of their own gets a seat of their own.
                devices[one.party, one.sign_in or sign_ins.get(one.party, "")].append(one)
        in_turn = sorted(devices.values(), key=lambda sharers: turn(sharers[0]))
        return [tuple(one.student_id for one in sharers) for sharers in in_turn]


def _by_gentleness(options: dict[int, audience.Options]) -> dict[int, int]:
    ranked: list[audience.Options] = []
    while unranked := [each for each in options.values() if each not in ranked]:
        ranked.append(audience.gentlest(unranked))
    return {child: ranked.index(each) for child, each in options.items()}

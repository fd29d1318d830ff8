"""A session of several tables, on a clock that the test moves."""

import itertools
from datetime import timedelta

from django.utils import timezone

from classroom.operations.demo.child import SimulatedChild
from classroom.play import flow, referee, seating, snapshot, waiting
from classroom.play.models import Score
from classroom.play.screens import regions
from games.chance import Dice
from tests.play.tables import assign


class Classroom:
    """Started from the lobby with these tables of children. Every screen stays open."""

    def __init__(self, school_class, *tables, game="arithmetic", **settings):
        settings = {"grouping": "random", "rounds": 3} | settings
        self.session, self.now = assign(school_class, game, **settings), timezone.now()
        self.pk, self.closed_screens, self._steps = self.session.pk, set(), itertools.count()
        for child in itertools.chain(*tables):
            self.arrive(child)
        plan = {n: [[child.pk] for child in table] for n, table in enumerate(tables, start=1)}
        if tables:
            seating.open_tables(self.session, plan, self.now)

    def arrive(self, *company):
        return seating.arrive(company, self.pk, self.now)

    def arrival(self, child):
        return self.session.arrivals.get(student=child)

    def table(self, child):
        return self.arrival(child).table

    def round(self, child):
        return flow.latest_round(self.table(child).pk)

    def state(self, child):
        return self.round(child).load()[1]

    def seats(self, child):
        """The children in each seat of that child's round. A bot's has none."""
        return [list(seat.students.all()) for seat in self.round(child).seats.order_by("number")]

    def points(self, child):
        scores = Score.objects.filter(seat__students=child).order_by("seat__round")
        return [score.points for score in scores]

    def status(self, child):
        return waiting.keep_waiting([child], self.pk, self.now)

    def screen(self, child):
        drawn = regions.draw(snapshot.take(self.table(child).pk), [child.pk], self.now)
        return {name: str(region.html) for name, region in drawn.items()}

    def wait(self, seconds):
        until = self.now + timedelta(seconds=seconds)
        while True:
            self.session.arrivals.exclude(student__in=self.closed_screens).update(seen_at=until)
            tables = self.session.tables.filter(finished_at=None).values_list("pk", flat=True)
            dues = [(due, pk) for pk in tables if (due := snapshot.take(pk).due_at)]
            if not dues or min(dues)[0] > until:
                break
            self.now = max(self.now, min(dues)[0])
            flow.tend(min(dues)[1], self.now)
        self.now = until

    def choice(self, child):
        """The move that the child would make now, if they have one."""
        seat = self.arrival(child).seat_number
        if seat is None or (round_ := self.round(child)) is None:
            return None
        game, state = round_.load()
        if not any(wait.seat == seat and not wait.bot for wait in game.rules.waits(state)):
            return None
        dice = Dice(f"lesson/{next(self._steps)}")
        return SimulatedChild(slip_percent=25).choose(game.rules.view(state, seat), dice)

    def step(self, child):
        if move := self.choice(child):
            referee.submit([child], self.round(child).pk, move, self.now)
        return move

    def play_round(self, *children):
        """They are all at one table."""
        round_ = self.round(children[0])
        for _ in range(500):
            round_.refresh_from_db()
            if round_.ended_at:
                return
            moves = [self.step(child) for child in children]
            self.wait(0 if all(moves) and self.session.game == "arithmetic" else 3)
        raise AssertionError("The round never ended.")

    def go_on(self, *children):
        for child in children:
            flow.mark_ready([child], self.round(child).pk)
        self.wait(0)

    def next_round(self, *children):
        self.play_round(*children)
        self.go_on(*children)

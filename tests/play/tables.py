"""Sessions and tables for tests, on a clock that the test moves."""

import inspect
import itertools
from datetime import timedelta

from django.utils import timezone

from classroom.assignments.actions import create_assignment
from classroom.operations.demo.child import SimulatedChild
from classroom.play import flow, referee, seating, snapshot
from games.chance import Dice
from games.engine import Move
from games.snap import bot as snap_bot
from games.snap.equations import solutions

_ids = itertools.count()


def assign(school_class, game="arithmetic", *, rounds=1, table_size=2, **options):
    """The keywords are the game's options, or else `create_assignment`'s own."""
    known = inspect.signature(create_assignment).parameters
    sharing = {name: options.pop(name) for name in list(options) if name in known}
    return create_assignment(
        school_class,
        None,
        game=game,
        options=options,
        rounds=rounds,
        table_size=table_size,
        **sharing,
    )


def company(device):
    return device if isinstance(device, list) else [device]


def right_claim(view):
    """A true equation from the hand, or None."""
    values = [card.value for card in view.hand]
    for positions, spelled in solutions(values, view.target.value, view.wild_values):
        return snap_bot.claim([view.hand[p] for p in positions], spelled, view.target.id)
    return None


class Playing:
    """One started table. Each seat is a child, or a list of those who share a device."""

    def __init__(self, assignment, *students):
        self.assignment, self.students, self.now = assignment, students, timezone.now()
        for student in students:
            self.table = seating.arrive(company(student), assignment.pk, self.now)
        seating.start_waiting(assignment.pk, self.now)

    @property
    def round(self):
        return flow.latest_round(self.table.pk)

    @property
    def state(self):
        return self.round.load()[1]

    def view(self, student):
        game, state = self.round.load()
        return game.rules.view(state, self.students.index(student))

    def move(self, student, kind, **data):
        self.submit(student, Move(kind, data=data))

    def submit(self, student, move):
        sent = Move(move.kind, data=move.data, id=move.id or f"m{next(_ids)}")
        referee.submit(company(student), self.round.pk, sent, self.now)

    def wait(self, seconds):
        """Let time pass with a screen open, which wakes the referee whenever something is due."""
        until = self.now + timedelta(seconds=seconds)
        self.table.arrivals.update(seen_at=until)
        while (due := snapshot.take(self.table.pk).due_at) and due <= until:
            self.now = max(self.now, due)
            flow.tend(self.table.pk, self.now)
        self.now = until

    def play_until(self, done):
        """Simulated children make the round's moves, a second apart."""
        round_ = self.round
        for step in range(2000):
            round_.refresh_from_db()
            game, state = round_.load()
            if done(state):
                return
            if awaited := [wait for wait in game.rules.waits(state) if not wait.bot]:
                wait = min(awaited, key=lambda each: each.since)
                if wait.since <= state.now or self.now > round_.clock_at + timedelta(seconds=3):
                    view = game.rules.view(state, wait.seat)
                    move = SimulatedChild(slip_percent=25).choose(view, Dice(f"test/{step}"))
                    self.submit(self.students[wait.seat], move)
            self.wait(1)
        raise AssertionError("The round never got there.")

    def play_round(self):
        self.play_until(lambda state: state.over)

    def go_on(self):
        for student in self.students:
            flow.mark_ready(company(student), self.round.pk)
        self.wait(0)

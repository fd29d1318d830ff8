"""Sessions played through the referee with cards that the test chooses."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from classroom.assignments.actions import create_assignment
from classroom.play import flow, referee, seating
from classroom.play.models import Attempt, Source
from games import codec
from games.arithmetic.hands import Card
from games.engine import Move
from games.snap.decks import DECKS
from games.snap.state import Showing
from games.sums import Sum

MORNING = datetime(2024, 3, 5, 9, 30, tzinfo=UTC)
DECK = DECKS["within-20"]


class Lesson:
    """Plays at one table at a time. Each move takes four seconds."""

    def __init__(
        self, school_class, game, children, *, seats=2, rounds=2, now=MORNING, how=None, **options
    ):
        """A list among `children` shares a device. `how` has more of the session's fields."""
        self.now = now
        self.session = create_assignment(
            school_class,
            None,
            game=game,
            options=options,
            rounds=rounds,
            table_size=seats,
            now=now,
            **how or {},
        )
        for child in children:
            company = child if isinstance(child, list) else [child]
            self.table = seating.arrive(company, self.session.pk, now)
        seating.start_waiting(self.session.pk, now)

    @property
    def round(self):
        return flow.latest_round(self.table.pk)

    @property
    def state(self):
        return self.round.load()[1]

    def play(self, child, kind, **data):
        self.now += timedelta(seconds=4)
        referee.submit([child], self.round.pk, Move(kind, data=data), self.now)

    def answer(self, child, **steps):
        for question, said in steps.items():
            self.play(child, "answer", question=question, said=said)

    def direct(self, kind, seat=None):
        referee.direct(self.round.pk, kind, self.now, seat)

    def wake(self):
        """Let the next bot's move fall due."""
        game, state = self.round.load()
        self.now += timedelta(milliseconds=game.deadline(state) - self.round.clock_ms)
        referee.wake(self.round.pk, self.now)

    def go_on(self, *children):
        for child in children:
            flow.mark_ready([child], self.round.pk)
        flow.tend(self.table.pk, self.now)

    def end(self):
        flow.end_session(self.session.pk, self.now)

    def deal(self, *hands):
        """ArithmeTic: give out these hands, and leave the turns for the lay-down."""
        state = self.state
        for seat, hand in enumerate(hands):
            state = state.with_player(seat, hand=tuple(map(Card.parse, hand.split())))
        self._store(replace(state, last_turn=1))
        self.direct("move_on")

    def snap_cards(self, seat, values, target):
        """Snap It Up race: give the seat these cards, turn up that target, and return its id."""
        state, target_id = self.state, DECK.targets.index(target)
        state = state.with_player(seat, hand=tuple(map(DECK.cards.index, values)))
        others = tuple(other for other in state.targets if other != target_id)
        shown = tuple(showing for showing in state.shown if showing.target != target_id)
        shown += (Showing(target_id, None, state.now),)
        self._store(replace(state, target=target_id, targets=others, shown=shown))
        return target_id

    def claim(self, child, spelled, target_id):
        terms = [
            {"card": DECK.cards.index(None if term.wild else term.number), "minus": term.minus}
            | ({"value": term.number} if term.wild else {})
            for term in Sum.parse(spelled).terms
        ]
        self.play(child, "claim", terms=terms, target=target_id)

    def equations(self, child, *, right=0, wrong=0):
        """Snap It Up race: at most two, or the round might be won."""
        seat = self.session.arrivals.get(student=child).seat_number
        for target in [7] * right + [8] * wrong:
            # A different hand each time, so that each is a first try.
            spare = 10 + len(self.state.players[seat].claims)
            self.claim(child, "3 + 4", self.snap_cards(seat, [3, 4, spare], target))

    def at_table_of(self, child):
        self.table = self.session.tables.get(arrivals__student=child)

    def next_round(self, *children):
        self.direct("end_now")
        self.go_on(*children)

    def _store(self, state):
        self.table.rounds.filter(pk=self.round.pk).update(state=codec.to_json(state))


def attempts(child, school_class, *, right=0, wrong=(), **setting):
    """Rows made directly: `right` right answers, then each of `wrong` as an answer to 7 + 4."""
    for minute, said in enumerate([11] * right + list(wrong)):
        Attempt.objects.create(
            **{"first_try": True, "step": "group", **setting},
            student=child,
            school_class=school_class,
            sum="7 + 4",
            said=said,
            correct=said == 11,
            took_ms=3000,
            made_at=MORNING + timedelta(minutes=minute),
        )


def pad_round(session, child, *, right=0, wrong=(), **fields):
    fields = {"options": session.options, "points": right, "finished_at": MORNING, **fields}
    entry = session.pad_entries.create(
        **{"student": child, "entered_by": child, "created_at": MORNING, **fields}
    )
    setting = {"assignment": session, "source": Source.SCORE_PAD, "in_team": entry.in_team}
    attempts(child, session.school_class, right=right, wrong=wrong, pad_entry=entry, **setting)
    return entry


def extra_sums(session, child, **answers):
    attempts(child, session.school_class, assignment=session, step="extra", **answers)

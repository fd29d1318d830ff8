"""One seeded harness that plays a round of any game at random and checks it as it goes.

For a longer run than the tests make: python -m tests.games.random_play ROUNDS
"""

import json
import sys
from collections import Counter
from random import Random

from games import catalog, codec
from games.engine import TABLE_MOVES, Actor, Entrant, Move, Refused, Strength
from games.facts import Attempt, MissedChance, NeighbourCheck, Score
from tests.games import children, invariants
from tests.games.tables import Table

OPTIONS = {
    "arithmetic": {
        "level": (1, 2, 3),
        "every_step": (True, False),
        "neighbour_check": (True, False),
        "no_negatives": (False, True),
        "laps_before_knock": (0, 1, 9),
        "turn_seconds": (0, 5, 30),
    },
    "snap": {
        "simplified": (False, True),
        "deck": ("within-10", "within-20", "tens"),
        "check_at_once": (False, True),
        "addition_only": (False, True),
        "round_seconds": (0, 10, 300),
        "play_on": (False, True),
        "friendly_deal": (False, True),
    },
}
ONLY_SIMPLIFIED = ("play_on", "friendly_deal")
CHILDREN = {"arithmetic": children.arithmetic_move, "snap": children.snap_move}
INVARIANTS = {"arithmetic": invariants.Arithmetic, "snap": invariants.Snap}
JUNK = (None, True, -1, 0, 7, 2**40, 1.5, "", "deck", "5-star-red", [], [[]], [{}, {}], {})
MOST_STEPS = 5_000
# Views and JSON are the slow checks, so they are made after one move in this many.
CLOSE_LOOK_EVERY = 6


def play(game, seed, seats=None, **fixed):
    """Play a round to its end, with any option that isn't fixed chosen by the seed."""
    random = Random(f"{game.name}/{seed}/{seats}/{fixed}")
    options = {name: random.choice(values) for name, values in OPTIONS[game.name].items()} | fixed
    if any(fixed.get(name) for name in ONLY_SIMPLIFIED):
        options["simplified"] = True
    if options.get("simplified") is False:
        options |= dict.fromkeys(ONLY_SIMPLIFIED, False)
    entrants = [
        Entrant(
            random.choice(list(Strength)) if random.random() < 0.25 else None,
            random.choice([None, 0, random.randint(-60, 400)]),
        )
        for _ in range(seats or random.choice(game.seats))
    ]
    secret, number = f"secret-{random.getrandbits(64):x}", random.randint(1, 20)
    table = Table(game.name, entrants, secret, number, game.version, **options)
    return RandomRound(table, random).run()


class RandomRound:
    def __init__(self, table, random):
        self.table, self.random = table, random
        self.checks = INVARIANTS[table.game.name]
        self.guessers = {seat for seat in table.seats if random.random() < 0.3}
        self.last_views = {}
        self.refusals = Counter()

    def run(self):
        table = self.table
        for _ in range(MOST_STEPS):
            if table.state.over:
                break
            self._step()
        assert table.state.over, "the round never ended"
        # Moves that were on their way as the round ended.
        for seat in sorted(self.last_views):
            self._try(self._child_move(seat, self.last_views[seat]))
        self._check_end()
        return self

    def _step(self):
        table, random = self.table, self.random
        waits = table.game.rules.waits(table.state)
        seats = [wait.seat for wait in waits if not wait.bot]
        due = table.game.deadline(table.state)
        later = table.now + random.choice([0, 200, 1_500, 4_000])
        if due is not None and (due <= later or not seats) and random.random() < 0.95:
            # Bots and the clock are never refused.
            self._apply(table.game.automatic_move(table.state))
            return
        table.now = later if due is None else min(later, max(due, table.now))
        if not seats and due is None:
            away = [seat for seat in table.seats if table.state.players[seat].away]
            assert away, "nobody can move"
            self._apply(Move("back", random.choice(away), at=table.now, by=Actor.HOST))
        elif not seats or random.random() < 0.06:
            self._try(self._table_move())
        else:
            seat = random.choice(seats)
            view = table.view(seat)
            move = self._child_move(seat, view)
            self.last_views[seat] = view
            self._try(self._spoil(move) if random.random() < 0.1 else move)

    def _child_move(self, seat, view):
        choose = CHILDREN[self.table.game.name]
        kind, data = choose(
            view, self.last_views.get(seat, view), seat in self.guessers, self.random
        )
        return Move(kind, seat, data, self.table.now)

    def _table_move(self):
        weights = {"away": 25, "back": 45, "move_on": 15, "time_out": 14, "end_now": 1}
        (kind,) = self.random.choices(list(weights), list(weights.values()))
        seat = self.random.choice(self.table.seats) if kind in ("away", "back") else None
        return Move(kind, seat, at=self.table.now, by=TABLE_MOVES[kind])

    def _spoil(self, move):
        random, junk = self.random, self.random.choice(JUNK)
        kind, seat, data, at, by = move.kind, move.seat, move.data, move.at, move.by
        earlier = random.choice(self.table.log or [move])
        return random.choice(
            [
                Move(kind, seat, junk, at),
                Move(kind, seat, data | {random.choice([*data, "extra"]): junk}, at),
                Move(kind, random.choice([*self.table.seats, -1, 9, None]), data, at),
                Move(random.choice([*TABLE_MOVES, earlier.kind, junk]), seat, data, at),
                Move(kind, seat, data, at, random.choice(list(Actor))),
                Move(kind, seat, data, at // 2, by),
                Move(earlier.kind, earlier.seat, earlier.data, at),
            ]
        )

    def _try(self, move):
        try:
            self._apply(move)
        except Refused as refusal:
            self.refusals[refusal.reason] += 1

    def _apply(self, move):
        table, before = self.table, self.table.state
        facts = table.apply(move)
        assert table.state.now >= before.now
        self.checks.check_cards(table.state)
        invariants.check_numbers_fit_the_database(move, facts)
        for fact in facts:
            if isinstance(fact, Attempt | NeighbourCheck | MissedChance):
                player = before.players[fact.seat]
                assert (move.by, move.seat) == (Actor.PLAYER, fact.seat)
                assert (player.bot, player.away) == (None, False)
            if isinstance(fact, Attempt):
                assert 0 <= fact.took_ms <= table.state.now
        if table.state.over or self.random.randrange(CLOSE_LOOK_EVERY) == 0:
            self._look_closely(self.random.choice(table.seats))

    def _look_closely(self, seat):
        game, state = self.table.game, self.table.state
        self.checks.check_secrets(state, seat, game.rules.view)
        assert game.load(_through_json(codec.to_json(state))) == state

    def _check_end(self):
        table, rules = self.table, self.table.game.rules
        assert (rules.waits(table.state), table.game.deadline(table.state)) == ((), None)
        assert all(rules.has_finished(table.state, seat) for seat in table.seats)
        self.checks.check_result(table)
        for score in table.found(Score):
            assert score.total == (table.setup.seats[score.seat].total or 0) + score.points

        state, facts = rules.start(table.setup), []
        for move in table.log:
            stored = _through_json([move.kind, move.seat, move.data, move.at, move.by])
            state, more = rules.apply(state, Move(*stored))
            facts += more
        assert (state, facts) == (table.state, table.facts)
        for fact in facts:
            assert codec.from_json(type(fact), _through_json(codec.to_json(fact))) == fact


def _through_json(value):
    return json.loads(json.dumps(value, allow_nan=False))


if __name__ == "__main__":
    for game in catalog.GAMES:
        moves = sum(len(play(game, seed).table.log) for seed in range(int(sys.argv[1])))
        print(f"{game.name} version {game.version}: {moves} moves kept every invariant")

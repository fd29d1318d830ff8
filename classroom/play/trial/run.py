"""One teacher against bots, round after round. Only the scores are kept of the engine's facts."""

import secrets
from dataclasses import dataclass, field, replace
from typing import Any, Self

from classroom.play import referee, timing
from games import catalog, codec
from games.engine import Entrant, Move, Refused, Setup, Strength
from games.facts import Score

TEACHER = 0
# A page sends one move at a time, so only the latest few can come again.
MOVE_IDS_KEPT = 10


@dataclass(frozen=True)
class Terms:
    """What is played. A run on other terms is no try at the session."""

    game: str
    version: int
    options: dict[str, Any]
    rounds: int
    seats: int
    bots: str


@dataclass
class Run:
    terms: Terms
    # The round's clock read `clock_ms` at `clock_at`, in milliseconds since the epoch.
    clock_at: int
    clock_ms: int = 0
    number: int = 0
    round_id: int = 0  # new with every deal, so that a stale tab's move changes nothing
    state: Any = None
    ready: bool = False
    totals: list[int] = field(default_factory=list)
    wins: list[int] = field(default_factory=list)
    move_ids: list[str] = field(default_factory=list)

    @classmethod
    def start(cls, terms: Terms, now_ms: int) -> Self:
        run = cls(terms, now_ms, totals=[0] * terms.seats, wins=[0] * terms.seats)
        run._deal()
        return run

    @classmethod
    def from_json(cls, terms: Terms, kept: dict[str, Any]) -> Self:
        state = catalog.find(terms.game, terms.version).load(kept["state"])
        fields: dict[str, Any] = kept | {"terms": terms, "state": state}
        return cls(**fields)

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"terms": vars(self.terms), "state": codec.to_json(self.state)}

    @property
    def game(self) -> catalog.Game:
        return catalog.find(self.terms.game, self.terms.version)

    @property
    def is_last_round(self) -> bool:
        return self.number == self.terms.rounds

    @property
    def is_over(self) -> bool:
        return self.is_last_round and self.ready and self.state.over

    @property
    def due_in_ms(self) -> int | None:
        """Until a bot or a time limit next moves."""
        due = timing.deadline(self.game, self.state)
        return None if due is None else max(0, due - self.clock_ms)

    def catch_up(self, now_ms: int) -> None:
        """As at a real table, no time passes while no screen is open."""
        passed, due_in = max(0, now_ms - self.clock_at), self.due_in_ms
        if due_in is None or passed <= due_in + timing.UNATTENDED_MS:
            self.clock_ms += passed
        self.clock_at = max(now_ms, self.clock_at)
        while move := timing.overdue_move(self.game, self.state, self.clock_ms):
            self._apply(move)
        self._go_on_if_ready()

    def play(self, move: Move, round_id: int) -> None:
        """Raises `Refused`."""
        if move.id in self.move_ids:
            raise Refused("repeated")
        if round_id != self.round_id:
            raise Refused("round_over")
        if move.kind != "ready":
            self._apply(replace(move, seat=TEACHER, at=self.clock_ms))
        elif self.game.rules.has_finished(self.state, TEACHER):
            self.ready = True
        else:
            raise Refused("not_now")
        self.move_ids = [*self.move_ids, move.id][-MOVE_IDS_KEPT:]
        self._go_on_if_ready()

    def _apply(self, move: Move) -> None:
        self.state, facts = self.game.rules.apply(self.state, move)
        for fact in facts:
            if isinstance(fact, Score):
                self.totals[fact.seat] += fact.points
                self.wins[fact.seat] += fact.won

    def _go_on_if_ready(self) -> None:
        if self.ready and self.state.over and not self.is_last_round:
            self._deal()

    def _deal(self) -> None:
        bots = Strength(self.terms.bots)
        entrants = tuple(
            Entrant(None if seat == TEACHER else bots, total if self.number else None)
            for seat, total in enumerate(self.totals)
        )
        self.number, self.round_id = self.number + 1, secrets.randbits(48)
        self.clock_ms, self.ready = 0, False
        options = self.game.options(self.terms.options)
        self.state = self.game.rules.start(
            Setup(options, entrants, referee.new_seed(), self.number)
        )

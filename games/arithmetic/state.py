"""All that there is to know about a round of ArithmeTic."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from games.arithmetic.hands import LEVELS, Card, LayDown
from games.engine import DEALT, Event, Strength, check_option, swapped


@dataclass(frozen=True, slots=True)
class Options:
    level: int = 1
    every_step: bool = True
    neighbour_check: bool = True
    no_negatives: bool = False
    laps_before_knock: int = 0
    turn_seconds: int = 0  # 0 is no limit

    def __post_init__(self) -> None:
        check_option("level", self.level, int, LEVELS)
        check_option("laps_before_knock", self.laps_before_knock, int, range(10))
        check_option("turn_seconds", self.turn_seconds, int, (0, *range(5, 601)))
        for name in ("every_step", "neighbour_check", "no_negatives"):
            check_option(name, getattr(self, name), bool, (True, False))


class Phase(StrEnum):
    TURNS = "turns"
    LAY_DOWN = "lay_down"
    WORKING = "working"
    CHECK = "check"
    REVEAL = "reveal"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Correction:
    question: str
    said: int


@dataclass(frozen=True, slots=True)
class Player:
    bot: Strength | None
    carried: int | None
    hand: tuple[Card, ...]
    away: bool = False
    since: int = 0  # when the seat's present task began
    laid: LayDown | None = None
    chose: bool = False  # the child picked the lay-down, not a bot for them
    answers: tuple[int, ...] = ()
    checks: int | None = None  # whose claim is still to be checked
    corrections: tuple[Correction, ...] = ()
    closed: bool = False


@dataclass(frozen=True, slots=True)
class State:
    options: Options
    seed: str
    players: tuple[Player, ...]
    deck: tuple[Card, ...]  # drawn from the end
    discards: tuple[Card, ...]  # the last is face up
    first_seat: int
    last_turn: int  # no turn is played once `turns` reaches this
    now: int = 0
    phase: Phase = Phase.TURNS
    turns: int = 0
    turn_began: int = 0
    taken: Card | None = None
    knocker: int | None = None
    event: Event = DEALT

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def turn(self) -> int:
        return (self.first_seat + self.turns) % len(self.players)

    @property
    def laps(self) -> int:
        return self.turns // len(self.players)

    def with_player(self, seat: int, **changes: Any) -> "State":
        player = replace(self.players[seat], **changes)
        return replace(self, players=swapped(self.players, seat, player))

"""All that there is to know about a round of Snap It Up. Every pile is drawn from its front."""

from dataclasses import dataclass, replace
from typing import Any

from games.engine import DEALT, Event, Strength, check_option, swapped
from games.snap.decks import DECKS, Deck
from games.sums import Sum

CALLS = ("snap", "it", "up")


@dataclass(frozen=True, slots=True)
class Options:
    simplified: bool = False
    deck: str = "within-20"
    check_at_once: bool = False
    addition_only: bool = False
    round_seconds: int = 0  # 0 is no limit
    play_on: bool = False
    friendly_deal: bool = False

    def __post_init__(self) -> None:
        check_option("deck", self.deck, str, DECKS)
        check_option("round_seconds", self.round_seconds, int, (0, *range(10, 3601)))
        for name in ("simplified", "check_at_once", "addition_only", "play_on", "friendly_deal"):
            check_option(name, getattr(self, name), bool, (True, False))
        for name in ("play_on", "friendly_deal"):
            if getattr(self, name) and not self.simplified:
                raise ValueError(f"{name} is only for the simplified game")


@dataclass(frozen=True, slots=True)
class Claim:
    sum: Sum
    cards: tuple[int, ...]
    hand: tuple[int, ...]
    target: int
    too_late: bool
    marked: bool  # its seat has been told whether it is right


@dataclass(frozen=True, slots=True)
class Showing:
    """The last time that a target was turned up for a seat or, in the race, for everybody."""

    target: int
    seat: int | None
    at: int


@dataclass(frozen=True, slots=True)
class Player:
    bot: Strength | None
    carried: int | None
    hand: tuple[int, ...] = ()
    pile: tuple[int, ...] = ()
    discards: tuple[int, ...] = ()
    target: int | None = None  # simplified game only
    discarded: int = 0  # against that target
    claims: tuple[Claim, ...] = ()
    held: tuple[int, ...] = ()  # positions in `claims` of the equations set aside
    called: int = 0  # the count as the others last heard it, which a failed "Up" leaves alone
    failed_up: bool = False
    outcome: str = ""  # of the seat's last move, for its eyes only
    away: bool = False
    since: int = 0  # when the seat last had a new hand or target to look at
    moved_at: int = 0  # when it last claimed, discarded or came back
    paused_until: int = 0

    @property
    def done(self) -> bool:
        return len(self.held) == len(CALLS)


@dataclass(frozen=True, slots=True)
class State:
    options: Options
    seed: str
    players: tuple[Player, ...]
    targets: tuple[int, ...]
    pool: tuple[int, ...] = ()  # simplified game only
    target: int | None = None  # race only
    discarded: int = 0  # against that target, by everyone
    shown: tuple[Showing, ...] = ()
    retired: tuple[int, ...] = ()  # targets that can no longer be made
    now: int = 0
    moves: int = 0
    fruitless: int = 0  # moves since the last correct equation
    ends_at: int | None = None
    ended_at: int | None = None
    winners: tuple[int, ...] = ()
    event: Event = DEALT

    @property
    def over(self) -> bool:
        return self.ended_at is not None

    @property
    def deck(self) -> Deck:
        return DECKS[self.options.deck]

    def target_of(self, seat: int) -> int | None:
        return self.players[seat].target if self.options.simplified else self.target

    def is_right(self, claim: Claim) -> bool:
        return claim.sum.value == self.deck.targets[claim.target]

    def points(self, seat: int) -> int:
        player = self.players[seat]
        return sum(self.is_right(player.claims[held]) for held in player.held)

    def with_player(self, seat: int, **changes: Any) -> "State":
        player = replace(self.players[seat], **changes)
        return replace(self, players=swapped(self.players, seat, player))

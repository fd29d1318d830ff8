"""What a tutorial is written in. A script is a generator: it yields a step and gets the move."""

from collections.abc import Generator, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from games.catalog import Game
from games.engine import Actor, Entrant, Move, Setup, Strength

CHILD, BOT = 0, 1
GO_ON = "go_on"  # moves the script along, and never reaches the engine

FORM = "form:not([hidden])"
KEYPAD = f"{FORM} .keypad"
DONE_KEY = f"{KEYPAD} .key-done"
GOT_IT = ".explained:not([hidden]) [data-page-to]"


@dataclass(frozen=True)
class Cue:
    """One sentence and the thing to tap. The browser shows a step's first cue that isn't done.

    `point`, `done`, `also` and `look` are CSS selectors.
    """

    icon: str
    say: str
    point: str = ""
    done: str = ""  # done while this matches,
    digits: int = 0  # or while this many digits are typed
    also: str = ""  # what else may be tapped
    look: str = ""  # what the sentence is about


@dataclass(frozen=True)
class Step:
    """The move that the coach waits for: of one of these kinds, with at least this data."""

    cues: tuple[Cue, ...]
    kinds: tuple[str, ...] = ()
    data: Mapping[str, Any] = field(default_factory=dict)
    pause_ms: int = 0  # if set, the browser goes on by itself after this long

    @property
    def has_next_button(self) -> bool:
        return GO_ON in self.kinds and not self.pause_ms

    @property
    def is_last(self) -> bool:
        return not self.kinds

    def allows(self, move: Move) -> bool:
        return move.kind in self.kinds and self.data.items() <= move.data.items()


Script = Generator[Step, Move, None]


class Stage:
    """A round for the child and one bot. It has no clock, so nothing happens until they move."""

    def __init__(self, game: Game, options: Any) -> None:
        self.game = game
        seats = (Entrant(), Entrant(Strength.GENTLE))
        self.state: Any = game.rules.start(Setup(options, seats, "tutorial"))
        self.clock_ms = 0

    def view(self, seat: int = CHILD) -> Any:
        return self.game.rules.view(self.state, seat)

    def play(self, seat: int, kind: str, data: Mapping[str, Any]) -> None:
        """Raises `Refused`."""
        by = Actor.BOT if seat == BOT else Actor.PLAYER
        self.state, _ = self.game.rules.apply(self.state, Move(kind, seat, data, self.clock_ms, by))


def tell(icon: str, say: str, look: str = "") -> Step:
    return Step((Cue(icon, say, "#coach-next", also="[data-page-to]", look=look),), (GO_ON,))


def watch(say: str, pause_ms: int) -> Step:
    return Step((Cue("bot", say, look=".seat"),), (GO_ON,), pause_ms=pause_ms)


def finish(say: str) -> Step:
    """The table explains any mistakes, a page each, before it shows the result."""
    explained = Cue("idea", _("Here is how it works out."), GOT_IT, ".result:not([hidden])")
    return Step((explained, Cue("cup", say, "#coach-finish", also="[data-page-to]")))


def pick(icon: str, say: str, card: object) -> Cue:
    return Cue(icon, say, f"#card-{card}", done=f'#card-{card}[aria-pressed="true"]')


def type_in(icon: str, say: str, answer: int, look: str = "") -> tuple[Cue, ...]:
    """The hand waits at the keypad, never at a key, until the answer is long enough."""
    return (
        Cue(icon, say, KEYPAD, digits=len(str(abs(answer))), also=FORM, look=look),
        Cue(icon, say, DONE_KEY, also=FORM, look=look),
    )

"""Plays a round's logged moves again, keeping the table after each."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from classroom.play import records
from classroom.play.models import Attempt, Round, Seat
from classroom.play.names import seat_name
from classroom.reports.replay import arithmetic, snap
from classroom.reports.replay.telling import Marked, Played, Told
from games import facts
from games.engine import Actor

TELLERS: dict[str, Any] = {"arithmetic": arithmetic, "snap": snap}


@dataclass(frozen=True)
class Step:
    number: int  # the deal is 0
    state: Any
    what: str
    who: str = ""
    by: str = ""  # "child", "bot", "stand-in", "clock" or "host"
    seat: int | None = None
    answer: Marked | None = None
    outcomes: list[str] = field(default_factory=list)
    scores: list[facts.Score] = field(default_factory=list)

    @property
    def clock(self) -> str:
        minutes, seconds = divmod(self.state.now // 1000, 60)
        return f"{minutes}:{seconds:02}"

    @property
    def is_mistake(self) -> bool:
        """A child's. Bots make some on purpose."""
        return self.by == "child" and self.answer is not None and not self.answer.correct


@dataclass(frozen=True)
class Replay:
    round: Round
    names: list[str]  # by seat
    steps: list[Step]

    @property
    def mistakes(self) -> list[Step]:
        return [step for step in self.steps if step.is_mistake]

    def table_at(self, step: Step) -> dict[str, Any]:
        """Every seat's cards after that step, with its answers and score so far."""
        so_far = self.steps[: step.number + 1]
        scores = {score.seat: score for earlier in so_far for score in earlier.scores}
        table: dict[str, Any] = TELLERS[self.round.game].table(step.state)
        for number, seat in enumerate(table["seats"]):
            seat["number"], seat["name"] = number, self.names[number]
            seat["score"] = scores.get(number)
            seat["answered"] = [one for one in so_far if one.answer and one.seat == number]
        return table


def replay_of(round_: Round, names: Mapping[int, str]) -> Replay:
    seats = list(round_.seats.order_by("number").prefetch_related("students"))
    seat_names = [seat_name(seat, names) for seat in seats]
    answerers = _answerers(round_, names)
    game, state = records.as_dealt(round_)
    steps = [Step(0, state, _("The cards are dealt"))]
    for move in records.logged_moves(round_):
        played = Played(state, move, *game.rules.apply(state, move), seat_names)
        by, who = _maker(played, seats)
        if any(isinstance(fact, facts.Attempt) for fact in played.facts) and answerers[played.seat]:
            who = answerers[played.seat].popleft() or who
        told, state = _tell(round_.game, played), played.after
        steps.append(
            Step(
                len(steps),
                state,
                told.what,
                who=who,
                by=by,
                seat=move.seat,
                answer=told.answer,
                outcomes=list(_outcomes(round_.game, played)),
                scores=[fact for fact in played.facts if isinstance(fact, facts.Score)],
            )
        )
    return Replay(round_, seat_names, steps)


def _answerers(round_: Round, names: Mapping[int, str]) -> defaultdict[int, deque[str | None]]:
    """Moves name only the seat, which partners may share. None is an answer of the whole team."""
    attempts = Attempt.objects.filter(seat__round=round_).order_by("pk")
    by_seat: defaultdict[int, deque[str | None]] = defaultdict(deque)
    for seat, student_id, in_team in attempts.values_list("seat__number", "student", "in_team"):
        by_seat[seat].append(None if in_team else names.get(student_id))
    return by_seat


def _maker(played: Played[Any], seats: list[Seat]) -> tuple[str, str]:
    match played.move.by:
        case Actor.PLAYER:
            return "child", played.names[played.seat]
        case Actor.BOT if seats[played.seat].bot:
            return "bot", played.names[played.seat]
        case Actor.BOT:
            return "stand-in", _("A bot, for %(name)s") % {"name": played.names[played.seat]}
        case Actor.CLOCK:
            return "clock", _("The clock")
        case _:
            # The log doesn't say whether a teacher, a sign-out or a due time caused the others.
            is_teachers = played.move.kind == "move_on"
            return "host", _("The teacher") if is_teachers else _("The teacher, or automatic")


def _tell(game_name: str, played: Played[Any]) -> Told:
    match played.move.kind:
        case "away":
            return Told(_("Marked %(name)s away") % {"name": played.names[played.seat]})
        case "back":
            return Told(_("Marked %(name)s back") % {"name": played.names[played.seat]})
        case "end_now":
            return Told(_("Ended the round early"))
    told: Told = TELLERS[game_name].tell(played)
    return told


def _outcomes(game_name: str, played: Played[Any]) -> Iterator[str]:
    yield from TELLERS[game_name].outcomes(played)
    if played.after.over and not played.before.over:
        yield _("The round is over.")

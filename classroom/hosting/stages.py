"""Where each table has got to, and whom it is waiting for."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, OuterRef, Q, Subquery
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classroom.assignments.models import Assignment
from classroom.play import referee, timing
from classroom.play.models import Round

PHASES = {
    "turns": gettext_lazy("Taking turns"),
    "lay_down": gettext_lazy("Laying down"),
    "working": gettext_lazy("Doing their sums"),
    "check": gettext_lazy("Checking a neighbour"),
    "reveal": gettext_lazy("Correcting"),
    "play": gettext_lazy("Making targets"),
    "play_on": gettext_lazy("Playing on"),
    "over": gettext_lazy("Reading the result"),
}
PHASES_OF_SUMS = ("working", "reveal", "play_on")
# In Snap It Up anyone may move at any time, so a short think keeps nobody waiting.
SNAP_THINKING_MS = 30_000


@dataclass(frozen=True)
class Delay:
    """A seat of children that the table is waiting for."""

    seat: int
    ms: int
    is_long: bool

    @property
    def words(self) -> str:
        """Coarse, so that the board isn't a wall of ticking clocks."""
        minutes, seconds = divmod(self.ms // 1000, 60)
        if minutes >= 60:
            return _("over an hour")
        if minutes:
            return _("%(minutes)d min") % {"minutes": minutes}
        return _("%(seconds)d s") % {"seconds": seconds - seconds % 10} if seconds >= 10 else ""


class Stage:
    """A table's latest round. Prefetch its `seats`."""

    def __init__(self, round_: Round, times_moved_on: int) -> None:
        self.round = round_
        self.game, self.state = round_.load()
        self.phase = self.game.rules.stage(self.state)[0]
        self.mark = referee.mark(round_, self.state, times_moved_on)

    def is_away(self, seat: int | None) -> bool:
        return seat is not None and self.state.players[seat].away

    def delays(self, now: datetime) -> list[Delay]:
        """Longest first. A wait is long at half the time after which the table gives up."""
        clock = timing.reading(self.round, now)
        if self.round.ended_at:
            ms = clock - self.state.now
            ready = {seat.number for seat in self.round.seats.all() if seat.ready}
            reading = sorted(timing.present(self.state) - ready)
            return [Delay(seat, ms, ms >= timing.TURN_PATIENCE_MS) for seat in reading]
        delays = []
        for wait in self.game.rules.waits(self.state):
            ms = max(0, clock - wait.since)
            is_turn = wait.task in timing.TURN_TASKS
            patience = timing.TURN_PATIENCE_MS if is_turn else timing.PATIENCE_MS
            if not wait.bot and (self.phase != "play" or ms >= SNAP_THINKING_MS):
                delays.append(Delay(wait.seat, ms, ms >= patience // 2))
        return sorted(delays, key=lambda delay: -delay.ms)

    def seats_with_sums_left(self) -> set[int]:
        """Those whose sums moving on would skip."""
        if self.phase not in PHASES_OF_SUMS:
            return set()
        return {wait.seat for wait in self.game.rules.waits(self.state) if not wait.bot}


def stages_in(assignment: Assignment) -> dict[int, Stage]:
    """By table. One that is still gathering has none."""
    newest = Round.objects.filter(table=OuterRef("table")).order_by("-number").values("pk")[:1]
    rounds = (
        Round.objects.filter(table__assignment=assignment, pk=Subquery(newest))
        .annotate(times_moved_on=Count("moves", filter=Q(moves__kind="move_on")))
        .prefetch_related("seats__students")
    )
    return {round_.table_id: Stage(round_, round_.times_moved_on) for round_ in rounds}

"""The real table's regions, for a run."""

from django.utils.translation import gettext as _

from classroom.assignments.models import Assignment
from classroom.people.models import User
from classroom.play.names import BOT_NAMES
from classroom.play.screens import regions, scenes
from classroom.play.screens.scenes import Chair, Context
from classroom.play.trial.run import TEACHER, Run


def draw(run: Run, assignment: Assignment, teacher: User) -> dict[str, regions.Region]:
    names = [
        teacher.given_name if seat == TEACHER else _("%(name)s (bot)") % {"name": BOT_NAMES[seat]}
        for seat in range(run.terms.seats)
    ]
    context: Context = {"assignment": assignment, "run": run}
    if run.is_over:
        scene, context = "final", context | _final(run, names)
    else:
        scene = run.game.name
        context |= scenes.round_scene(run.game, run.state, TEACHER, names, run.clock_ms)
        context |= {"round_id": run.round_id, "is_last_round": run.is_last_round}
        context["ready"] = run.ready
    status = regions.render("status", ["play/trial/status.html"], context)
    return regions.draw_scene(scene, context) | {"status": status}


def _final(run: Run, names: list[str]) -> Context:
    merits = list(map(run.game.merit, run.totals, run.wins))
    winners = [
        Chair(seat, names[seat], is_bot=seat != TEACHER, is_me=seat == TEACHER)
        for seat, merit in enumerate(merits)
        if merit == max(merits) and any(run.wins)
    ]
    return {
        "own": {"total": run.totals[TEACHER], "wins": run.wins[TEACHER]},
        "winners": winners,
        "won": any(chair.is_me for chair in winners),
        "ways_on": "play/trial/ways_on.html",
    }

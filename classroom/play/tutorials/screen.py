"""The real table's regions, with the coach in place of the prompt."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from classroom.people.models import User
from classroom.play.names import BOT_NAMES, joined
from classroom.play.screens import regions, scenes
from classroom.play.tutorials.runs import Run
from classroom.play.tutorials.script import BOT, CHILD


def draw(run: Run, company: Sequence[User], *, paused: bool) -> dict[str, regions.Region]:
    stage = run.stage
    names = [
        joined(student.given_name for student in company),
        _("%(name)s (bot)") % {"name": BOT_NAMES[BOT]},
    ]
    context = scenes.round_scene(stage.game, stage.state, CHILD, names, stage.clock_ms) | {
        "go_on": "play/tutorial/go_on.html",
        "paused": paused,
        "is_over": run.step.is_last,
        "has_game": run.assignment_id is not None,
    }
    coaching = context | {"step": run.step, "position": len(run.moves)}
    return regions.draw_scene(stage.game.name, context) | {
        name: regions.render(name, [f"play/tutorial/{name}.html"], coaching)
        for name in ("status", "prompt")
    }


def pause(*, paused: bool) -> regions.Region:
    return regions.render("pause", ["play/regions/pause.html"], {"paused": paused})

"""A session's options, in a teacher's words."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from classroom.assignments.models import Assignment, GameName, PlayAs
from games import catalog
from games.arithmetic.state import Options as ArithmeticOptions
from games.snap.state import Options as SnapOptions

LEVEL_NAMES = {1: gettext_lazy("Level 1"), 2: gettext_lazy("Level 2"), 3: gettext_lazy("Level 3")}
DECK_NAMES = {
    "within-10": gettext_lazy("Within 10"),
    "within-20": gettext_lazy("Within 20"),
    "tens": gettext_lazy("Tens"),
}


def options_label(game: str, options: Mapping[str, Any]) -> str:
    """The level or deck. For teachers only: no child's screen or projector may show it."""
    chosen = catalog.find(game).options(options)
    if isinstance(chosen, ArithmeticOptions):
        return str(LEVEL_NAMES[chosen.level])
    return str(DECK_NAMES[chosen.deck])


def summary(assignment: Assignment) -> str:
    """The level or deck, the rounds, who shares a hand, and what differs from the printed rules."""
    options = catalog.find(assignment.game).options(assignment.options)
    rounds = ngettext("%(count)d round", "%(count)d rounds", assignment.rounds) % {
        "count": assignment.rounds
    }
    shape = [rounds, *_sharing(assignment)]
    label = options_label(assignment.game, assignment.options)
    if isinstance(options, ArithmeticOptions):
        parts = [label, *shape, *_arithmetic(options)]
    else:
        variant = _("Simplified") if options.simplified else _("Race")
        parts = [variant, label, *shape, *_snap(options)]
    return " · ".join(parts)


def audience(assignment: Assignment) -> str:
    """Whom it is for, and how many have another level or deck. Prefetch `assignees`."""
    assignees = assignment.assignees.all()
    if assignment.whole_class:
        parts = [_("Whole class")]
    else:
        chosen = len(assignees)
        words = ngettext("%(count)d chosen child", "%(count)d chosen children", chosen)
        parts = [words % {"count": chosen}]
    if own := sum(1 for assignee in assignees if assignee.options):
        if assignment.game == GameName.SNAP:
            words = ngettext("%(count)d with another deck", "%(count)d with another deck", own)
        else:
            words = ngettext("%(count)d at another level", "%(count)d at another level", own)
        parts.append(words % {"count": own})
    return " · ".join(parts)


def _sharing(assignment: Assignment) -> Iterator[str]:
    if assignment.in_teams:
        yield _("in teams of %(size)d") % {"size": assignment.team_size}
    elif assignment.play_as == PlayAs.PARTNERS:
        yield _("as partners")


def _arithmetic(options: ArithmeticOptions) -> Iterator[str]:
    if not options.every_step:
        yield _("score only")
    if options.no_negatives:
        yield _("no negatives")
    if not options.neighbour_check:
        yield _("no neighbour check")
    if laps := options.laps_before_knock:
        yield ngettext("knock after %(count)d lap", "knock after %(count)d laps", laps) % {
            "count": laps
        }
    if options.turn_seconds:
        yield _("%(time)s a turn") % {"time": _duration(options.turn_seconds)}


def _snap(options: SnapOptions) -> Iterator[str]:
    if options.friendly_deal:
        yield _("friendly deal")
    if options.addition_only:
        yield _("addition only")
    if options.check_at_once:
        yield _("checked at once")
    if options.play_on:
        yield _("play on")
    if options.round_seconds:
        yield _("%(time)s a round") % {"time": _duration(options.round_seconds)}


def _duration(seconds: int) -> str:
    minutes, left_over = divmod(seconds, 60)
    if left_over:
        return ngettext("%(count)d second", "%(count)d seconds", seconds) % {"count": seconds}
    return ngettext("%(count)d minute", "%(count)d minutes", minutes) % {"count": minutes}

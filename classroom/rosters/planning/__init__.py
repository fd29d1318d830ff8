"""Compares a roster with what is known, and gives the one plan. It reads and writes nothing."""

from collections.abc import Callable

from classroom.rosters.known import Known
from classroom.rosters.plan import Plan
from classroom.rosters.planning import (
    changes,
    classes,
    collisions,
    enrolments,
    matching,
    namesakes,
    people,
    schools,
)
from classroom.rosters.planning.draft import Draft
from classroom.rosters.planning.fitting import fit
from classroom.rosters.roster import Roster
from classroom.rosters.scope import Scope

STEPS: tuple[Callable[[Draft], None], ...] = (
    schools.plan,
    classes.plan,
    collisions.refuse,
    matching.match,
    people.plan,
    matching.warn_of_duplicates,
    enrolments.plan,
    namesakes.plan,
    changes.describe,
)


def make_plan(
    roster: Roster,
    scope: Scope,
    known: Known,
    report: Callable[[float], None] = lambda _fraction: None,
) -> Plan:
    """Raises `Refusal` if the roster can't be placed."""
    draft = Draft(fit(roster, scope, known), scope, known)
    for done, step in enumerate(STEPS, 1):
        step(draft)
        report(done / len(STEPS))
    draft.plan.warnings = list(dict.fromkeys(draft.plan.warnings))
    return draft.plan

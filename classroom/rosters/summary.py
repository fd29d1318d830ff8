"""A plan in brief, as JSON for the preview and as sentences for it and the command."""

from collections import Counter
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classroom.rosters.plan import Action, Plan

MOST_LINES = 300
MOST_WARNINGS = 50
KINDS = ("school", "class", "teacher", "student")


def sections(plan: Plan) -> list[dict[str, Any]]:
    """What can go wrong comes first, so that a long list of newcomers doesn't hide it."""
    found = []
    for action in (Action.LEAVES, Action.MOVED, Action.CHANGED, Action.ADDED):
        changes = [change for change in plan.changes if change.action == action]
        changes.sort(key=lambda change: KINDS.index(change.kind))
        if changes:
            found.append(
                {
                    "action": action.value,
                    "counts": Counter(change.kind for change in changes),
                    "lines": [change._asdict() for change in changes[:MOST_LINES]],
                    "more": max(len(changes) - MOST_LINES, 0),
                }
            )
    return found


def brief(plan: Plan) -> dict[str, Any]:
    return {
        "digest": plan.digest(),
        "size": plan.size,
        "sections": sections(plan),
        "warnings": plan.warnings[:MOST_WARNINGS],
        "more_warnings": max(len(plan.warnings) - MOST_WARNINGS, 0),
        "missing": plan.missing[:MOST_LINES],
        "missing_count": len(plan.missing),
        "consent": removal(plan) if plan.needs_consent else "",
    }


def removal(plan: Plan) -> str:
    enrolments = ngettext(
        "This ends %(removed)d of the %(covered)d enrolment that the file covers.",
        "This ends %(removed)d of the %(covered)d enrolments that the file covers.",
        plan.covered,
    ) % {"removed": plan.removed, "covered": plan.covered}
    if not plan.deactivates_many:
        return enrolments
    teachers = _("This deactivates %(removed)d of the %(covered)d teachers that the file covers.")
    teachers %= {"removed": plan.teachers_removed, "covered": plan.teachers_covered}
    return f"{enrolments} {teachers}" if plan.ends_many else teachers


def heading(action: str) -> str:
    return {
        "added": _("Added"),
        "changed": _("Changed"),
        "moved": _("Moved"),
        "leaves": _("Leaving"),
    }[action]


def counted(counts: dict[str, int]) -> str:
    """Such as "2 classes, 27 children"."""
    schools, classes, teachers, children = (counts.get(kind, 0) for kind in KINDS)
    phrases = (
        (schools, ngettext("%(count)d school", "%(count)d schools", schools)),
        (classes, ngettext("%(count)d class", "%(count)d classes", classes)),
        (teachers, ngettext("%(count)d teacher", "%(count)d teachers", teachers)),
        (children, ngettext("%(count)d child", "%(count)d children", children)),
    )
    return ", ".join(text % {"count": count} for count, text in phrases if count)

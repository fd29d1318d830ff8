"""Plans a roster, and applies the plan all or nothing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import transaction

from classroom.people.models import District, SchoolClass
from classroom.rosters import known, writing
from classroom.rosters.bulk import batches
from classroom.rosters.plan import Plan
from classroom.rosters.planning import make_plan
from classroom.rosters.roster import Roster
from classroom.rosters.scope import Scope

Report = Callable[[float], None]

# The share of the progress bar that passes before any writing.
LOADED, PLANNED = 0.1, 0.35


class NotApplied(Exception):
    def __init__(self, plan: Plan) -> None:
        self.plan = plan


class NeedsConsent(NotApplied):
    """The plan removes more than a fifth of the enrolments that the roster covers."""


class OutOfDate(NotApplied):
    """The data has changed since the preview, and `plan` is what would happen now."""


def unreported(_fraction: float) -> None:
    pass


def preview(roster: Roster, scope: Scope, report: Report = unreported) -> Plan:
    return make_plan(roster, scope, known.load(roster, scope), report)


def apply(
    roster: Roster,
    scope: Scope,
    *,
    consent: bool = False,
    previewed: str | None = None,
    report: Report = unreported,
    finish: Callable[[Plan], None] = lambda _plan: None,
) -> Plan:
    """`previewed` is the digest of the plan that someone agreed to.

    `finish` runs last in any transaction, and undoes it all by raising.
    """
    # Planning takes no lock: on SQLite that would hold up every child's next move.
    before = known.load(roster, scope)
    report(LOADED)
    plan = make_plan(roster, scope, before, lambda done: report(LOADED + done * (PLANNED - LOADED)))
    if not plan.size and previewed is None:
        return plan
    digest = plan.digest()
    with _locked(scope, plan):
        if (now := known.load(roster, scope)) != before:
            plan = make_plan(roster, scope, now)
            digest = plan.digest()
        del before
        if previewed not in (None, digest):
            raise OutOfDate(plan)
        if plan.needs_consent and not consent:
            raise NeedsConsent(plan)
        writing.write(plan, scope, now, lambda done: report(PLANNED + done * (1 - PLANNED)))
        finish(plan)
    return plan


@contextmanager
def _locked(scope: Scope, plan: Plan) -> Iterator[None]:
    """Imports take turns by district, and with a teacher's own changes by class."""
    touched = {row.school_class_id for row in plan.enrolments.values()} | plan.classes.keys()
    with transaction.atomic():
        if scope.district:
            District.objects.select_for_update(no_key=True).get(pk=scope.district.pk)
        elif District.objects.exists():
            raise OutOfDate(plan)
        for pks in batches(sorted(pk for pk in touched if pk > 0)):
            classes = SchoolClass.objects.filter(pk__in=pks).order_by("pk")
            list(classes.select_for_update(no_key=True).values_list("pk"))
        yield

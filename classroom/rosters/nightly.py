"""An import with nobody watching: what `tallyhand import_roster` does."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from classroom.people.models import District, School
from classroom.people.names import tidy
from classroom.rosters import apply, readers, summary
from classroom.rosters.plan import Plan
from classroom.rosters.planning import classes, schools
from classroom.rosters.planning.fitting import NeedsSchool
from classroom.rosters.roster import ClassRecord, Kind, Refusal, Roster, SchoolRecord
from classroom.rosters.scope import Scope

CONSENT_FLAG = "--allow-removals"


@dataclass
class Outcome:
    roster: Roster
    plan: Plan
    warnings: list[str]

    def as_json(self) -> dict[str, Any]:
        roster = self.roster
        people: dict[Kind, list[dict[str, str]]] = {kind: [] for kind in Kind}
        for each in roster.people:
            if not each.gone:
                names = {"given_name": each.given_name, "family_name": each.family_name}
                known_as = each.key if roster.source else each.list_id
                people[each.kind].append(names | {"id": known_as})
        return {
            "schools": self._named(roster.schools),
            "classes": self._named(roster.classes),
            "teachers": people[Kind.TEACHER],
            "students": people[Kind.STUDENT],
            "changes": [change._asdict() for change in self.plan.changes],
            "warnings": self.warnings,
        }

    def _named(self, records: Iterable[SchoolRecord | ClassRecord]) -> list[dict[str, str]]:
        held = (each for each in records if not each.gone and (each.name or self.roster.source))
        return [{"name": each.name} for each in held]


def run(file: Path, *, school: str, class_name: str, dry_run: bool, consent: bool) -> Outcome:
    """Raises `Refusal`, having changed nothing."""
    reading = readers.read(file, keep_student_emails=bool(settings.SINGLE_SIGN_ON))
    if reading.questions:
        text = _("%(question)s Mend the file, or answer this on the Import page.")
        raise Refusal(text % {"question": reading.questions[0]})
    roster, warnings = reading.roster, []
    if reading.encoding:
        warnings.append(_("The text was read as %(encoding)s.") % {"encoding": reading.encoding})
    scope = _scope(tidy(school), tidy(class_name), file.stem)
    try:
        plan = (
            apply.preview(roster, scope) if dry_run else apply.apply(roster, scope, consent=consent)
        )
    except NeedsSchool:
        raise Refusal(_("The list doesn’t say which school it is for. Add --school.")) from None
    except apply.NeedsConsent as refused:
        raise Refusal(_consent(refused.plan)) from None
    except apply.OutOfDate:
        raise Refusal(_("Tallyhand was being set up meanwhile. Run this again.")) from None
    if plan.needs_consent and not consent:
        warnings.append(_consent(plan))
    if plan.missing:
        text = _("These children aren’t in the list, and stay in their class: %(names)s.")
        warnings.append(text % {"names": ", ".join(plan.missing)})
    return Outcome(roster, plan, warnings + plan.warnings)


def _consent(plan: Plan) -> str:
    text = _("That is more than a fifth, so nothing is imported without %(flag)s.")
    return f"{summary.removal(plan)} {text % {'flag': CONSENT_FLAG}}"


def _scope(school_name: str, class_name: str, file_stem: str) -> Scope:
    for flag, name, most in (
        ("--school", school_name, schools.LONGEST_NAME),
        ("--class", class_name, classes.LONGEST_NAME),
    ):
        if len(name) > most:
            text = _("%(flag)s can be up to %(most)d characters long.")
            raise Refusal(text % {"flag": flag, "most": most})
    named = [
        each for each in School.objects.all() if each.name.casefold() == school_name.casefold()
    ]
    if len(named) > 1:
        text = _("More than one school is called %(name)s. Give each a name of its own first.")
        raise Refusal(text % {"name": school_name})
    districts = [named[0].district] if named else list(District.objects.all()[:2])
    if len(districts) > 1:
        raise Refusal(_("There are several districts, so --school must name an existing school."))
    return Scope(
        district=districts[0] if districts else None,
        school=named[0] if named else None,
        new_school="" if named else school_name,
        may_transfer=True,
        class_name=class_name,
        one_class=True,
        file_stem=file_stem,
    )

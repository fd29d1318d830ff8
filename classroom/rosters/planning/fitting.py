"""Gives a class list what a district's export has already: everyone in a class, in a school."""

from collections import defaultdict
from dataclasses import replace

from django.utils.translation import gettext as _

from classroom.people.models import Role
from classroom.people.names import sort_key, tidy
from classroom.rosters.known import Known
from classroom.rosters.roster import (
    ClassRecord,
    EnrolmentRecord,
    PersonRecord,
    Refusal,
    Roster,
    SchoolRecord,
)
from classroom.rosters.scope import Scope

# No reader gives this key, which stands for the scope's own class or school.
OURS = "\0"


def fit(roster: Roster, scope: Scope, known: Known) -> Roster:
    if roster.source:
        return roster
    return _in_schools(_in_classes(roster, scope, known), scope, known)


def _in_classes(roster: Roster, scope: Scope, known: Known) -> Roster:
    chosen = scope.school_class.name if scope.school_class else scope.class_name
    classes = [record for record in roster.classes if record.name]
    warnings = list(roster.warnings)
    if chosen and (scope.one_class or len(classes) == 1):
        if len(classes) > 1:
            text = _("The list names several classes, but everyone goes into %(name)s.")
            warnings.append(text % {"name": chosen})
        classes = []
    elif chosen and classes:
        text = _(
            "The list names several classes. To put everyone into %(name)s, leave out that column."
        )
        warnings.append(text % {"name": chosen})
    keys = {record.key for record in classes}
    enrolments = [record for record in roster.enrolments if record.class_key in keys]
    placed = {(record.kind, record.person_key) for record in enrolments}
    if rest := [person for person in roster.people if (person.kind, person.key) not in placed]:
        name = chosen or _their_class(rest, scope, known) or scope.file_stem or _("New class")
        if not chosen:
            text = _("Children whom the list gives no class go into one called %(name)s.")
            warnings.append(text % {"name": name})
        for school_key in dict.fromkeys(person.school_key for person in rest):
            classes.append(ClassRecord(OURS + school_key, name, school_key))
        enrolments += [
            EnrolmentRecord(each.kind, each.key, OURS + each.school_key) for each in rest
        ]
    return replace(roster, classes=classes, enrolments=enrolments, warnings=warnings)


def _their_class(people: list[PersonRecord], scope: Scope, known: Known) -> str:
    """The class that is mostly these children, since a file's name may change with the date."""
    classes = {
        pk: row
        for pk, row in known.classes.items()
        if not row.is_archived and (not scope.teacher or pk in known.taught)
    }
    if any(row.name.casefold() == tidy(scope.file_stem).casefold() for row in classes.values()):
        return ""
    rolls: defaultdict[int, set[str]] = defaultdict(set)
    for row in known.enrolments.values():
        if row.role == Role.STUDENT and row.school_class_id in classes:
            school = known.schools[classes[row.school_class_id].school_id]
            if row.covers(known.today_in[school.time_zone]):
                rolls[row.school_class_id].add(sort_key(known.people[row.user_id].name))
    names = {sort_key(tidy(f"{each.given_name} {each.family_name}")) for each in people}
    alike = [pk for pk, roll in rolls.items() if len(roll & names) * 2 > max(len(roll), len(names))]
    return classes[alike[0]].name if len(alike) == 1 else ""


def _in_schools(roster: Roster, scope: Scope, known: Known) -> Roster:
    schools = [record for record in roster.schools if record.name]
    keys = {record.key for record in schools}
    if all(record.school_key in keys for record in roster.classes):
        return replace(roster, schools=schools)
    classes = [
        record if record.school_key in keys else replace(record, school_key=OURS)
        for record in roster.classes
    ]
    ours = SchoolRecord(OURS, _our_school(schools, scope, known))
    return replace(roster, schools=[*schools, ours], classes=classes)


def _our_school(named: list[SchoolRecord], scope: Scope, known: Known) -> str:
    if scope.is_one_school:
        return scope.school.name if scope.school else scope.new_school
    names = [each.name for each in named] or [each.name for each in known.schools.values()]
    if len(names) > 1:
        raise NeedsSchool(_("The list doesn’t say which school these children are in. Choose one."))
    return names[0] if names else _("My school")


class NeedsSchool(Refusal):
    pass

"""The plan in words: one line for each school, class and person that it touches."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from classroom.people.models import Role
from classroom.rosters.plan import Action, Change, ClassRow, PersonRow
from classroom.rosters.planning.draft import Draft


@dataclass(slots=True)
class _Movements:
    joins: list[str] = field(default_factory=list)
    leaves: list[str] = field(default_factory=list)
    redated: list[str] = field(default_factory=list)


def describe(draft: Draft) -> None:
    plan, known = draft.plan, draft.known
    adopted: defaultdict[str, set[int]] = defaultdict(set)
    for link in plan.links:
        if link.pk > 0:
            adopted[link.target].add(link.pk)
    for pk in sorted(plan.schools.keys() | adopted["school"], key=abs):
        name = draft.school(pk).name
        if pk < 0:
            plan.changes.append(Change(Action.ADDED, "school", name))
        else:
            notes = _renaming(known.schools[pk].name, name) + _adoption(pk in adopted["school"])
            plan.changes.append(Change(Action.CHANGED, "school", name, " ".join(notes)))
    for pk in sorted(plan.classes.keys() | adopted["school_class"], key=abs):
        row = draft.school_class(pk)
        plan.changes.append(_of_class(draft, row, pk in adopted["school_class"]))
    movements = _movements(draft)
    for pk in sorted(plan.people.keys() | movements.keys() | adopted["user"], key=abs):
        moved = movements.get(pk) or _Movements()
        plan.changes.append(_of_person(draft, draft.person(pk), moved, pk in adopted["user"]))


def _of_class(draft: Draft, after: ClassRow, is_adopted: bool) -> Change:
    school = draft.school(after.school_id).name
    if after.pk < 0:
        return Change(Action.ADDED, "class", after.name, _("At %(school)s.") % {"school": school})
    before = draft.known.classes[after.pk]
    if after.is_archived:
        return Change(Action.LEAVES, "class", after.name, _("Archived, with its reports."))
    notes = _renaming(before.name, after.name) + _regrading(before.grade, after.grade)
    action = Action.CHANGED
    if before.school_id != after.school_id:
        action = Action.MOVED
        notes.append(_("Now at %(school)s.") % {"school": school})
    if before.is_archived:
        action = Action.ADDED
        notes.append(_("Back from the archive."))
    return Change(action, "class", after.name, " ".join(notes + _adoption(is_adopted)))


def _of_person(draft: Draft, after: PersonRow, moved: _Movements, is_adopted: bool) -> Change:
    kind = "student" if after.role == Role.STUDENT else "teacher"
    notes = moved.leaves + moved.joins + moved.redated
    if after.pk < 0:
        notes = notes or [_("In no class yet.")]
        if not after.is_active:
            notes.append(_("Can’t sign in."))
        return Change(Action.ADDED, kind, after.label, " ".join(notes))
    before = draft.known.people[after.pk]
    notes += _renaming(before.name, after.name) + _regrading(before.grade, after.grade)
    if after.namesake_number not in (None, before.namesake_number):
        notes.append(_("Gets a number, because of a namesake."))
    if before.email != after.email:
        notes.append(_("Email is now %(email)s.") % {"email": after.email})
    if before.is_active != after.is_active:
        notes.append(_("Can sign in again.") if after.is_active else _("Can no longer sign in."))
    if has_new_school := before.school_id != after.school_id and after.school_id:
        notes.append(_("Now at %(school)s.") % {"school": draft.school(has_new_school).name})
    if has_new_school or (moved.joins and moved.leaves):
        action = Action.MOVED
    elif moved.leaves or after.pk in draft.leavers:
        action = Action.LEAVES
    else:
        action = Action.ADDED if moved.joins else Action.CHANGED
    return Change(action, kind, after.label, " ".join(notes + _adoption(is_adopted)))


def _movements(draft: Draft) -> dict[int, _Movements]:
    movements: defaultdict[int, _Movements] = defaultdict(_Movements)
    cancelled = [draft.known.enrolments[pk] for pk in draft.plan.cancelled]
    joins, comes_back = _("Joins %(name)s."), _("Back in %(name)s, with their earlier results.")
    for row in cancelled:
        words = {"name": draft.school_class(row.school_class_id).name}
        movements[row.user_id].leaves.append(_("Will no longer join %(name)s.") % words)
    for row in draft.plan.enrolments.values():
        theirs, today = movements[row.user_id], draft.today(row.school_class_id)
        words = {"name": draft.school_class(row.school_class_id).name}
        if row.pk < 0 and row.starts_on > today:
            theirs.joins.append(_("Joins %(name)s on %(day)s.") % (words | _day(row.starts_on)))
        elif row.pk < 0:
            is_back = row.user_id in draft.members.get(row.school_class_id, ())
            theirs.joins.append((comes_back if is_back else joins) % words)
        elif row.ends_on is None:
            theirs.redated.append(_("Stays in %(name)s.") % words)
        elif row.ends_on > today:
            theirs.redated.append(_("Leaves %(name)s on %(day)s.") % (words | _day(row.ends_on)))
        else:
            theirs.leaves.append(_("Leaves %(name)s.") % words)
    return movements


def _day(day: date) -> dict[str, str]:
    return {"day": date_format(day, _("j F Y"))}


def _renaming(before: str, after: str) -> list[str]:
    return [] if before == after else [_("Was called %(name)s.") % {"name": before}]


def _regrading(before: str, after: str) -> list[str]:
    return [] if before == after else [_("Grade is now %(grade)s.") % {"grade": after}]


def _adoption(is_adopted: bool) -> list[str]:
    return [_("Already here, and now matched to the file’s id.")] if is_adopted else []

"""Two schools' own systems may both count from 1. A district-wide import can't tell them apart."""

from django.utils.translation import gettext as _

from classroom.people.names import sort_key
from classroom.rosters.plan import PersonRow
from classroom.rosters.planning.draft import Draft
from classroom.rosters.planning.matching import full_name
from classroom.rosters.roster import Part, PersonRecord, Refusal


def refuse(draft: Draft) -> None:
    if not draft.roster.source or draft.scope.is_one_school:
        return
    for record in draft.roster.people:
        pk = draft.person_ids[record.kind].get(record.key)
        if pk and not record.gone and draft.school_of.get(record.school_key):
            holder = draft.known.people[pk]
            if holder.school_id and _is_someone_else(draft, record, holder):
                raise _refusal(draft, record.key, holder.name, holder.school_id)
    ids = draft.known.ids.get(("school_class", draft.roster.source), {})
    for each in draft.roster.classes:
        if each.key in ids and not each.gone and draft.school_of.get(each.school_key):
            row = draft.known.classes[ids[each.key]]
            # A delta needn't name the school that a class moves from.
            may_have_moved = Part.CLASSES not in draft.roster.complete and each.name == row.name
            if row.school_id not in draft.covered_schools and not may_have_moved:
                raise _refusal(draft, each.key, row.name, row.school_id)


def _is_someone_else(draft: Draft, record: PersonRecord, holder: PersonRow) -> bool:
    is_covered = holder.school_id in draft.covered_schools
    if is_covered and holder.school_id not in draft.plan.schools:
        return False
    if record.email and record.email.lower() == (holder.email or "").lower():
        return False
    ours, theirs = sort_key(holder.name), sort_key(full_name(record))
    if is_covered:
        # The school has a new name too, so it may be another school with the same id.
        return bool(theirs) and set(ours.split()).isdisjoint(theirs.split())
    return bool(theirs) and ours != theirs


def _refusal(draft: Draft, key: str, name: str, school_pk: int) -> Refusal:
    text = _(
        "The id “%(id)s” already belongs to %(name)s at %(school)s. If each school has its own "
        "ids, choose the school to import into, or add --school."
    )
    school = draft.known.schools[school_pk].name
    return Refusal(text % {"id": key[:40], "name": name, "school": school})

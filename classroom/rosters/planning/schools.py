"""Which school each of the roster's is."""

from django.utils.translation import gettext as _

from classroom.rosters.plan import Link, SchoolRow
from classroom.rosters.planning.draft import Draft
from classroom.rosters.planning.naming import check_id, clipped, grouped, some_of
from classroom.rosters.roster import Part, Refusal, SchoolRecord

LONGEST_NAME = 200


def plan(draft: Draft) -> None:
    ids = draft.known.ids.get(("school", draft.roster.source), {})
    if draft.scope.is_one_school:
        _plan_one(draft, ids)
    else:
        _plan_all(draft, ids)
    for record in draft.roster.schools:
        if pk := draft.school_of.get(record.key):
            (draft.closed_schools if record.gone else draft.covered_schools).add(pk)
    draft.closed_schools -= draft.covered_schools
    draft.covered_schools |= draft.closed_schools


def _plan_all(draft: Draft, ids: dict[str, int]) -> None:
    draft.school_of.update(ids)
    linked = set(ids.values())
    unlinked = (each for each in draft.known.schools.values() if each.pk not in linked)
    by_name = grouped(unlinked, lambda each: each.name.casefold())
    in_file = grouped(draft.roster.schools, lambda each: _name(each).casefold())
    for record in draft.roster.schools:
        name = _name(record)
        if record.gone:
            draft.school_of.setdefault(record.key, None)
            continue
        if pk := ids.get(record.key):
            _rename(draft, pk, name, ids)
            continue
        namesakes = by_name.get(name.casefold(), [])
        if len(namesakes) > 1 or (
            namesakes and draft.roster.source and len(in_file[name.casefold()]) > 1
        ):
            text = _("More than one school is called %(name)s. Give each a name of its own first.")
            raise Refusal(text % {"name": name})
        school = namesakes[0] if namesakes else _add(draft, name)
        if not draft.roster.source:
            by_name[name.casefold()] = [school]
        draft.school_of[record.key] = school.pk
        _link(draft, record, school.pk)
    if len(schools := draft.known.schools | draft.plan.schools) == 1:
        [draft.home] = schools
    listed = {draft.school_of[record.key] for record in draft.roster.schools}
    unmatched = draft.known.schools.keys() - linked - listed
    if draft.roster.source and unmatched and any(pk < 0 for pk in draft.plan.schools):
        text = _(
            "These schools match none in the file: %(names)s. If it has them under other names, "
            "rename them first, or they will be added again."
        )
        draft.warn(text % {"names": some_of(draft.school(pk).name for pk in sorted(unmatched))})
    if Part.SCHOOLS in draft.roster.complete and (absent := sorted(linked - listed)):
        text = _("Nothing changes at the schools that the file doesn’t name: %(names)s.")
        draft.warn(text % {"names": some_of(draft.school(pk).name for pk in absent)})


def _plan_one(draft: Draft, ids: dict[str, int]) -> None:
    scope, records = draft.scope, draft.roster.schools
    home = draft.known.schools[scope.school.pk] if scope.school else _add(draft, scope.new_school)
    draft.home = home.pk
    draft.school_of.update({key: pk if pk == home.pk else None for key, pk in ids.items()})
    ours = [
        record
        for record in records
        if ids.get(record.key) == home.pk or _name(record).casefold() == home.name.casefold()
    ]
    if len(records) == 1 and not ours:
        # A school's own system may spell its name in another way.
        taken = {each.name.casefold() for each in draft.known.schools.values()}
        ours = [] if _name(records[0]).casefold() in taken else records
    others = [record for record in records if record not in ours]
    names = {"school": home.name, "names": some_of(map(_name, others))}
    if others and not ours:
        raise Refusal(_("Nothing in this file is for %(school)s. It names: %(names)s.") % names)
    if others:
        draft.warn(_("Only %(school)s is imported. These are left out: %(names)s.") % names)
    draft.school_of.update({record.key: None for record in others})
    for record in ours:
        draft.school_of[record.key] = home.pk
        if record.key not in ids and not record.gone:
            _link(draft, record, home.pk)


def _name(record: SchoolRecord) -> str:
    return clipped(record.name, LONGEST_NAME)


def _add(draft: Draft, name: str) -> SchoolRow:
    if not (name := clipped(name, LONGEST_NAME)):
        raise Refusal(_("A school in the file has no name."))
    zone = next((each.time_zone for each in draft.known.schools.values()), "UTC")
    school = SchoolRow(draft.new_pk(), name, zone)
    draft.plan.schools[school.pk] = school
    return school


def _rename(draft: Draft, pk: int, name: str, ids: dict[str, int]) -> None:
    has_one_id = list(ids.values()).count(pk) == 1
    if name and has_one_id and name != draft.school(pk).name:
        draft.plan.schools[pk] = draft.school(pk)._replace(name=name)


def _link(draft: Draft, record: SchoolRecord, pk: int) -> None:
    if draft.roster.source:
        check_id(record.key)
        draft.plan.links.append(Link("school", pk, draft.roster.source, record.key))

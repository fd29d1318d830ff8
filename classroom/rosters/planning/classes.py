"""Which class each of the roster's is, and which classes are archived or revived."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from classroom.rosters.plan import ClassRow
from classroom.rosters.planning.draft import Draft
from classroom.rosters.planning.fitting import OURS
from classroom.rosters.planning.naming import LONGEST_GRADE, check_id, clipped, grouped, some_of
from classroom.rosters.roster import ClassRecord, Kind, Part, Refusal

LONGEST_NAME = 100

Place = tuple[int, str]


def plan(draft: Draft) -> None:
    if draft.scope.school_class and draft.school_class(draft.scope.school_class.pk).is_archived:
        raise Refusal(_("%(name)s is archived.") % {"name": draft.scope.school_class.name})
    if draft.roster.source and draft.scope.class_name:
        text = _("This file names its own classes, so “%(name)s” isn’t used.")
        draft.warn(text % {"name": draft.scope.class_name})
    if not draft.roster.source:
        _plan_list(draft)
    elif draft.scope.school_class and len(draft.roster.classes) == 1:
        [record] = draft.roster.classes
        draft.class_of[record.key] = draft.scope.school_class.pk
        draft.class_ids.link(record.key, draft.scope.school_class.pk)
        draft.covered_classes.add(draft.scope.school_class.pk)
        draft.covered_schools.clear()
    else:
        _plan_export(draft)
        _cover(draft)
        _retire(draft)


def _plan_list(draft: Draft) -> None:
    usable = [each for each in draft.known.classes.values() if draft.may_use(each)]
    by_place = grouped((each for each in usable if not each.is_archived), _place)
    archived = {_place(each) for each in usable if each.is_archived}
    if chosen := draft.scope.school_class:
        by_place[_place(draft.school_class(chosen.pk))] = [draft.school_class(chosen.pk)]
    for record in draft.roster.classes:
        if not (school_pk := draft.school_of.get(record.school_key)):
            draft.class_of[record.key] = None
            continue
        place = school_pk, _name(record).casefold()
        if place not in by_place:
            by_place[place] = [_add(draft, record, school_pk)]
            if place in archived:
                text = _("%(name)s is archived, so a new class of that name is made.")
                draft.warn(text % {"name": _name(record)})
        if len(by_place[place]) > 1:
            text = _("More than one class is called %(name)s. Give each a name of its own first.")
            raise Refusal(text % {"name": _name(record)})
        draft.class_of[record.key] = by_place[place][0].pk
        draft.covered_classes.add(by_place[place][0].pk)


def _plan_export(draft: Draft) -> None:
    unknown: list[tuple[ClassRecord, int]] = []
    homeless, updated = [], set()
    children = grouped(
        (each for each in draft.roster.enrolments if each.kind == Kind.STUDENT and not each.gone),
        lambda each: each.class_key,
    )
    for record in draft.roster.classes:
        check_id(record.key)
        pk = draft.class_ids.get(record.key)
        school_pk = draft.school_of.get(record.school_key, draft.home)
        draft.class_of[record.key] = None
        if record.gone or (pk and not draft.may_use(draft.known.classes[pk])):
            continue
        if pk and not record.school_key:
            school_pk = draft.known.classes[pk].school_id
        if not school_pk:
            if record.school_key not in draft.school_of:
                homeless.append(_name(record))
            continue
        if school_pk in draft.closed_schools:
            continue
        draft.covered_schools.add(school_pk)
        listed = (each.person_key for each in children.get(record.key, ()))
        if not pk or (_is_spent(draft, pk) and not _is_last_years(draft, pk, record, listed)):
            unknown.append((record, school_pk))
        elif _is_held(draft, pk):
            draft.held_classes[record.key] = pk
            text = _("%(name)s was archived by hand, so the file’s changes to it are left out.")
            draft.warn(text % {"name": draft.school_class(pk).name})
        else:
            draft.class_of[record.key] = pk
            if pk not in updated:
                updated.add(pk)
                _update(draft, pk, record, school_pk)
    _adopt_or_add(draft, unknown)
    if homeless:
        text = _("These classes are left out, because their school isn’t known: %(names)s.")
        draft.warn(text % {"names": some_of(homeless)})
    if Part.CLASSES not in draft.roster.complete:
        for key, pk in draft.class_ids.items():
            row = draft.school_class(pk)
            draft.class_of.setdefault(
                key, None if row.is_archived or not draft.may_use(row) else pk
            )


def _is_spent(draft: Draft, pk: int) -> bool:
    """Its year is over, so whoever has its id now is another year's children."""
    return draft.known.classes[pk].is_archived and pk in draft.known.of_past_years


def _is_last_years(draft: Draft, pk: int, record: ClassRecord, children: Iterable[str]) -> bool:
    """The school's system has yet to roll over: the class is the same, give or take a latecomer."""
    if not _is_held(draft, pk) or _name(record) != draft.known.classes[pk].name:
        return False
    ids, members, keys = (
        draft.person_ids[Kind.STUDENT],
        set(draft.members.get(pk, ())),
        set(children),
    )
    return bool(keys) and sum(ids.get(key) not in members for key in keys) * 5 <= len(keys)


def _is_held(draft: Draft, pk: int) -> bool:
    return draft.known.classes[pk].is_archived and not draft.known.retired.get(pk)


def _adopt_or_add(draft: Draft, records: list[tuple[ClassRecord, int]]) -> None:
    linked = set(draft.class_ids.values())
    typed = grouped(
        (
            each
            for each in draft.known.classes.values()
            if each.pk not in linked and not each.is_archived and draft.may_use(each)
        ),
        _place,
    )
    for place, group in grouped(records, lambda each: (each[1], _name(each[0]).casefold())).items():
        namesakes = typed.get(place, [])
        adopted = namesakes[0].pk if len(namesakes) == len(group) == 1 else None
        if namesakes and not adopted:
            text = _("More than one class is called %(name)s, so the file’s are added as new ones.")
            draft.warn(text % {"name": namesakes[0].name})
        for record, school_pk in group:
            if record.key in draft.class_ids:
                text = _("%(name)s starts afresh. The archived class keeps the earlier year.")
                draft.warn(text % {"name": _name(record)})
            if adopted:
                _update(draft, adopted, record, school_pk)
            pk = draft.class_of[record.key] = adopted or _add(draft, record, school_pk).pk
            draft.class_ids.link(record.key, pk)
    gaining = {row.school_id for row in draft.plan.classes.values() if row.pk < 0}
    matched = set(draft.class_of.values())
    unmatched = [row for rows in typed.values() for row in rows if row.pk not in matched]
    if names := some_of(row.name for row in unmatched if row.school_id in gaining):
        text = _(
            "These classes match none in the file: %(names)s. If it has them under other names, "
            "rename them first, or their children will be added again."
        )
        draft.warn(text % {"names": names})


def _cover(draft: Draft) -> None:
    """A file with only enrolments or people names its schools through them."""
    for person in draft.roster.people:
        if school_pk := draft.school_of.get(person.school_key):
            draft.covered_schools.add(school_pk)
    for record in draft.roster.enrolments:
        if pk := draft.class_of.get(record.class_key):
            draft.covered_schools.add(draft.school_class(pk).school_id)
    if draft.scope.school and draft.roster.complete:
        draft.covered_schools.add(draft.scope.school.pk)
    for row in (draft.known.classes | draft.plan.classes).values():
        if row.school_id in draft.covered_schools and not row.is_archived and draft.may_use(row):
            draft.covered_classes.add(row.pk)


def _retire(draft: Draft) -> None:
    listed = {record.key: record for record in draft.roster.classes}
    is_complete = Part.CLASSES in draft.roster.complete
    for pk, keys in grouped(draft.class_ids, draft.class_ids.__getitem__).items():
        row = draft.school_class(pk)
        missing_leaves = is_complete and pk in draft.covered_classes
        has_left = all(listed[key].gone if key in listed else missing_leaves for key in keys)
        if not (has_left or row.school_id in draft.closed_schools) or not draft.may_use(row):
            continue
        # One that was retired, yet isn't archived, was brought back by a person.
        if pk > 0 and not draft.known.classes[pk].is_archived and pk not in draft.known.retired:
            draft.plan.classes[pk] = row._replace(is_archived=True)
            draft.closed_classes.add(pk)
            draft.class_of.update(dict.fromkeys(keys))


def _update(draft: Draft, pk: int, record: ClassRecord, school_pk: int) -> None:
    before = draft.known.classes[pk]
    grade = clipped(record.grade, LONGEST_GRADE) or before.grade
    after = ClassRow(pk, school_pk, _name(record) or before.name, grade)
    if after != before:
        draft.plan.classes[pk] = after
    if pk in draft.known.retired:
        draft.plan.returned.append(pk)


def _add(draft: Draft, record: ClassRecord, school_pk: int) -> ClassRow:
    name = _name(record) or clipped(record.key.removeprefix(OURS), LONGEST_NAME) or _("New class")
    row = ClassRow(draft.new_pk(), school_pk, name, clipped(record.grade, LONGEST_GRADE))
    draft.plan.classes[row.pk] = row
    return row


def _name(record: ClassRecord) -> str:
    return clipped(record.name, LONGEST_NAME)


def _place(row: ClassRow) -> Place:
    return row.school_id, row.name.casefold()

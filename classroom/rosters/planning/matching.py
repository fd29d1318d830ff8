"""Who each of the roster's people is: by id, then staff email, then name."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from django.utils.translation import gettext as _

from classroom.people.models import Role
from classroom.people.names import sort_key, tidy
from classroom.rosters.known import LIST
from classroom.rosters.plan import PersonRow, source_within
from classroom.rosters.planning.draft import Draft
from classroom.rosters.planning.naming import grouped, some_of
from classroom.rosters.planning.row_numbers import real_ids
from classroom.rosters.roster import Kind, PersonRecord

Named = PersonRecord | PersonRow


def match(draft: Draft) -> None:
    if draft.roster.source:
        _take_amendments(draft)
        _by_id(draft)
    else:
        _by_list_id(draft, _is_same_name)
    _by_email(draft)
    identified = _Identified(draft)
    _by_name(draft, identified)
    if not draft.roster.source:
        _by_list_id(draft, partial(_is_renamed, identified))
        _by_name_in_school(draft, identified)


def warn_of_duplicates(draft: Draft) -> None:
    """Of a list's new children who have the name of one whom the school has already."""
    if draft.roster.source:
        return
    namesakes = _children_by_name(draft)
    listed = {
        (pk, class_pk)
        for key, pk in draft.person_of.items()
        for class_pk in draft.classes_listed.get(key, ())
    }
    names = []
    for key, pk in draft.person_of.items():
        if pk and pk < 0 and key[0] == Kind.STUDENT:
            child, class_pk = draft.person(pk), draft.classes_listed[key][0]
            others = namesakes.get((child.school_id, _without_accents(child)), ())
            if any((other.pk, class_pk) not in listed for other in others):
                names.append(child.name)
    if names:
        text = _(
            "These are added as new, though the school has children with their names: %(names)s. "
            "Merge any who are then there twice."
        )
        draft.warn(text % {"names": some_of(names)})


class _Identified:
    """Those on each side with a list's real id. If their ids didn't match, they are two people."""

    def __init__(self, draft: Draft) -> None:
        self.ids = real_ids(record.list_id for record in draft.roster.people)
        self.people: set[int] = set()
        for school_pk in draft.known.schools if self.ids else ():
            held = list_ids(draft, school_pk)
            self.people.update(held[value] for value in real_ids(held))


def full_name(person: Named) -> str:
    return tidy(f"{person.given_name} {person.family_name}")


def list_ids(draft: Draft, school_pk: int) -> dict[str, int]:
    return draft.known.ids.get(("user", source_within(LIST, school_pk)), {})


def _unmatched(draft: Draft) -> list[PersonRecord]:
    people = draft.roster.people
    return [
        each for each in people if not each.gone and (each.kind, each.key) not in draft.person_of
    ]


def _take_amendments(draft: Draft) -> None:
    amendments = draft.roster.amendments
    known = [each for each in amendments if each.key in draft.person_ids[each.kind]]
    draft.roster = replace(draft.roster, people=draft.roster.people + known)


def _by_id(draft: Draft) -> None:
    for record in draft.roster.people:
        if pk := draft.person_ids[record.kind].get(record.key):
            draft.person_of[record.kind, record.key] = pk
            if not record.gone and draft.is_out_of_reach(pk):
                draft.person_of[record.kind, record.key] = None
                text = _("%(name)s is now at another school, so is left out.")
                draft.warn(text % {"name": full_name(record)})


def _by_list_id(draft: Draft, agrees: Callable[[Draft, PersonRecord, PersonRow], bool]) -> None:
    """A list's "id" may be only a row number, so the name must bear it out."""
    taken = set(draft.person_of.values())
    taught = _taught(draft)
    for record in _unmatched(draft):
        classes = draft.classes_listed.get((record.kind, record.key))
        if record.kind != Kind.STUDENT or not record.list_id or not classes:
            continue
        school_pk = draft.school_class(classes[0]).school_id
        pk = list_ids(draft, school_pk).get(record.list_id)
        if (
            pk not in draft.known.people
            or pk in taken
            or (draft.scope.teacher and pk not in taught)
            or draft.has_left_school(draft.known.people[pk], school_pk)
        ):
            continue
        if agrees(draft, record, draft.known.people[pk]):
            draft.person_of[record.kind, record.key] = pk
            taken.add(pk)


def _taught(draft: Draft) -> set[int]:
    return {pk for class_pk in draft.known.ever_taught for pk in draft.members.get(class_pk, ())}


def _is_same_name(_draft: Draft, record: PersonRecord, person: PersonRow) -> bool:
    return _without_accents(record) == _without_accents(person)


def _is_renamed(
    identified: _Identified, draft: Draft, record: PersonRecord, person: PersonRow
) -> bool:
    if record.list_id not in identified.ids or person.pk not in identified.people:
        return False
    classes = draft.classes_listed[record.kind, record.key]
    return any(person.pk in draft.members.get(pk, ()) for pk in classes) and any(
        ours and sort_key(ours) == sort_key(tidy(theirs))
        for ours, theirs in (
            (person.given_name, record.given_name),
            (person.family_name, record.family_name),
        )
    )


def _by_email(draft: Draft) -> None:
    matched = {
        pk: record
        for record in draft.roster.people
        if not record.gone and (pk := draft.person_of.get((record.kind, record.key)))
    }
    for record in _unmatched(draft):
        pk = draft.known.emails.get(record.email.lower())
        if record.kind != Kind.TEACHER or pk not in draft.known.district_staff:
            continue
        if pk not in draft.known.people:
            draft.person_of[record.kind, record.key] = None
            if (record.kind, record.key) in draft.classes_listed:
                text = _("%(name)s works at another school, so is left out.")
                draft.warn(text % {"name": full_name(record)})
        # Two teachers who share an office's address are still two.
        elif _exact(matched.setdefault(pk, record)) == _exact(record):
            draft.person_of[record.kind, record.key] = pk


def _by_name(draft: Draft, identified: _Identified) -> None:
    taken = set(draft.person_of.values())
    if draft.roster.source:
        taken.update(pk for ids in draft.person_ids.values() for pk in ids.values())
    newcomers: defaultdict[tuple[int, Kind, bool], list[PersonRecord]] = defaultdict(list)
    for record in _unmatched(draft):
        for class_pk in draft.classes_listed.get((record.kind, record.key), ()):
            if class_pk in draft.members:
                newcomers[class_pk, record.kind, record.list_id in identified.ids].append(record)
    for likeness in (_exact, _without_accents, _first_name):
        for (class_pk, kind, has_id), records in newcomers.items():
            school_pk = draft.known.classes[class_pk].school_id
            members = (
                draft.known.people[pk]
                for pk in draft.members[class_pk]
                if pk not in taken
                and not (has_id and pk in identified.people)
                and not draft.has_left_school(draft.known.people[pk], school_pk)
            )
            alike = grouped(
                (each for each in members if (each.role == Role.STUDENT) == (kind == Kind.STUDENT)),
                likeness,
            )
            left = (each for each in records if (kind, each.key) not in draft.person_of)
            for name, group in grouped(left, likeness).items():
                for record, person in _pairs(draft, likeness, group, alike.get(name, [])):
                    draft.person_of[kind, record.key] = person.pk
                    taken.add(person.pk)


def _by_name_in_school(draft: Draft, identified: _Identified) -> None:
    """The only child of that full name, if they have no class, or the list has them in no other."""
    taken = set(draft.person_of.values())
    namesakes = _children_by_name(draft)

    def place(record: PersonRecord) -> tuple[int, str]:
        class_pk = draft.classes_listed[record.kind, record.key][0]
        return draft.school_class(class_pk).school_id, _without_accents(record)

    left = (
        each
        for each in _unmatched(draft)
        if each.kind == Kind.STUDENT and (each.kind, each.key) in draft.classes_listed
    )
    for name, records in grouped(left, place).items():
        people = namesakes.get(name, [])
        if not len(records) == len(people) == 1:
            continue
        [record], [child] = records, people
        if child.pk in taken or (
            record.list_id in identified.ids and child.pk in identified.people
        ):
            continue
        classes = draft.classes_now.get(child.pk)
        is_free = not classes or not draft.covered_classes.isdisjoint(classes)
        if child.family_name and is_free:
            draft.person_of[record.kind, record.key] = child.pk


def _children_by_name(draft: Draft) -> dict[tuple[int | None, str], list[PersonRow]]:
    """By school too. A teacher learns nothing of children whom they haven't taught."""
    taught = _taught(draft)
    children = (
        each
        for each in draft.known.people.values()
        if each.role == Role.STUDENT
        and each.is_active
        and (not draft.scope.teacher or each.pk in taught)
    )
    return grouped(children, lambda each: (each.school_id, _without_accents(each)))


def _pairs(
    draft: Draft,
    likeness: Callable[[Named], str],
    records: list[PersonRecord],
    people: list[PersonRow],
) -> list[tuple[PersonRecord, PersonRow]]:
    if not people:
        return []
    if len(records) == len(people) == 1:
        both_have_more = records[0].family_name and people[0].family_name
        return [] if likeness is _first_name and both_have_more else [(records[0], people[0])]
    if likeness is not _exact:
        return []
    if draft.roster.source:
        text = _(
            "More than one person in a class is called %(name)s, so the file’s are added as new. "
            "Merge any who are then there twice."
        )
        draft.warn(text % {"name": people[0].name})
        return []
    # A list has nothing better to go by than the order that it gave them last time.
    draft.in_doubt.update(person.pk for person in people[len(records) :])
    return list(zip(records, people, strict=False))


def _exact(person: Named) -> str:
    return full_name(person).casefold()


def _without_accents(person: Named) -> str:
    return sort_key(full_name(person)).replace("’", "'")


def _first_name(person: Named) -> str:
    return sort_key(tidy(person.given_name))

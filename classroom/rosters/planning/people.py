"""Who is added, whose details change, who is blocked or let back, and who has left."""

from django.utils.translation import gettext as _

from classroom.people.models import NAME_LENGTH, Role
from classroom.people.names import sort_key
from classroom.rosters.known import LIST
from classroom.rosters.plan import Link, PersonRow
from classroom.rosters.planning import emails
from classroom.rosters.planning.draft import Draft
from classroom.rosters.planning.matching import full_name, list_ids
from classroom.rosters.planning.naming import LONGEST_GRADE, check_id, clipped, grouped, some_of
from classroom.rosters.roster import Kind, Part, PersonRecord, Refusal

LONGEST_EMAIL = 254


def plan(draft: Draft) -> None:
    records = [record for record in draft.roster.people if not record.gone]
    _add_newcomers(draft, records)
    found = grouped(records, lambda record: draft.person_of[record.kind, record.key] or 0)
    found.pop(0, None)
    wanted_emails = {}
    for pk, theirs in found.items():
        if pk > 0:
            _update(draft, draft.known.people[pk], theirs)
        email = _email(draft, draft.person(pk), theirs)
        if email and not _is_spared(draft, draft.person(pk)):
            wanted_emails[pk] = email
        for record in theirs:
            check_id(record.key)
            draft.person_ids[record.kind].link(record.key, pk)
    emails.give(draft, wanted_emails)
    if draft.roster.source:
        _find_leavers(draft)
        _count_teachers(draft)
    else:
        _link_list_ids(draft, records)


def _add_newcomers(draft: Draft, records: list[PersonRecord]) -> None:
    # One teacher may have an id at each of two schools.
    new_teachers: dict[tuple[str, str], int] = {}
    homeless, not_ours_to_add, from_elsewhere = [], [], []
    for record in records:
        key = record.kind, record.key
        if key in draft.person_of:
            continue
        draft.person_of[key] = None
        if not (school_pk := _school(draft, record)):
            if draft.roster.source and record.school_key not in draft.school_of:
                homeless.append(full_name(record))
        elif record.kind == Kind.STUDENT:
            draft.person_of[key] = _add(draft, record, school_pk)
            if draft.person_ids[record.kind].is_held_elsewhere(record.key):
                from_elsewhere.append(full_name(record))
        elif draft.scope.teacher:
            not_ours_to_add.append(full_name(record))
        else:
            same = (record.email.lower() or record.key, full_name(record).casefold())
            if same not in new_teachers:
                new_teachers[same] = _add(draft, record, school_pk)
            draft.person_of[key] = new_teachers[same]
    for text, names in (
        (_("These people are left out, because their school isn’t known: %(names)s."), homeless),
        (_("Only an administrator can add these teachers: %(names)s."), not_ours_to_add),
        (
            _("These ids are in use at another school, so are added here as new: %(names)s."),
            from_elsewhere,
        ),
    ):
        if names:
            draft.warn(text % {"names": some_of(names)})


def _school(draft: Draft, record: PersonRecord) -> int | None:
    classes = draft.classes_listed.get((record.kind, record.key))
    of_class = draft.school_class(classes[0]).school_id if classes else None
    if not draft.roster.source or draft.scope.teacher:
        return of_class
    if record.school_key in draft.school_of:
        return draft.school_of[record.school_key] or of_class
    return of_class or draft.home


def _add(draft: Draft, record: PersonRecord, school_pk: int) -> int:
    given_name, family_name = _names(record)
    if not given_name:
        raise Refusal(_("The person with the id “%(id)s” has no name.") % {"id": record.key[:40]})
    grade = ""
    if record.kind == Kind.STUDENT:
        classes = draft.classes_listed.get((record.kind, record.key))
        grade = _grade(record) or (draft.school_class(classes[0]).grade if classes else "")
    pk = draft.new_pk()
    draft.plan.people[pk] = PersonRow(
        pk, record.kind.value, school_pk, given_name, family_name, grade, None, record.enabled
    )
    return pk


def _update(draft: Draft, before: PersonRow, records: list[PersonRecord]) -> None:
    """Someone who was merged has several records, and keeps the name that they have."""
    enabled = any(record.enabled for record in records)
    if enabled and not before.is_active and before.pk not in draft.known.blocked:
        text = _("%(name)s is deactivated, and this file doesn’t change that.")
        draft.warn(text % {"name": before.name})
    school_pk = _next_school(draft, before, records)
    if draft.scope.may_transfer and before.role == Role.STUDENT:
        after = before._replace(school_id=school_pk)
    else:
        after = before
    if not draft.may_change(after):
        if not enabled:
            _warn_if_administrator(draft, before)
        return
    after = after._replace(school_id=school_pk)
    if len(records) == 1 and _is_renamed(draft, before, records[0]):
        given_name, family_name = _names(records[0])
        after = after._replace(given_name=given_name, family_name=family_name)
    grades = [_grade(each) for each in records if _grade(each) and not _is_behind(draft, each)]
    if before.role == Role.STUDENT and grades and before.grade not in grades:
        after = after._replace(grade=grades[0])
    is_switched = enabled != before.is_active and (not enabled or before.pk in draft.known.blocked)
    if is_switched and not _is_spared(draft, before):
        after = after._replace(is_active=enabled)
    if after != before:
        draft.plan.people[before.pk] = after


def _next_school(draft: Draft, person: PersonRow, records: list[PersonRecord]) -> int | None:
    schools = [pk for record in records if (pk := draft.school_of.get(record.school_key))]
    if not draft.roster.source or not schools or person.school_id in schools:
        return person.school_id
    is_one_of_several_files = draft.scope.is_one_school or Part.PEOPLE in draft.roster.complete
    if (
        is_one_of_several_files
        and person.school_id
        and person.school_id not in draft.covered_schools
    ):
        # Their own school's file may list them too, and the two must not take turns.
        has_class = any((each.kind, each.key) in draft.classes_listed for each in records)
        if not has_class or person.school_id in draft.known.attends.get(person.pk, ()):
            return person.school_id
    return schools[0]


def _is_behind(draft: Draft, record: PersonRecord) -> bool:
    """It describes the child as they were before a rollover."""
    key = record.kind, record.key
    return any(
        key not in draft.classes_listed or draft.known.classes[pk].grade == _grade(record)
        for pk in draft.held_in.get(key, ())
    )


def _is_renamed(draft: Draft, person: PersonRow, record: PersonRecord) -> bool:
    given_name, family_name = _names(record)
    if draft.roster.source or not given_name:
        return bool(given_name)
    # A list that says less than we know, in capitals or without accents, takes nothing away.
    same = sort_key(f"{given_name} {family_name}") == sort_key(person.name)
    return person.role == Role.STUDENT and bool(family_name) and not same


def _email(draft: Draft, person: PersonRow, records: list[PersonRecord]) -> str:
    offered = [record.email.lower() for record in records if 0 < len(record.email) <= LONGEST_EMAIL]
    current = (person.email or "").lower()
    if not offered or current in offered or not draft.may_change(person):
        return ""
    return "" if current and person.role != Role.STUDENT and not draft.roster.source else offered[0]


def _link_list_ids(draft: Draft, records: list[PersonRecord]) -> None:
    given: set[tuple[int, str]] = set()
    clashes = []
    for record in records:
        pk = draft.person_of[record.kind, record.key]
        if not pk or record.kind != Kind.STUDENT or not record.list_id:
            continue
        check_id(record.list_id)
        if not (school_pk := _school(draft, record)):
            continue
        holder = list_ids(draft, school_pk).get(record.list_id)
        if holder is None and (school_pk, record.list_id) not in given:
            given.add((school_pk, record.list_id))
            draft.plan.links.append(Link("user", pk, LIST, record.list_id, school_pk))
        elif holder != pk and pk < 0:
            clashes.append(full_name(record))
    if clashes:
        text = _("These are added as new, though their ids are in use in the school: %(names)s.")
        draft.warn(text % {"names": some_of(clashes)})


def _find_leavers(draft: Draft) -> None:
    listed = {(record.kind, record.key): record for record in draft.roster.people}
    is_complete = Part.PEOPLE in draft.roster.complete
    for kind, ids in draft.person_ids.items():
        for pk, keys in grouped(ids, ids.__getitem__).items():
            person = draft.person(pk)
            missing_leaves = is_complete and person.school_id in draft.covered_schools
            theirs = [listed.get((kind, key)) for key in keys]
            if all(record.gone if record else missing_leaves for record in theirs):
                is_everywhere = any(theirs) and not draft.scope.is_one_school
                _leave(draft, person, is_everywhere=is_everywhere)
            elif not is_complete:
                # A delta may enrol someone whom only an earlier file described.
                for key, record in zip(keys, theirs, strict=True):
                    if record is None:
                        draft.person_of[kind, key] = None if draft.is_out_of_reach(pk) else pk


def _leave(draft: Draft, person: PersonRow, *, is_everywhere: bool) -> None:
    """A child without a class can't sign in. A teacher can, so is deactivated."""
    draft.leavers.add(person.pk)
    covered = {draft.home} if draft.scope.is_one_school else draft.covered_schools
    others = [pk for pk in draft.known.attends.get(person.pk, ()) if pk not in covered]
    if others and not is_everywhere:
        draft.stays_at[person.pk] = others
        if draft.may_change(person):
            draft.plan.people[person.pk] = person._replace(school_id=others[0])
        return
    can_sign_in = person.role == Role.TEACHER and person.is_active
    if can_sign_in and draft.may_change(person) and not _is_spared(draft, person):
        draft.plan.people[person.pk] = person._replace(is_active=False)
    _warn_if_administrator(draft, person)


def _count_teachers(draft: Draft) -> None:
    listed = (draft.known.people.get(pk) for pk in set(draft.person_ids[Kind.TEACHER].values()))
    active = [each for each in listed if each and each.is_active]
    going = [each for each in active if not draft.person(each.pk).is_active]
    schools = draft.covered_schools | {each.school_id for each in going}
    draft.plan.teachers_removed = len(going)
    draft.plan.teachers_covered = sum(each.school_id in schools for each in active)


def _is_spared(draft: Draft, person: PersonRow) -> bool:
    """With a warning. One school must not take over, or shut, an account that opens another."""
    if person.pk not in draft.known.shared_staff:
        return False
    text = _(
        "%(name)s also teaches at another school, "
        "so this file doesn’t change their email or whether they can sign in."
    ) % {"name": person.name}
    if text not in draft.plan.warnings:
        draft.warn(text)
    return True


def _warn_if_administrator(draft: Draft, person: PersonRow) -> None:
    if person.role == Role.ADMINISTRATOR and person.is_active:
        text = _("%(name)s is an administrator, so a file can’t stop them signing in.")
        draft.warn(text % {"name": person.name})


def _names(record: PersonRecord) -> tuple[str, str]:
    given_name = clipped(record.given_name, NAME_LENGTH)
    family_name = clipped(record.family_name, NAME_LENGTH)
    return (given_name, family_name) if given_name else (family_name, "")


def _grade(record: PersonRecord) -> str:
    return clipped(record.grade, LONGEST_GRADE)

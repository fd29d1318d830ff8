"""The plan so far, and what its steps have settled for the steps after them."""

import itertools
from collections import defaultdict
from collections.abc import Container
from datetime import date
from functools import cached_property

from classroom.people.models import Role
from classroom.rosters.known import Known
from classroom.rosters.plan import (
    ClassRow,
    Link,
    PersonRow,
    Plan,
    SchoolRow,
    source_within,
)
from classroom.rosters.roster import Kind, Roster
from classroom.rosters.scope import Scope

PersonKey = tuple[Kind, str]


class Draft:
    def __init__(self, roster: Roster, scope: Scope, known: Known) -> None:
        self.roster, self.scope, self.known = roster, scope, known
        self.plan = Plan(source=roster.source, warnings=list(roster.warnings))
        self.new_pk = itertools.count(-1, -1).__next__
        self.warn = self.plan.warnings.append
        # What the roster's keys stand for. None is a record that is left out on purpose.
        self.school_of: dict[str, int | None] = {}
        self.class_of: dict[str, int | None] = {}
        self.person_of: dict[PersonKey, int | None] = {}
        # The scope's one school, or else the only one that there is.
        self.home: int | None = None
        # What the file speaks for. Nothing elsewhere leaves for being missing.
        self.covered_schools: set[int] = set()
        self.covered_classes: set[int] = set()
        self.closed_schools: set[int] = set()
        self.closed_classes: set[int] = set()
        # Classes that the file lists, and that stay archived, by their keys.
        self.held_classes: dict[str, int] = {}
        self.leavers: set[int] = set()
        # The schools at which a leaver stays, because the file doesn't speak for them.
        self.stays_at: dict[int, list[int]] = {}
        # Those who share a name with someone missing, so that nobody can say which is.
        self.in_doubt: set[int] = set()

    def school(self, pk: int) -> SchoolRow:
        return self.plan.schools.get(pk) or self.known.schools[pk]

    def school_class(self, pk: int) -> ClassRow:
        return self.plan.classes.get(pk) or self.known.classes[pk]

    def person(self, pk: int) -> PersonRow:
        return self.plan.people.get(pk) or self.known.people[pk]

    def today(self, class_pk: int) -> date:
        return self.known.today_in[self.school(self.school_class(class_pk).school_id).time_zone]

    def may_use(self, school_class: ClassRow) -> bool:
        return not self.scope.teacher or school_class.pk in self.known.taught

    def may_change(self, person: PersonRow) -> bool:
        if person.role == Role.ADMINISTRATOR or (
            self.scope.teacher and person.role != Role.STUDENT
        ):
            return False
        return not self.scope.is_one_school or person.school_id == self.home

    def has_left_school(self, person: PersonRow, school_pk: int | None) -> bool:
        """A child who now belongs to another school, and has no class at this one."""
        if person.role != Role.STUDENT or person.school_id in (school_pk, None):
            return False
        classes = self.classes_now.get(person.pk, ())
        return all(self.known.classes[pk].school_id != school_pk for pk in classes)

    def is_out_of_reach(self, pk: int) -> bool:
        if not self.scope.is_one_school or self.scope.may_transfer:
            return False
        return self.has_left_school(self.person(pk), self.home)

    @cached_property
    def classes_now(self) -> dict[int, list[int]]:
        """The classes that each person is in, or is due to join."""
        classes: defaultdict[int, list[int]] = defaultdict(list)
        for row in self.known.enrolments.values():
            class_pk = row.school_class_id
            is_over = row.ends_on and row.ends_on <= self.today(class_pk)
            if not is_over and not self.known.classes[class_pk].is_archived:
                classes[row.user_id].append(class_pk)
        return dict(classes)

    @cached_property
    def held_in(self) -> dict[PersonKey, list[int]]:
        """The archived classes that the roster still puts each person in."""
        held: defaultdict[PersonKey, list[int]] = defaultdict(list)
        for record in self.roster.enrolments if self.held_classes else ():
            if not record.gone and (class_pk := self.held_classes.get(record.class_key)):
                held[record.kind, record.person_key].append(class_pk)
        return dict(held)

    @cached_property
    def members(self) -> dict[int, list[int]]:
        """Everyone who has ever been in each class, those who are in it now first."""
        members: defaultdict[int, dict[int, bool]] = defaultdict(dict)
        for row in self.known.enrolments.values():
            here = members[row.school_class_id]
            here[row.user_id] = here.get(row.user_id) or row.covers(self.today(row.school_class_id))
        return {
            class_pk: sorted(here, key=lambda pk: (not here[pk], pk))
            for class_pk, here in members.items()
        }

    @cached_property
    def classes_listed(self) -> dict[PersonKey, list[int]]:
        """The classes that the roster puts each person in."""
        listed: defaultdict[PersonKey, list[int]] = defaultdict(list)
        for record in self.roster.enrolments:
            if not record.gone and (class_pk := self.class_of.get(record.class_key)):
                classes = listed[record.kind, record.person_key]
                if class_pk not in classes:
                    classes.append(class_pk)
        return dict(listed)

    @cached_property
    def class_ids(self) -> "Ids":
        return Ids(self, "school_class", self.roster.source, self.known.classes)

    @cached_property
    def person_ids(self) -> dict[Kind, "Ids"]:
        source = self.roster.source
        return {kind: Ids(self, "user", f"{source}:{kind}", self.known.people) for kind in Kind}


class Ids(dict[str, int]):
    """One namespace of ids, as far as the scope can see.

    Two schools' own systems may both count from 1. So where one school's import meets an id that
    another school holds, it keeps its own copy, and the other's record is never touched.
    """

    def __init__(self, draft: Draft, target: str, source: str, in_reach: Container[int]) -> None:
        self._draft, self._target, self._source = draft, target, source
        shared = draft.known.ids.get((target, source), {})
        self._held_elsewhere = {value for value, pk in shared.items() if pk not in in_reach}
        self._own: dict[str, int] = {}
        if draft.scope.is_one_school:
            self._own = draft.known.ids.get((target, source_within(source, draft.home)), {})
        super().__init__(
            (value, pk) for value, pk in (shared | self._own).items() if pk in in_reach
        )

    def is_held_elsewhere(self, value: str) -> bool:
        return value in self._held_elsewhere and value not in self

    def link(self, value: str, pk: int) -> None:
        if self._draft.roster.source and self.get(value) != pk:
            is_own = value in self._held_elsewhere or value in self._own
            within = self._draft.home if is_own else None
            self._draft.plan.links.append(Link(self._target, pk, self._source, value, within))
            self[value] = pk

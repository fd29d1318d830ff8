"""Writes a plan's rows in bulk, to the same effect as `people.actions`. Call in a transaction."""

import secrets
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.utils import timezone

from classroom import broadcast
from classroom.people import idle
from classroom.people.actions import schools
from classroom.people.models import (
    Ask,
    District,
    Enrolment,
    ExternalId,
    PasswordLink,
    Role,
    School,
    SchoolClass,
    User,
    new_class_code,
)
from classroom.people.names import namesake_numbers
from classroom.rosters.known import Known
from classroom.rosters.models import Block, Claim, Retirement
from classroom.rosters.plan import PersonRow, Plan, source_within
from classroom.rosters.scope import Scope

Item = TypeVar("Item")

BATCH = 500


def batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    rest = iter(items)
    while batch := list(islice(rest, BATCH)):
        yield batch


def write(plan: Plan, scope: Scope, known: Known, report: Callable[[float], None]) -> None:
    if not plan.size:
        return
    district = scope.district or schools.create_district(next(iter(plan.schools.values())).name)
    writer = _Writer(plan, known, district, report)
    writer.schools()
    writer.classes()
    writer.change_people()
    writer.add_people()
    writer.enrolments()
    writer.links()
    writer.sign_out()
    writer.number_namesakes()


def _no_password() -> str:
    """As `make_password(None)`, which is slow by the hundred thousand."""
    return UNUSABLE_PASSWORD_PREFIX + secrets.token_hex(20)


class _Writer:
    def __init__(
        self, plan: Plan, known: Known, district: District, report: Callable[[float], None]
    ) -> None:
        self.plan, self.known, self.district, self.report = plan, known, district, report
        self.made: dict[int, int] = {}
        self.written = 0

    def real(self, pk: int) -> int:
        return self.made.get(pk, pk)

    def counted(self, rows: Iterable[Item]) -> Iterator[list[Item]]:
        for batch in batches(rows):
            yield batch
            self.written += len(batch)
            self.report(min(self.written / self.plan.size, 1))

    def schools(self) -> None:
        for pk, name, time_zone in self.plan.schools.values():
            if pk < 0:
                self.made[pk] = schools.create_school(self.district, name, time_zone).pk
            else:
                School.objects.filter(pk=pk).update(name=name)

    def classes(self) -> None:
        rows = self.plan.classes.values()
        homes = School.objects.filter(pk__in={self.real(row.school_id) for row in rows})
        years = {school.pk: schools.ensure_current_year(school).pk for school in homes}
        now, codes = timezone.now(), _unused_codes()
        for batch in self.counted(row for row in rows if row.pk < 0):
            made = SchoolClass.objects.bulk_create(
                SchoolClass(
                    school_id=self.real(row.school_id),
                    year_id=years[self.real(row.school_id)],
                    name=row.name,
                    grade=row.grade,
                    code=next(codes),
                )
                for row in batch
            )
            self.made.update((row.pk, each.pk) for row, each in zip(batch, made, strict=True))
        for pks in batches(self.plan.returned):
            Retirement.objects.filter(school_class__in=pks).delete()
        for row in (row for row in rows if row.pk > 0):
            school_pk, stored = self.real(row.school_id), SchoolClass.objects.filter(pk=row.pk)
            stored.update(
                name=row.name, grade=row.grade, archived_at=now if row.is_archived else None
            )
            if school_pk != self.known.classes[row.pk].school_id:
                stored.update(school=school_pk, year=years[school_pk])
            if row.is_archived:
                Retirement.objects.update_or_create(
                    school_class_id=row.pk,
                    defaults={"source": self.plan.source, "archived_at": now},
                )

    def add_people(self) -> None:
        for batch in self.counted(row for row in self.plan.people.values() if row.pk < 0):
            made = User.objects.bulk_create(
                User(district_id=self.district.pk, password=_no_password(), **self._fields(row))
                for row in batch
            )
            self.made.update((row.pk, each.pk) for row, each in zip(batch, made, strict=True))
            Block.objects.bulk_create(
                Block(user=each, source=self.plan.source, marker=each.password)
                for each in made
                if not each.is_active
            )

    def change_people(self) -> None:
        rows = [row for row in self.plan.people.values() if row.pk > 0]
        # One person may take the email that another gives up.
        for pks in batches(r.pk for r in rows if r.email != self.known.people[r.pk].email):
            User.objects.filter(pk__in=pks).update(email=None)
        # A new year changes every child's grade, in a handful of ways.
        alike: defaultdict[tuple[tuple[str, object], ...], list[int]] = defaultdict(list)
        for row in rows:
            before = self.known.people[row.pk]
            changes = {
                name: value
                for name, value in self._fields(row).items()
                if value != getattr(before, name)
            }
            if row.name.casefold() != before.name.casefold():
                changes["namesake_number"] = None
            alike[tuple(changes.items())].append(row.pk)
        for change, group in alike.items():
            for pks in self.counted(group):
                User.objects.filter(pk__in=pks).update(**dict(change))

    def _fields(self, row: PersonRow) -> dict[str, object]:
        fields = row._asdict()
        del fields["pk"]
        return fields | {"school_id": row.school_id and self.real(row.school_id)}

    def enrolments(self) -> None:
        for pks in self.counted(self.plan.dropped_claims):
            Claim.objects.filter(pk__in=pks).delete()
        for pks in self.counted(self.plan.cancelled):
            Enrolment.objects.filter(pk__in=pks).delete()
        rows = self.plan.enrolments.values()
        by_end = defaultdict(list)
        for row in (row for row in rows if row.pk > 0):
            by_end[row.ends_on].append(row.pk)
        # Closing comes before opening, since a pair can have only one that is open.
        for ends_on in sorted(by_end, key=lambda day: day is None):
            for pks in self.counted(by_end[ends_on]):
                Enrolment.objects.filter(pk__in=pks).update(ends_on=ends_on)
        for batch in self.counted(row for row in rows if row.pk < 0):
            made = Enrolment.objects.bulk_create(
                Enrolment(
                    user_id=self.real(row.user_id),
                    school_class_id=self.real(row.school_class_id),
                    role=row.role,
                    starts_on=row.starts_on,
                    ends_on=row.ends_on,
                )
                for row in batch
            )
            self.made.update((row.pk, each.pk) for row, each in zip(batch, made, strict=True))
        for claims in self.counted(self.plan.claims):
            Claim.objects.bulk_create(
                Claim(enrolment_id=self.real(pk), source=self.plan.source, key=key)
                for pk, key in claims
            )

    def links(self) -> None:
        for batch in self.counted(self.plan.links):
            new = []
            for target, pk, source, value, within in batch:
                source = source_within(source, within and self.real(within))
                where = {"district_id": self.district.pk, "source": source, "value": value}
                if value in self.known.ids.get((target, source), ()):
                    held = ExternalId.objects.filter(**where).exclude(**{target: None})
                    held.update(**{target: self.real(pk)})
                else:
                    new.append(ExternalId(**where, **{f"{target}_id": self.real(pk)}))
            ExternalId.objects.bulk_create(new)

    def sign_out(self) -> None:
        """Blocked people and children who leave a class, as `end_sign_ins` would."""
        switched = [
            row
            for row in self.plan.people.values()
            if row.pk > 0 and row.is_active != self.known.people[row.pk].is_active
        ]
        blocked = {row.pk for row in switched if not row.is_active}
        for pks in batches(row.pk for row in switched):
            Block.objects.filter(user__in=pks).delete()
        leavers = [self.known.people[pk] for pk in self.plan.leavers]
        children = {row.pk for row in leavers if row.role == Role.STUDENT and row.is_active}
        for pks in batches(sorted(blocked | children)):
            marker = _no_password()
            User.objects.filter(pk__in=pks).update(password=marker)
            Ask.objects.filter(student__in=pks).delete()
            PasswordLink.objects.filter(user__in=pks).delete()
            Block.objects.bulk_create(
                Block(user_id=pk, source=self.plan.source, marker=marker)
                for pk in pks
                if pk in blocked
            )
        broadcast.publish_from_afar(map(idle.topic, sorted(blocked | self.plan.leavers)))

    def number_namesakes(self) -> None:
        """Among all who have ever been in a class that gains a child, or whose child is renamed."""
        people = self.known.people | self.plan.people
        renamed = {
            pk
            for pk, row in self.plan.people.items()
            if pk > 0 and row.name != self.known.people[pk].name
        }
        rows = (self.known.enrolments | self.plan.enrolments).values()
        touched = {row.school_class_id for row in rows if row.pk < 0 or row.user_id in renamed}
        groups = defaultdict(set)
        for row in rows:
            if row.school_class_id in touched and row.role == Role.STUDENT:
                name = people[row.user_id].name.casefold()
                groups[row.school_class_id, name].add(self.real(row.user_id))
        for pks in (pks for pks in groups.values() if len(pks) > 1):
            for child, number in namesake_numbers(User.objects.filter(pk__in=pks)).items():
                if child.namesake_number != number:
                    User.objects.filter(pk=child.pk).update(namesake_number=number)


def _unused_codes() -> Iterator[str]:
    used = set(SchoolClass.objects.values_list("code", flat=True))
    while True:
        if (code := new_class_code()) not in used:
            used.add(code)
            yield code

"""Writes a plan's rows in bulk, to the same effect as `people.actions`. Call in a transaction."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from django.contrib.auth.hashers import make_password
from django.utils import timezone

from classroom import broadcast
from classroom.people import idle
from classroom.people.actions import schools, staff
from classroom.people.models import (
    Ask,
    District,
    Enrolment,
    ExternalId,
    Role,
    School,
    SchoolClass,
    User,
    new_class_code,
)
from classroom.rosters.bulk import batches, insert
from classroom.rosters.known import Known
from classroom.rosters.models import Block, Claim, Retirement
from classroom.rosters.plan import EnrolmentRow, PersonRow, Plan, source_within
from classroom.rosters.scope import Scope

Item = TypeVar("Item")


def write(plan: Plan, scope: Scope, known: Known, report: Callable[[float], None]) -> None:
    if not plan.size:
        return
    district = scope.district or schools.create_district(next(iter(plan.schools.values())).name)
    writer = _Writer(plan, known, district, report)
    writer.schools()
    writer.classes()
    writer.retire_classes()
    writer.change_people()
    writer.add_people()
    writer.enrolments()
    writer.links()
    writer.sign_out()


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
        codes = _unused_codes()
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
        for row in (row for row in rows if row.pk > 0 and not row.is_archived):
            school_pk, stored = self.real(row.school_id), SchoolClass.objects.filter(pk=row.pk)
            stored.update(name=row.name, grade=row.grade, archived_at=None)
            if school_pk != self.known.classes[row.pk].school_id:
                stored.update(school=school_pk, year=years[school_pk])

    def retire_classes(self) -> None:
        now = timezone.now()
        retiring = [row.pk for row in self.plan.classes.values() if row.is_archived]
        for pks in batches(self.plan.returned + retiring):
            Retirement.objects.filter(school_class__in=pks).delete()
        for pks in self.counted(retiring):
            SchoolClass.objects.filter(pk__in=pks).update(archived_at=now)
            Retirement.objects.bulk_create(
                Retirement(school_class_id=pk, source=self.plan.source, archived_at=now)
                for pk in pks
            )

    def add_people(self) -> None:
        names = ("district_id", "password", *PersonRow._fields[1:])
        for batch in self.counted(row for row in self.plan.people.values() if row.pk < 0):
            # Nobody is signed in as them yet, so they can share it.
            marker = make_password(None)
            rows = [(self.district.pk, marker, *self._placed(row)[1:]) for row in batch]
            self.made.update(zip((row.pk for row in batch), insert(User, names, rows), strict=True))
            Block.objects.bulk_create(
                Block(user_id=self.real(row.pk), source=self.plan.source, marker=marker)
                for row in batch
                if not row.is_active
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
                for name, value in self._placed(row)._asdict().items()
                if value != getattr(before, name)
            }
            if row.role != Role.STUDENT:
                changes.pop("is_active", None)  # `sign_out` does it, with all that goes with it
            alike[tuple(changes.items())].append(row.pk)
        alike.pop((), None)
        for change, group in alike.items():
            for pks in self.counted(group):
                User.objects.filter(pk__in=pks).update(**dict(change))

    def _placed(self, row: PersonRow) -> PersonRow:
        return row._replace(school_id=row.school_id and self.real(row.school_id))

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
            new = [(self.real(user), self.real(at), *rest) for _pk, user, at, *rest in batch]
            made = insert(Enrolment, EnrolmentRow._fields[1:], new)
            self.made.update(zip((row.pk for row in batch), made, strict=True))
        for batch_of_claims in self.counted(self.plan.claims):
            claims = [(self.real(pk), self.plan.source, key) for pk, key in batch_of_claims]
            insert(Claim, ("enrolment_id", "source", "key"), claims)

    def links(self) -> None:
        for batch in self.counted(self.plan.links):
            new = defaultdict(list)
            for target, pk, source, value, within in batch:
                source = source_within(source, within and self.real(within))
                if value in self.known.ids.get((target, source), ()):
                    held = self.district.external_ids.filter(source=source, value=value)
                    held.filter(**{f"{target}__isnull": False}).update(**{target: self.real(pk)})
                else:
                    new[target].append((self.district.pk, source, value, self.real(pk)))
            for target, rows in new.items():
                insert(ExternalId, ("district_id", "source", "value", f"{target}_id"), rows)

    def sign_out(self) -> None:
        """Children who are blocked or leave a class go in bulk, as `end_sign_ins` would do it."""
        switched = {
            row.pk: row
            for row in self.plan.people.values()
            if row.pk > 0 and row.is_active != self.known.people[row.pk].is_active
        }
        blocked = {pk for pk, row in switched.items() if not row.is_active}
        children = {pk for pk in blocked | self.plan.leavers if self._is_active_child(pk)}
        for pks in batches(sorted(children)):
            User.objects.filter(pk__in=pks).update(password=make_password(None))
            Ask.objects.filter(student__in=pks).delete()
        for pks in batches(switched):
            Block.objects.filter(user__in=pks).delete()
            people = User.objects.filter(pk__in=pks)
            for teacher in people.exclude(role=Role.STUDENT):
                (staff.deactivate if teacher.pk in blocked else staff.reactivate)(teacher)
            Block.objects.bulk_create(
                Block(user_id=pk, source=self.plan.source, marker=password)
                for pk, password in people.filter(is_active=False).values_list("pk", "password")
            )
        broadcast.publish_from_afar(map(idle.topic, sorted(blocked | self.plan.leavers)))

    def _is_active_child(self, pk: int) -> bool:
        """Or was, before this import. One who stays blocked must keep their marker."""
        return self.known.people[pk].role == Role.STUDENT and self.known.people[pk].is_active


def _unused_codes() -> Iterator[str]:
    used = set(SchoolClass.objects.values_list("code", flat=True))
    while True:
        if (code := new_class_code()) not in used:
            used.add(code)
            yield code

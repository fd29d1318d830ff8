"""What an import would do: the rows to write, and the same in words.

Rows are plain tuples, since a district has hundreds of thousands. One yet to be made has a negative
`pk`, which other rows in the plan may refer to.
"""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import Any, NamedTuple


class SchoolRow(NamedTuple):
    pk: int
    name: str
    time_zone: str


class ClassRow(NamedTuple):
    pk: int
    school_id: int
    name: str
    grade: str
    is_archived: bool = False


class PersonRow(NamedTuple):
    pk: int
    role: str
    school_id: int | None
    given_name: str
    family_name: str
    grade: str
    email: str | None
    is_active: bool
    namesake_number: int | None = None

    @property
    def name(self) -> str:
        return f"{self.given_name} {self.family_name}".strip()

    @property
    def label(self) -> str:
        return f"{self.name} ({self.namesake_number})" if self.namesake_number else self.name


class EnrolmentRow(NamedTuple):
    pk: int
    user_id: int
    school_class_id: int
    role: str
    starts_on: date
    ends_on: date | None

    def covers(self, day: date) -> bool:
        return self.starts_on <= day and (self.ends_on is None or day < self.ends_on)


class Link(NamedTuple):
    """An external id to record. `target` is the field of `ExternalId` that holds `pk`."""

    target: str
    pk: int
    source: str
    value: str
    # Set where the id means something only within this school.
    within: int | None = None


def source_within(source: str, school_id: int | None) -> str:
    return source if school_id is None else f"{source}@{school_id}"


class Action(StrEnum):
    ADDED = "added"
    CHANGED = "changed"
    MOVED = "moved"
    LEAVES = "leaves"


class Change(NamedTuple):
    action: Action
    kind: str  # school, class, teacher or student
    name: str
    detail: str = ""


@dataclass
class Plan:
    source: str = ""
    # New rows, and changed ones as they will be.
    schools: dict[int, SchoolRow] = field(default_factory=dict)
    classes: dict[int, ClassRow] = field(default_factory=dict)
    people: dict[int, PersonRow] = field(default_factory=dict)
    enrolments: dict[int, EnrolmentRow] = field(default_factory=dict)
    # Enrolments that had yet to begin, so hold no history.
    cancelled: list[int] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    claims: list[tuple[int, str]] = field(default_factory=list)
    dropped_claims: list[int] = field(default_factory=list)
    # Classes that the source once retired, and now lists again.
    returned: list[int] = field(default_factory=list)
    # People who are taken out of a class today.
    leavers: set[int] = field(default_factory=set)

    changes: list[Change] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # Enrolments that the file speaks for, and those of them that it ends, or ends sooner.
    covered: int = 0
    removed: int = 0
    # The same for teachers, who are too few to show among the enrolments.
    teachers_covered: int = 0
    teachers_removed: int = 0
    # Children whom a class list lacks, and who stay unless removal is chosen.
    missing: list[str] = field(default_factory=list)

    @property
    def needs_consent(self) -> bool:
        return self.ends_many or self.deactivates_many

    @property
    def ends_many(self) -> bool:
        return self.removed * 5 > self.covered

    @property
    def deactivates_many(self) -> bool:
        """One teacher may be more than a fifth of a small school's."""
        return self.teachers_removed > 1 and self.teachers_removed * 5 > self.teachers_covered

    @property
    def size(self) -> int:
        """How many rows it writes."""
        return sum(map(len, self._writes()))

    def digest(self) -> str:
        """The same for two plans only if they write the same."""
        digest = hashlib.sha256(repr(self.needs_consent).encode())
        for rows in self._writes():
            each: Iterable[object] = rows.values() if isinstance(rows, dict) else rows
            for row in each:
                digest.update(repr(row).encode())
            digest.update(b"\n")
        return digest.hexdigest()

    def _writes(self) -> list[dict[int, Any] | list[Any]]:
        return [
            self.schools,
            self.classes,
            self.people,
            self.enrolments,
            self.cancelled,
            self.links,
            self.claims,
            self.dropped_claims,
            self.returned,
        ]

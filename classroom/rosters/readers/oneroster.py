"""OneRoster CSV 1.1 and 1.2, bulk and delta."""

from dataclasses import dataclass, field, replace
from typing import TypeVar

from django.utils.translation import gettext as _

from classroom.rosters.readers import limits, values
from classroom.rosters.readers.exports import Export, Record
from classroom.rosters.readers.faults import placed
from classroom.rosters.readers.oneroster_files import FILES, PARTS, Files
from classroom.rosters.readers.reading import Reading
from classroom.rosters.roster import (
    ClassRecord,
    EnrolmentRecord,
    Kind,
    PersonRecord,
    Refusal,
    Roster,
    SchoolRecord,
)

T = TypeVar("T")

KINDS = {"student": Kind.STUDENT, "teacher": Kind.TEACHER}
FAMILY = {"parent", "guardian", "relative"}
ENABLED = {"": True} | dict.fromkeys(("true", "1", "yes", "y"), True)
ENABLED |= dict.fromkeys(("false", "0", "no", "n"), False)


def read_oneroster(export: Export, keep_student_emails: bool) -> Reading:
    export.check_sizes(FILES)
    files = Files(export)
    reader = _Reader(files, keep_student_emails)
    roster = reader.read()
    roster.warnings = export.warnings.messages()
    return Reading(roster, f"OneRoster {files.version}", export.guessed_encoding)


@dataclass(slots=True)
class _User:
    """A row of users.csv, until its roles and classes have said what to make of it."""

    person: PersonRecord
    row: int
    roles: list[str] = field(default_factory=list)
    orgs: list[str] = field(default_factory=list)
    kind: Kind | None = None
    class_school: str = ""


class _Reader:
    def __init__(self, files: Files, keep_student_emails: bool) -> None:
        self.files = files
        self.warnings = files.export.warnings
        self.keep_student_emails = keep_student_emails
        self.orgs: dict[str, SchoolRecord] = {}
        self.school_keys: set[str] = set()
        self.classes: dict[str, ClassRecord] = {}
        self.users: dict[str, _User] = {}
        # Of parents and guardians, only the id is looked at.
        self.family: set[str] = set()
        self.roles: dict[str, list[tuple[str, str]]] = {}
        self.enrolments: list[EnrolmentRecord] = []

    def read(self) -> Roster:
        self._read_orgs()
        self._read_classes()
        self._read_roles()
        self._read_users()
        self._read_enrolments()
        roster = Roster(source="oneroster", classes=list(self.classes.values()))
        for user in self.users.values():
            self._add_person(user, roster)
        roster.schools = [org for key, org in self.orgs.items() if key in self.school_keys]
        roster.enrolments = self.enrolments
        roster.complete = frozenset(PARTS[file] for file in PARTS.keys() & self.files.bulk)
        return roster

    def _read_orgs(self) -> None:
        for record, key, gone in self.files.records("orgs.csv", "name"):
            name = "" if gone else record.title(values.SCHOOL_NAME_LENGTH, "name")
            _keep(self.orgs, key, SchoolRecord(key, name, gone), record)
            if record["type"].lower() in ("school", ""):
                self.school_keys.add(key)

    def _read_classes(self) -> None:
        for record, key, gone in self.files.records("classes.csv", "title", "schoolSourcedId"):
            school = record.id("schoolSourcedId", required=not gone)
            if gone:
                name = values.shortened(values.clean(record["title"]), values.CLASS_NAME_LENGTH)
            else:
                name = record.title(values.CLASS_NAME_LENGTH, "title", "classCode")
                if "orgs.csv" in self.files.bulk and school not in self.orgs:
                    raise record.refusal(
                        _("The school “%(id)s” isn’t in %(file)s."), id=school, file="orgs.csv"
                    )
                # Whatever its type, an org that has classes is a school to us.
                self.school_keys.add(school)
            grade = record.grade("grades")
            _keep(self.classes, key, ClassRecord(key, name, school, grade, gone), record)

    def _read_roles(self) -> None:
        for record, _key, gone in self.files.records("roles.csv", "userSourcedId", "role"):
            if gone:
                record.warn(
                    _("Deleting a role changes nothing here. Delete its enrolments or its user.")
                )
            else:
                roles = self.roles.setdefault(record.id("userSourcedId"), [])
                role = (record["role"].lower(), record.id("orgSourcedId", required=False))
                roles.insert(0 if record["roleType"].lower() == "primary" else len(roles), role)

    def _read_users(self) -> None:
        for record, key, gone in self.files.records("users.csv", "givenName", "familyName"):
            roles = self.roles.get(key) or [(record["role"].lower(), "")]
            names = [role for role, _org in roles if role]
            kind = next((KINDS[role] for role in names if role in KINDS), None)
            if names and set(names) <= FAMILY:
                self.family.add(key)
                continue
            orgs = [org for role, org in roles if org and KINDS.get(role) is kind]
            orgs += record.ids("primaryOrgSourcedId") + record.ids("orgSourcedIds")
            user = _User(self._person(record, key, kind, gone), record.row, names, orgs, kind)
            if (earlier := self.users.get(key)) and not record["status"]:
                # Some systems repeat a user for each school.
                if earlier.person != user.person:
                    raise record.used_twice(key)
                user.orgs = earlier.orgs + orgs
            self.users[key] = user
            limits.check_people(len(self.users))
        roleless = self.users and not any(user.roles for user in self.users.values())
        if roleless and "users.csv" in self.files.bulk and not self.files.export.has("roles.csv"):
            problem = _("Nobody has a role. The export needs roles.csv, or a role column.")
            raise Refusal(placed(problem, "users.csv"))

    def _person(self, record: Record, key: str, kind: Kind | None, gone: bool) -> PersonRecord:
        if gone and not record["givenName"]:
            return PersonRecord(kind or Kind.STUDENT, key, "", gone=True)
        given = "preferredGivenName" if values.clean(record["preferredGivenName"]) else "givenName"
        enabled = ENABLED.get(record["enabledUser"].lower())
        if enabled is None:
            raise record.refusal(
                _("enabledUser is “%(cell)s”, not true or false."), cell=record["enabledUser"]
            )
        wants_email = kind is not Kind.STUDENT or self.keep_student_emails
        return PersonRecord(
            kind or Kind.STUDENT,
            key,
            *record.name(given, "familyName"),
            grade=record.grade("grades"),
            email=record.email("email") if wants_email else "",
            enabled=enabled,
            gone=gone,
        )

    def _read_enrolments(self) -> None:
        unmatched = 0
        columns = ("classSourcedId", "userSourcedId", "role")
        for record, key, gone in self.files.records("enrollments.csv", *columns):
            person = record.id("userSourcedId", required=not gone)
            class_key = record.id("classSourcedId", required=not gone)
            user = self.users.get(person)
            kind = KINDS.get(record["role"].lower()) if record["role"] else user and user.kind
            if gone:
                removal = EnrolmentRecord(kind or Kind.STUDENT, person, class_key, key, gone=True)
                if kind or not record["role"]:
                    self.enrolments.append(removal)
            elif not kind:
                record.warn(
                    _("An enrolment with the role “%(role)s” was left out."), role=record["role"]
                )
            elif not user and person in self.family:
                record.warn(_("“%(id)s” is a parent, so their enrolment was left out."), id=person)
            elif "classes.csv" in self.files.bulk and class_key not in self.classes:
                record.warn_of_missing(class_key, "classes.csv")
                unmatched += 1
            elif "users.csv" in self.files.bulk and not user:
                record.warn_of_missing(person, "users.csv")
                unmatched += 1
            elif not user or self._can_enrol(record, user, kind, class_key):
                starts_on, ends_on = record.day("beginDate"), record.day("endDate")
                if starts_on and ends_on and ends_on < starts_on:
                    record.warn(_("This enrolment ends before it begins, so it was left out."))
                    continue
                self.enrolments.append(
                    EnrolmentRecord(kind, person, class_key, key, starts_on, ends_on)
                )
        self.files.export.check_mostly_matched("enrollments.csv", len(self.enrolments), unmatched)

    def _can_enrol(self, record: Record, user: _User, kind: Kind, class_key: str) -> bool:
        if user.person.gone:
            return False
        # A principal or an aide who takes a class is its teacher.
        if user.kind is None and (not user.roles or kind is Kind.TEACHER):
            user.kind = kind
        if user.kind is not kind:
            record.warn(
                _("“%(id)s” has the role %(role)s, so their enrolment as %(other)s was left out."),
                id=user.person.key,
                role=user.kind or user.roles[0],
                other=kind,
            )
            return False
        if not user.class_school:
            known = self.classes.get(class_key)
            user.class_school = (
                known.school_key if known else record.id("schoolSourcedId", required=False)
            )
        return True

    def _add_person(self, user: _User, roster: Roster) -> None:
        if user.kind is None:
            self._add_without_kind(user, roster)
            return
        school = self._school_of(user)
        if school or user.person.gone or "orgs.csv" not in self.files.bulk:
            roster.people.append(replace(self._as(user.kind, user), school_key=school))
        else:
            self._leave_out(user, _("“%(id)s” has no school and no class, and was left out."))

    def _add_without_kind(self, user: _User, roster: Roster) -> None:
        """An earlier import may have known what this one doesn't say."""
        if user.person.gone:
            roster.people += [self._as(kind, user) for kind in Kind]
        elif not user.roles and "roles.csv" in self.files.bulk:
            self._leave_out(user, _("“%(id)s” has no role, and was left out."))
        elif not user.roles:
            roster.amendments += [self._as(kind, user) for kind in Kind]
        elif "enrollments.csv" not in self.files.bulk:
            roster.amendments.append(self._as(Kind.TEACHER, user))

    def _as(self, kind: Kind, user: _User) -> PersonRecord:
        if kind is Kind.TEACHER:
            return replace(user.person, kind=kind, grade="")
        email = user.person.email if self.keep_student_emails else ""
        return replace(user.person, kind=kind, email=email)

    def _school_of(self, user: _User) -> str:
        schools = [org for org in user.orgs if org in self.school_keys]
        if schools:
            return schools[0]
        if user.class_school:
            return user.class_school
        if "orgs.csv" not in self.files.bulk:
            # It may be a school from an earlier import.
            return next((org for org in user.orgs if org not in self.orgs), "")
        return next(iter(self.school_keys)) if len(self.school_keys) == 1 else ""

    def _leave_out(self, user: _User, message: str) -> None:
        self.warnings.add(message, "users.csv", user.row, id=user.person.key)


def _keep(records: dict[str, T], key: str, value: T, record: Record) -> None:
    """In a delta a later row replaces an earlier one. In a bulk file they must agree."""
    if not record["status"] and records.get(key, value) != value:
        raise record.used_twice(key)
    records[key] = value

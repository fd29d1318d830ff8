"""Rosters and files for tests, and what the database holds afterwards."""

import zipfile
from dataclasses import replace

from classroom.people import access
from classroom.people.models import Enrolment, ExternalId, School, SchoolClass, User
from classroom.people.names import full_names
from classroom.rosters.models import Block, Claim, Retirement
from classroom.rosters.roster import (
    ClassRecord,
    EnrolmentRecord,
    Kind,
    Part,
    PersonRecord,
    Roster,
    SchoolRecord,
)


def child(name, key=None, **fields):
    given, _, family = name.partition(" ")
    return PersonRecord(Kind.STUDENT, key or given.lower(), given, family, **fields)


def staff(name, email="", key=None, **fields):
    given, _, family = name.partition(" ")
    return PersonRecord(Kind.TEACHER, key or given.lower(), given, family, email=email, **fields)


def export(classes, *, school="Hillside", source="oneroster", complete=Part):
    """From {class name: people}. A person may be a name, or come as (person, enrolment's dates)."""
    roster = Roster(source, [SchoolRecord(school, school)], complete=frozenset(complete))
    people = {}
    for name, members in classes.items():
        roster.classes.append(ClassRecord(name, name, school))
        for member in members:
            person, dates = member if isinstance(member, tuple) else (member, {})
            person = child(person) if isinstance(person, str) else person
            people[person.kind, person.key] = replace(person, school_key=school)
            key = f"{name}/{person.kind}/{person.key}" if source == "oneroster" else ""
            roster.enrolments.append(EnrolmentRecord(person.kind, person.key, name, key, **dates))
    roster.people = list(people.values())
    return roster


def together(*rosters):
    parts = ("schools", "classes", "people", "enrolments")
    joined = {part: [row for each in rosters for row in getattr(each, part)] for part in parts}
    return replace(rosters[0], **joined)


def clever_zip(path, children, *, teacher="Tom Vance", school="Hillside"):
    """One school and one section, from names."""
    people = [(f"s{name.split()[0]}", *name.split()) for name in children]
    files = {
        "schools": ["School_id,School_name", f"1,{school}"],
        "teachers": [
            "School_id,Teacher_id,First_name,Last_name,Teacher_email",
            f"1,t1,{teacher.replace(' ', ',')},tom@school.example",
        ],
        "students": ["School_id,Student_id,First_name,Last_name,Grade,DOB"]
        + [f"1,{key},{given},{family},2,2019-03-17" for key, given, family in people],
        "sections": ["School_id,Section_id,Teacher_id,Name", "1,c1,t1,Foxes"],
        "enrollments": ["School_id,Section_id,Student_id"] + [f"1,c1,{row[0]}" for row in people],
    }
    with zipfile.ZipFile(path, "w") as archive:
        for name, rows in files.items():
            archive.writestr(f"{name}.csv", "\n".join(rows) + "\n")
    return path


def children_in(school_class):
    if isinstance(school_class, str):
        school_class = SchoolClass.objects.get(name=school_class, archived_at=None)
    return sorted(full_names(access.students_in(school_class)).values())


def person(given_name):
    return User.objects.get(given_name=given_name)


def everything():
    models = (School, SchoolClass, User, Enrolment, ExternalId, Claim, Block, Retirement)
    return [list(model.objects.order_by("pk").values()) for model in models]


def lines(plan):
    return [(change.action, change.name) for change in plan.changes]

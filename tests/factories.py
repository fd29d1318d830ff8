"""Rows for tests, made directly."""

import itertools
from datetime import date

from classroom.people.models import District, Enrolment, Role, School, SchoolClass, SchoolYear, User

PASSWORD = "a-long-test-password"
_numbers = itertools.count(1)


def make_school(name="Hillside", district=None, time_zone="UTC"):
    district = district or District.objects.create(name=f"{name} district")
    school = School.objects.create(district=district, name=name, time_zone=time_zone)
    SchoolYear.objects.create(
        school=school, name="This year", starts_on=date(2000, 1, 1), ends_on=date(2100, 1, 1)
    )
    return school


def make_staff(school, name="Tess Cole", role=Role.TEACHER):
    given, _, family = name.partition(" ")
    user = User(
        role=role,
        district=school.district,
        school=school,
        given_name=given,
        family_name=family,
        email=f"staff{next(_numbers)}@school.example",
    )
    user.set_password(PASSWORD)
    user.save()
    return user


def enrol(user, school_class):
    role = Role.STUDENT if user.is_student else Role.TEACHER
    return Enrolment.objects.create(
        user=user, school_class=school_class, role=role, starts_on=date(2000, 1, 1)
    )


def make_class(school, *teachers, name="Owls"):
    school_class = SchoolClass.objects.create(school=school, year=school.years.first(), name=name)
    for teacher in teachers:
        enrol(teacher, school_class)
    return school_class


def make_student(school_class, name):
    given, _, family = name.partition(" ")
    school = school_class.school
    user = User(
        role=Role.STUDENT,
        district=school.district,
        school=school,
        given_name=given,
        family_name=family,
    )
    user.set_unusable_password()
    user.save()
    enrol(user, school_class)
    return user

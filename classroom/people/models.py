import secrets

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

# No vowels, so that no code spells a word, and nothing that a child could read two ways.
CODE_ALPHABET = "BCDFGHJKMNPRTWXY34679"


def new_class_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _i in range(6))


def new_salt() -> str:
    return secrets.token_hex(16)


class Role(models.TextChoices):
    ADMINISTRATOR = "administrator", _("Administrator")
    TEACHER = "teacher", _("Teacher")
    STUDENT = "student", _("Student")


class District(models.Model):
    name = models.CharField(_("name"), max_length=200)

    def __str__(self) -> str:
        return self.name


class School(models.Model):
    district = models.ForeignKey(District, models.PROTECT, related_name="schools")
    name = models.CharField(_("name"), max_length=200)
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")

    def __str__(self) -> str:
        return self.name


class SchoolYear(models.Model):
    school = models.ForeignKey(School, models.PROTECT, related_name="years")
    name = models.CharField(max_length=40)
    starts_on = models.DateField()
    ends_on = models.DateField()

    def __str__(self) -> str:
        return self.name


class User(AbstractBaseUser):
    role = models.CharField(max_length=16, choices=Role)
    district = models.ForeignKey(District, models.PROTECT, related_name="users")
    # An administrator with no school administers the whole district.
    school = models.ForeignKey(School, models.PROTECT, null=True, blank=True, related_name="users")
    given_name = models.CharField(_("first name"), max_length=100)
    family_name = models.CharField(_("last name"), max_length=100, blank=True)
    email = models.EmailField(_("email"), unique=True, null=True, blank=True)
    grade = models.CharField(_("grade"), max_length=16, blank=True)
    picture_salt = models.CharField(max_length=32, default=new_salt)
    is_active = models.BooleanField(default=True)

    objects = BaseUserManager["User"]()

    USERNAME_FIELD = "email"

    def __str__(self) -> str:
        return self.full_name

    @property
    def full_name(self) -> str:
        return f"{self.given_name} {self.family_name}".strip()

    @property
    def is_student(self) -> bool:
        return self.role == Role.STUDENT

    @property
    def is_administrator(self) -> bool:
        return self.role == Role.ADMINISTRATOR


class SchoolClass(models.Model):
    school = models.ForeignKey(School, models.PROTECT, related_name="classes")
    year = models.ForeignKey(SchoolYear, models.PROTECT, related_name="classes")
    name = models.CharField(_("class name"), max_length=100)
    grade = models.CharField(_("grade"), max_length=16, blank=True)
    code = models.CharField(max_length=12, unique=True, default=new_class_code)

    def __str__(self) -> str:
        return self.name


class Enrolment(models.Model):
    """A teacher's or child's time in a class. Leaving sets `ends_on`, which is exclusive."""

    user = models.ForeignKey(User, models.CASCADE, related_name="enrolments")
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="enrolments")
    role = models.CharField(max_length=16, choices=Role)
    starts_on = models.DateField(default=timezone.localdate)
    ends_on = models.DateField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.user} in {self.school_class}"

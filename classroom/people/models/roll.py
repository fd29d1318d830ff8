"""Schools, their classes and the people in them."""

import secrets
from datetime import date
from typing import ClassVar
from zoneinfo import ZoneInfo

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

# No vowels, so that no code spells a word, and nothing that a child could read two ways.
CODE_ALPHABET = "BCDFGHJKMNPRTWXY34679"
NAME_LENGTH = 100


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
    name = models.CharField(_("school name"), max_length=200)
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)


class SchoolYear(models.Model):
    """As with an enrolment, `ends_on` is exclusive."""

    school = models.ForeignKey(School, models.PROTECT, related_name="years")
    name = models.CharField(max_length=40)
    starts_on = models.DateField()
    ends_on = models.DateField()

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(ends_on__gt=F("starts_on")), name="year_in_order"),
            models.UniqueConstraint(fields=["school", "starts_on"], name="one_year_per_start"),
        ]

    def __str__(self) -> str:
        return self.name


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(email__iexact=username or "")


class User(AbstractBaseUser):
    role = models.CharField(_("role"), max_length=16, choices=Role)
    district = models.ForeignKey(District, models.PROTECT, related_name="users")
    # An administrator with no school administers the whole district.
    school = models.ForeignKey(School, models.PROTECT, null=True, blank=True, related_name="users")
    given_name = models.CharField(_("first name"), max_length=NAME_LENGTH)
    family_name = models.CharField(_("last name"), max_length=NAME_LENGTH, blank=True)
    # Given when two children of one name first share a class, and kept if the other one leaves.
    namesake_number = models.PositiveSmallIntegerField(null=True, blank=True)
    email = models.EmailField(_("email"), unique=True, null=True, blank=True)
    grade = models.CharField(_("grade"), max_length=16, blank=True)
    # Blank follows the browser.
    language = models.CharField(_("language"), max_length=16, blank=True)
    speech = models.BooleanField(_("read prompts aloud"), default=False)
    picture_salt = models.CharField(max_length=32, default=new_salt)
    badge_salt = models.CharField(max_length=32, default=new_salt)
    is_active = models.BooleanField(default=True)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "email"

    class Meta:
        constraints = [
            models.UniqueConstraint(Lower("email"), name="email_unique_in_any_case"),
            models.CheckConstraint(condition=Q(role__in=Role.values), name="user_role_known"),
            models.CheckConstraint(condition=~Q(given_name=""), name="user_has_a_name"),
            models.CheckConstraint(
                condition=Q(school__isnull=False) | Q(role=Role.ADMINISTRATOR),
                name="only_administrators_lack_a_school",
            ),
        ]

    def __str__(self) -> str:
        return self.full_name

    @property
    def full_name(self) -> str:
        return f"{self.given_name} {self.family_name}".strip()

    @property
    def is_student(self) -> bool:
        return self.role == Role.STUDENT

    @property
    def has_password(self) -> bool:
        return bool(self.password) and self.has_usable_password()

    @property
    def is_newcomer(self) -> bool:
        """Of staff: they have no password, and have never come in by single sign-on."""
        return self.last_login is None and not self.has_password

    @property
    def is_administrator(self) -> bool:
        return self.role == Role.ADMINISTRATOR

    @property
    def administers_district(self) -> bool:
        return self.is_administrator and self.school_id is None


class SchoolClass(models.Model):
    school = models.ForeignKey(School, models.PROTECT, related_name="classes")
    year = models.ForeignKey(SchoolYear, models.PROTECT, related_name="classes")
    name = models.CharField(_("class name"), max_length=100)
    grade = models.CharField(_("grade"), max_length=16, blank=True)
    code = models.CharField(max_length=12, unique=True, default=new_class_code)
    # An archived class keeps its reports, but nobody joins or plays in it.
    archived_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name


class Enrolment(models.Model):
    """A teacher's or child's time in a class, in the school's own dates.

    Leaving sets `ends_on`, which is exclusive.
    """

    user = models.ForeignKey(User, models.CASCADE, related_name="enrolments")
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="enrolments")
    role = models.CharField(max_length=16, choices=Role)
    starts_on = models.DateField()
    ends_on = models.DateField(null=True, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(ends_on=None) | Q(ends_on__gte=F("starts_on")),
                name="enrolment_in_order",
            ),
            models.CheckConstraint(
                condition=Q(role__in=[Role.TEACHER, Role.STUDENT]), name="enrolment_role_known"
            ),
            models.UniqueConstraint(
                fields=["user", "school_class"],
                condition=Q(ends_on=None),
                name="one_open_enrolment",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user} in {self.school_class}"


class ExternalId(models.Model):
    """What another system calls one of our people, classes or schools.

    A source is one namespace of ids. Where a system's teacher and student ids may collide, they
    are two sources.
    """

    district = models.ForeignKey(District, models.CASCADE, related_name="external_ids")
    source = models.CharField(max_length=255)
    value = models.CharField(max_length=255)
    user = models.ForeignKey(
        User, models.CASCADE, null=True, blank=True, related_name="external_ids"
    )
    school_class = models.ForeignKey(
        SchoolClass, models.CASCADE, null=True, blank=True, related_name="external_ids"
    )
    school = models.ForeignKey(
        School, models.CASCADE, null=True, blank=True, related_name="external_ids"
    )

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(user__isnull=False, school_class=None, school=None)
                | Q(user=None, school_class__isnull=False, school=None)
                | Q(user=None, school_class=None, school__isnull=False),
                name="external_id_names_one_thing",
            ),
            *(
                models.UniqueConstraint(
                    fields=["district", "source", "value"],
                    condition=Q((f"{target}__isnull", False)),
                    name=f"one_{target}_per_external_id",
                )
                for target in ("user", "school_class", "school")
            ),
        ]

    def __str__(self) -> str:
        return f"{self.source}: {self.value}"

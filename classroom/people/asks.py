"""Children who can't sign in ask from their own device, and a teacher lets that device in."""

import secrets
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from classroom.people import access, throttle
from classroom.people.actions.classes import lock_class
from classroom.people.devices import Device
from classroom.people.models import Ask, SchoolClass, User
from classroom.people.names import short_names, sort_key

ASK_LASTS = timedelta(minutes=10)
GRANT_LASTS = timedelta(minutes=1)
# A screen that has stopped waiting leaves the teacher's list.
GONE_AFTER = timedelta(seconds=30)
RECORD_EVERY = timedelta(seconds=10)
MOST_FOR_A_CHILD = 3
NUMBERS = range(10, 100)


@dataclass(frozen=True)
class Asker:
    ask_id: int
    name: str
    number: int
    has_a_rival: bool  # another device claims to be the same child


@dataclass(frozen=True)
class Door:
    """Who is stuck outside, as a teacher sees it."""

    asking: list[Asker]
    locked: list[tuple[int, str]]
    devices_are_locked: bool

    def __bool__(self) -> bool:
        return bool(self.asking or self.locked or self.devices_are_locked)


@transaction.atomic
def ask(device: Device, school_class: SchoolClass, student: User) -> None:
    """Asking again keeps the number. Asking as someone else is a new ask, with a new button."""
    lock_class(school_class)
    if ask_at(device, student):
        return
    Ask.objects.filter(device=device.digest).delete()
    own = school_class.asks.filter(student=student).order_by("-pk")
    own_numbers = {each.number for each in own}
    Ask.objects.filter(pk__in=[each.pk for each in own[MOST_FOR_A_CHILD - 1 :]]).delete()
    unused = set(NUMBERS) - set(school_class.asks.values_list("number", flat=True)) - own_numbers
    now = timezone.now()
    Ask.objects.get_or_create(
        device=device.digest,
        defaults={
            "student": student,
            "school_class": school_class,
            "number": secrets.choice(list(unused or set(NUMBERS) - own_numbers)),
            "expires_at": now + ASK_LASTS,
            "seen_at": now,
        },
    )


def ask_at(device: Device, student: User) -> Ask | None:
    return _live().filter(device=device.digest, student=student).first()


def keep_waiting(device: Device) -> bool:
    """Note that the device's screen is still there. False once there is nothing to wait for."""
    waiting, now = _live().filter(device=device.digest, is_granted=False).first(), timezone.now()
    if waiting and now - waiting.seen_at >= RECORD_EVERY:
        Ask.objects.filter(pk=waiting.pk).update(seen_at=now)
    return waiting is not None


def withdraw(device: Device) -> None:
    Ask.objects.filter(device=device.digest).delete()


def use_grant(device: Device, student: User) -> bool:
    """True once, and only on the device that the teacher let in."""
    return _live().filter(device=device.digest, student=student, is_granted=True).delete()[0] > 0


@transaction.atomic
def grant(school_class: SchoolClass, students: QuerySet[User], ask_id: int) -> User | None:
    """The child who may now come in, or None if that device has stopped asking."""
    lock_class(school_class)
    chosen = _waiting(school_class).filter(pk=ask_id, student__in=students).first()
    if chosen is None:
        return None
    Ask.objects.filter(student=chosen.student).exclude(pk=ask_id).delete()
    Ask.objects.filter(pk=ask_id, is_granted=False).update(
        is_granted=True, expires_at=timezone.now() + GRANT_LASTS
    )
    return chosen.student


def door_of(school_class: SchoolClass, students: Iterable[User]) -> Door:
    asks = list(_waiting(school_class).filter(is_granted=False).order_by("pk"))
    locks = throttle.locks_in(school_class)
    names: dict[int, str] = {}
    if asks or locks.student_ids:
        everyone = short_names(access.students_in(school_class))
        names = {each.pk: everyone[each.pk] for each in students if each.pk in everyone}
    devices = Counter(each.student_id for each in asks)
    locked = [(pk, name) for pk, name in names.items() if pk in locks.student_ids]
    return Door(
        asking=[
            Asker(each.pk, names[each.student_id], each.number, devices[each.student_id] > 1)
            for each in asks
            if each.student_id in names
        ],
        locked=sorted(locked, key=lambda row: sort_key(row[1])),
        devices_are_locked=locks.a_device or locks.new_devices,
    )


def forget_old_asks() -> None:
    Ask.objects.filter(expires_at__lte=timezone.now()).delete()


def _live() -> QuerySet[Ask]:
    return Ask.objects.filter(expires_at__gt=timezone.now())


def _waiting(school_class: SchoolClass) -> QuerySet[Ask]:
    return _live().filter(school_class=school_class, seen_at__gt=timezone.now() - GONE_AFTER)

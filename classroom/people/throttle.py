"""Limits on guessing class codes, pictures and passwords. docs/people.md explains the figures.

A device that the person has signed in on answers only for its own failures. All other devices
share one allowance, so a stranger gains nothing by dropping cookies and can't lock that device.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TypeVar

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from classroom.people import access, pictures
from classroom.people.devices import REMEMBERED_FOR, Device
from classroom.people.models import Failure, KnownDevice, SchoolClass, User

QUARTER_HOUR = timedelta(minutes=15)
DAY = timedelta(days=1)

# The most failures allowed within each period.
Limits = dict[timedelta, int]
# Which failures count against a try, and how many of them are too many.
Rule = tuple[Q, Limits]
Outcome = TypeVar("Outcome")

PICTURES_PER_CHILD: Limits = {QUARTER_HOUR: 5, DAY: 15}
PICTURES_PER_DEVICE: Limits = {QUARTER_HOUR: 15}
CODES_PER_DEVICE: Limits = {timedelta(minutes=5): 10, DAY: 100}
CODES_PER_ADDRESS: Limits = {timedelta(hours=1): 3_000, DAY: 10_000}
PASSWORDS_PER_EMAIL: Limits = {QUARTER_HOUR: 10, DAY: 50}
PASSWORDS_PER_ADDRESS: Limits = {QUARTER_HOUR: 200}
FORGOTTEN_PER_EMAIL: Limits = {timedelta(hours=1): 3, DAY: 6}
FORGOTTEN_PER_ADDRESS: Limits = {timedelta(hours=1): 60}


def pictures_per_class(children: int) -> Limits:
    return {DAY: max(40, 4 * children)}


class Locked(Exception):
    """There have been too many failures, so this try was not looked at."""


def try_code(device: Device, code: str) -> SchoolClass | None:
    known = KnownDevice.objects.filter(device=device.digest).exists()
    failure = Failure(
        kind=Failure.Kind.CODE,
        at=timezone.now(),
        device=device.digest,
        address=device.address,
        on_known_device=known,
    )
    rules = [(Q(device=device.digest), CODES_PER_DEVICE)]
    if not known:
        rules.append((Q(address=device.address, on_known_device=False), CODES_PER_ADDRESS))
    return _attempt(failure, rules, SchoolClass.objects.filter(code=code, archived_at=None).first)


def try_pictures(
    device: Device, school_class: SchoolClass, student: User, keys: Sequence[str]
) -> bool:
    failure, rules = _picture_rules(device, school_class, student)
    if not _attempt(failure, rules, lambda: pictures.are_right(student, keys)):
        return False
    forgive(student, device)
    return True


def forgive(student: User, device: Device) -> None:
    """The child's own slips. Guesses made on other devices still count."""
    Failure.objects.filter(student=student, device=device.digest).delete()


def pictures_are_locked(device: Device, school_class: SchoolClass, student: User) -> bool:
    return _over_limit(*_picture_rules(device, school_class, student))


def try_password(device: Device, email: str, check: Callable[[], User | None]) -> User | None:
    """Counts by the email typed, so that a lock doesn't tell whether the account exists."""
    known = KnownDevice.objects.filter(device=device.digest, user__email__iexact=email).exists()
    failure = Failure(
        kind=Failure.Kind.PASSWORD,
        at=timezone.now(),
        device=device.digest,
        address=device.address,
        email=_email_digest(email),
        on_known_device=known,
    )
    if known:
        rules = [(Q(email=failure.email, device=device.digest), PASSWORDS_PER_EMAIL)]
    else:
        rules = [
            (Q(email=failure.email, on_known_device=False), PASSWORDS_PER_EMAIL),
            (Q(address=device.address, on_known_device=False), PASSWORDS_PER_ADDRESS),
        ]
    if user := _attempt(failure, rules, check):
        Failure.objects.filter(email=failure.email, device=device.digest).delete()
    return user


def count_forgotten(device: Device, email: str) -> None:
    """Every request for a password link counts, whether or not the account exists."""
    request = Failure(
        kind=Failure.Kind.FORGOTTEN,
        at=timezone.now(),
        device=device.digest,
        address=device.address,
        email=_email_digest(email),
        on_known_device=False,
    )
    rules = [
        (Q(email=request.email), FORGOTTEN_PER_EMAIL),
        (Q(address=device.address), FORGOTTEN_PER_ADDRESS),
    ]
    if _over_limit(request, rules):
        raise Locked
    request.save()


def _email_digest(email: str) -> str:
    return salted_hmac("email", email.lower(), algorithm="sha256").hexdigest()


def _picture_rules(
    device: Device, school_class: SchoolClass, student: User
) -> tuple[Failure, list[Rule]]:
    known = student.known_devices.filter(device=device.digest).exists()
    failure = Failure(
        kind=Failure.Kind.PICTURES,
        at=timezone.now(),
        device=device.digest,
        student=student,
        school_class=school_class,
        on_known_device=known,
    )
    if known:
        return failure, [(Q(student=student, device=device.digest), PICTURES_PER_CHILD)]
    children = access.students_in(school_class).count()
    return failure, [
        (Q(student=student, on_known_device=False), PICTURES_PER_CHILD),
        (Q(device=device.digest, on_known_device=False), PICTURES_PER_DEVICE),
        (Q(school_class=school_class, on_known_device=False), pictures_per_class(children)),
    ]


def _attempt(failure: Failure, rules: Sequence[Rule], check: Callable[[], Outcome]) -> Outcome:
    """Call outside a transaction: other requests must see the row at once."""
    if _over_limit(failure, rules):
        raise Locked
    # Counted as wrong until shown right. Simultaneous tries then see each other, and no lock is
    # held while a password is hashed.
    failure.save()
    if _over_limit(failure, rules):
        failure.delete()
        raise Locked
    if outcome := check():
        failure.delete()
    return outcome


def _over_limit(failure: Failure, rules: Sequence[Rule]) -> bool:
    others = Failure.objects.filter(kind=failure.kind).exclude(pk=failure.pk)
    return any(
        others.filter(counted, at__gt=failure.at - period).count() >= most
        for counted, limits in rules
        for period, most in limits.items()
    )


@dataclass(frozen=True)
class Locks:
    student_ids: frozenset[int]
    a_device: bool
    new_devices: bool


def locks_in(school_class: SchoolClass) -> Locks:
    """What the teacher is shown: who and what would be refused now."""
    now = timezone.now()
    by_child: defaultdict[tuple[int, str | None], list[datetime]] = defaultdict(list)
    by_device: defaultdict[str, list[datetime]] = defaultdict(list)
    by_class: list[datetime] = []
    for failure in _failures_of(school_class).filter(at__gt=now - DAY):
        assert failure.student_id is not None
        own_device = failure.device if failure.on_known_device else None
        by_child[failure.student_id, own_device].append(failure.at)
        if not failure.on_known_device:
            by_device[failure.device].append(failure.at)
            if failure.school_class_id == school_class.pk:
                by_class.append(failure.at)

    def reach(times: list[datetime], limits: Limits) -> bool:
        return any(
            sum(at > now - period for at in times) >= most for period, most in limits.items()
        )

    return Locks(
        student_ids=frozenset(
            student_id
            for (student_id, _device), times in by_child.items()
            if reach(times, PICTURES_PER_CHILD)
        ),
        a_device=any(reach(times, PICTURES_PER_DEVICE) for times in by_device.values()),
        new_devices=reach(by_class, pictures_per_class(access.students_in(school_class).count())),
    )


def _failures_of(school_class: SchoolClass) -> QuerySet[Failure]:
    return Failure.objects.filter(
        Q(school_class=school_class) | Q(student__in=access.students_in(school_class))
    )


def unlock_class(school_class: SchoolClass) -> None:
    _failures_of(school_class).delete()


def unlock(user: User) -> None:
    Failure.objects.filter(student=user).delete()
    if user.email:
        Failure.objects.filter(email=_email_digest(user.email)).delete()


def forget_old_failures() -> None:
    """Drop failures that no limit looks at any more, and devices whose cookie has expired."""
    now = timezone.now()
    Failure.objects.filter(at__lte=now - DAY).delete()
    KnownDevice.objects.filter(last_used_at__lte=now - REMEMBERED_FOR).delete()

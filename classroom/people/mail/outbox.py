import logging
from collections.abc import Iterable

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone, translation

from classroom.celery import app
from classroom.people import access, languages, throttle
from classroom.people.devices import Device
from classroom.people.models import PasswordMail, User
from classroom.people.password_links import may_have_a_link

logger = logging.getLogger(__name__)

Kind = PasswordMail.Kind


def is_available() -> bool:
    return settings.MAIL_SERVER is not None


def send_links(people: QuerySet[User], *, asked_by: User) -> None:
    """Someone whose email hasn't gone yet still gets only one."""
    mails = [
        _mail(person, Kind.INVITATION if person.is_newcomer else Kind.RESET, asked_by)
        for person in people.filter(may_have_a_link())
    ]
    _owe(mails, "asked_by")
    wake_worker()


@transaction.atomic
def forgot_password(device: Device, email: str) -> None:
    """Raises `throttle.Locked`. With or without an account, it is one commit and one task."""
    throttle.count_forgotten(device, email)
    people = User.objects.filter(may_have_a_link(), email__iexact=email)
    # A stranger's request must not turn a waiting invitation into a short-lived link.
    unowed = people.exclude(password_mail__due_at__isnull=False)
    _owe(_mail(person, Kind.FORGOTTEN, None) for person in unowed)
    wake_worker()


def failures_for(administrator: User) -> QuerySet[PasswordMail]:
    return PasswordMail.objects.filter(user__in=access.staff_for(administrator)).exclude(problem="")


def try_again(failures: QuerySet[PasswordMail]) -> None:
    failures.update(due_at=timezone.now(), problem="")
    wake_worker()


def wake_worker() -> None:
    transaction.on_commit(_queue_task)


def _queue_task() -> None:
    try:
        app.send_task("classroom.people.tasks.send_mail", retry=False, ignore_result=True)
    except Exception:  # kombu passes on whatever its transport's library raises
        logger.warning("Could not reach the task queue. Email waits for the next sweep.")


def _mail(person: User, kind: Kind, asked_by: User | None) -> PasswordMail:
    return PasswordMail(
        user=person,
        kind=kind,
        asked_by=asked_by,
        language=languages.offered(person.language) or translation.get_language(),
        due_at=timezone.now(),
    )


def _owe(mails: Iterable[PasswordMail], *also_replacing: str) -> None:
    PasswordMail.objects.bulk_create(
        mails,
        batch_size=500,
        update_conflicts=True,
        unique_fields=["user"],
        update_fields=["kind", "language", "due_at", "sent_at", "problem", *also_replacing],
    )

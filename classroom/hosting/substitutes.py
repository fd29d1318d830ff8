"""Making, judging and withdrawing substitutes' links."""

from datetime import date, datetime, timedelta
from enum import StrEnum
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from classroom.assignments.models import Assignment
from classroom.hosting.models import SubstituteLink
from classroom.people import tokens
from classroom.people.access import classes_for
from classroom.people.models import User

KEPT_FOR = timedelta(days=30)


class Standing(StrEnum):
    WORKS = "works"
    TOO_EARLY = "too_early"
    EXPIRED = "expired"
    WITHDRAWN = "withdrawn"


def make_link(
    assignment: Assignment, made_by: User, day: date, form_key: UUID
) -> tuple[SubstituteLink, str]:
    """The link and its token, which isn't stored. Sending a form twice gives the same one."""
    seed = f"{form_key}/{assignment.pk}/{made_by.pk}/{day}"
    token = salted_hmac("substitute", seed, algorithm="sha256").hexdigest()[:32]
    link, _is_new = assignment.substitute_links.get_or_create(
        token_digest=tokens.digest(token), defaults={"day": day, "made_by": made_by}
    )
    return link, token


def withdraw(link: SubstituteLink, now: datetime) -> bool:
    """False if it had been already."""
    return bool(all_links().filter(pk=link.pk, withdrawn_at=None).update(withdrawn_at=now))


def all_links() -> QuerySet[SubstituteLink]:
    return SubstituteLink.objects.select_related("assignment__school_class__school", "made_by")


def standing_of(link: SubstituteLink) -> Standing:
    """A link lends its maker's right to run the class, so it goes when theirs does."""
    school_class, maker = link.assignment.school_class, link.made_by
    today = school_class.school.today()
    if link.withdrawn_at:
        return Standing.WITHDRAWN
    if link.day < today:
        return Standing.EXPIRED
    if not (maker.is_active and classes_for(maker).filter(pk=school_class.pk).exists()):
        return Standing.WITHDRAWN
    return Standing.WORKS if link.day == today else Standing.TOO_EARLY


def forget_old_links() -> None:
    SubstituteLink.objects.filter(day__lt=timezone.now().date() - KEPT_FOR).delete()

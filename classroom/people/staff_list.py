"""The staff list: who is on it, and how far each has got with signing in."""

from dataclasses import dataclass

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.core.paginator import Page, Paginator
from django.db.models import Max, Q, QuerySet

from classroom.people import access, password_links
from classroom.people.mail import outbox
from classroom.people.models import Role, User
from classroom.people.names import sort_key, tidy

PER_PAGE = 50


def newcomers(people: QuerySet[User]) -> QuerySet[User]:
    """As `User.is_newcomer`: those who have no password, and have never come in without one."""
    no_password = Q(password__startswith=UNUSABLE_PASSWORD_PREFIX) | Q(password="")
    return people.filter(no_password, is_active=True, last_login=None)


def invitable(administrator: User) -> QuerySet[User]:
    """Whom "invite all" is for. By email it skips those whose invitation still stands."""
    people = newcomers(access.staff_for(administrator)).filter(password_links.may_have_a_link())
    if not outbox.is_available():
        return people.filter(pk__in=access.staff_wholly_under(administrator))
    invited = Q(pk__in=password_links.live().values("user"))
    unsent = Q(password_mail__isnull=False, password_mail__sent_at=None)
    return people.exclude(invited).exclude(pk__in=User.objects.filter(unsent))


@dataclass(frozen=True)
class Listing:
    page: "Page[int]"
    people: list[User]


def listing(administrator: User, *, words: str, show: str, page: str | None) -> Listing:
    people = access.staff_for(administrator)
    people = {
        "new": newcomers(people),
        "unsent": people.filter(password_mail__in=outbox.failures_for(administrator)),
        "administrators": people.filter(role=Role.ADMINISTRATOR, is_active=True),
        "deactivated": people.filter(is_active=False),
    }.get(show, people)
    found = Paginator(_matching(people, words), PER_PAGE).get_page(page)
    shown = with_standing(User.objects.all()).in_bulk(list(found))
    return Listing(found, [shown[pk] for pk in found if pk in shown])


def with_standing(people: QuerySet[User]) -> QuerySet[User]:
    """With what people/standing.html reads."""
    is_live = Q(password_links__in=password_links.live())
    return people.select_related("school", "password_mail").annotate(
        link_expires_at=Max("password_links__expires_at", filter=is_live)
    )


def _matching(people: QuerySet[User], words: str) -> list[int]:
    """In Python, so that "jose" finds José on either database."""
    wanted = sort_key(tidy(words)).split()
    rows = people.values_list("pk", "given_name", "family_name", "email", "school__name")
    keys = {pk: sort_key(" ".join(filter(None, parts))) for pk, *parts in rows}
    return sorted(
        (pk for pk in keys if all(word in keys[pk] for word in wanted)), key=keys.__getitem__
    )

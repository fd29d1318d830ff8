"""Hands every row that names the duplicate to the child who is kept.

A plain foreign key to `User` is repointed with no code here. One that a constraint covers could
clash, so it needs an entry in `RULES`, which a test insists on.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, TypeAlias

from django.db.models import F, Field, Max, Model, Q, QuerySet

from classroom.assignments.models import KeepApart
from classroom.operations.school_year import seats
from classroom.people.models import Enrolment, User
from classroom.play.models import Arrival, ExtraSum, Seat, Transfer


@dataclass(frozen=True)
class Pair:
    kept: User
    duplicate: User
    now: datetime


Relation: TypeAlias = "Field[Any, Any]"
# Clears the way. Whatever still names the duplicate afterwards is repointed.
Rule = Callable[[Relation, Pair], None]


def relations(model: type[Model] = User) -> Iterator[Relation]:
    """Every column that holds one of its ids, those of many-to-many tables included."""
    for each in model._meta.get_fields(include_hidden=True):
        if each.auto_created and not each.concrete and not each.many_to_many:
            yield each.remote_field  # type: ignore[misc]


def name_of(relation: Relation) -> str:
    return f"{relation.model._meta.label}.{relation.name}"


def hand_over(pair: Pair) -> None:
    for relation in relations():
        if rule := RULES.get(name_of(relation)):
            rule(relation, pair)
    for relation in relations():
        _rows(relation, pair.duplicate).update(**{relation.name: pair.kept})


def _rows(relation: Relation, target: Model) -> QuerySet[Any]:
    return relation.model._base_manager.filter(**{relation.name: target})


def _drop(relation: Relation, pair: Pair) -> None:
    """It belongs to the card that stops working."""
    _rows(relation, pair.duplicate).delete()


def _one_for_each(column: str) -> Rule:
    """Where both have a row with the same value in that column, the kept child's stands."""

    def rule(relation: Relation, pair: Pair) -> None:
        taken = _rows(relation, pair.kept).values(column)
        _rows(relation, pair.duplicate).filter(**{f"{column}__in": taken}).delete()

    return rule


def _join_enrolments(_relation: Relation, pair: Pair) -> None:
    """Stays in one class that overlap become one stay."""
    both = Enrolment.objects.filter(user__in=[pair.kept, pair.duplicate])
    joined: list[Enrolment] = []
    for stay in both.order_by("school_class", "starts_on", "pk"):
        last = joined[-1] if joined and joined[-1].school_class_id == stay.school_class_id else None
        if last and stay.starts_on <= (last.ends_on or date.max):
            last.ends_on = max(last.ends_on, stay.ends_on, key=lambda day: day or date.max)
            for relation in relations(Enrolment):  # such as a roster's claim to it
                _rows(relation, stay).update(**{relation.name: last})
        else:
            joined.append(stay)
    both.exclude(pk__in=[stay.pk for stay in joined]).delete()
    Enrolment.objects.bulk_update(joined, ["ends_on"])


def _one_arrival(_relation: Relation, pair: Pair) -> None:
    """The one that got further stands. Seats and answers are kept from both."""
    theirs = Arrival.objects.select_related("table")
    kept = {arrival.assignment_id: arrival for arrival in theirs.filter(student=pair.kept)}
    for arrival in theirs.filter(student=pair.duplicate, assignment__in=kept):
        own = kept[arrival.assignment_id]
        seats.give_up(own if arrival.table and not own.table else arrival, pair.now)


def _one_sheet_of_sums(_relation: Relation, pair: Pair) -> None:
    """A sum is dealt from the child's id, so an open one would change if it stayed open."""
    sums = ExtraSum.objects.filter(student=pair.duplicate)
    sums.filter(closed_at=None).update(closed_at=pair.now)
    own = ExtraSum.objects.filter(student=pair.kept, assignment__in=sums.values("assignment"))
    for assignment_id, last in own.values_list("assignment").annotate(Max("number")):
        sums.filter(assignment=assignment_id).update(
            student=pair.kept, number=F("number") + last + 1
        )


def _keep_apart(_relation: Relation, pair: Pair) -> None:
    for row in KeepApart.objects.filter(Q(first=pair.duplicate) | Q(second=pair.duplicate)):
        row.delete()
        for other in {row.first_id, row.second_id} - {pair.duplicate.pk, pair.kept.pk}:
            first, second = sorted([pair.kept.pk, other])
            KeepApart.objects.get_or_create(
                school_class_id=row.school_class_id, first_id=first, second_id=second
            )


def _one_place_on_a_seat(relation: Relation, pair: Pair) -> None:
    # Undoing a move must not take the child from a seat that they had under the other name.
    for receiver, other in ((pair.kept, pair.duplicate), (pair.duplicate, pair.kept)):
        given = Transfer.objects.filter(
            receiver=receiver, seat__in=Seat.objects.filter(students=other)
        )
        given.update(receiver_was_seated=True)
    _one_for_each("seat")(relation, pair)


RULES: dict[str, Rule] = {
    "account.EmailAddress.user": _drop,  # allauth's, which sign-in doesn't read
    "people.Ask.student": _drop,
    "people.Enrolment.user": _join_enrolments,
    "people.Failure.student": _drop,
    "people.KnownDevice.user": _drop,
    "people.PasswordLink.user": _drop,
    "people.PasswordMail.user": _drop,
    "assignments.Assignee.student": _one_for_each("assignment"),
    "assignments.KeepApart.first": _keep_apart,
    "assignments.KeepApart.second": _keep_apart,
    "play.Arrival.student": _one_arrival,
    "play.ExtraSum.student": _one_sheet_of_sums,
    "play.Placement.student": _one_for_each("assignment"),
    "play.Seat_students.user": _one_place_on_a_seat,
    "play.TutorialOffer.student": _one_for_each("tutorial"),
    "rosters.Block.user": _drop,
    "single_sign_on.Link.user": _one_for_each("issuer"),
}

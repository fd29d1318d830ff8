from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from classroom import broadcast
from classroom.operations.school_year import seats
from classroom.operations.school_year.merging import rows
from classroom.operations.school_year.refusals import NotDone
from classroom.people import access, idle
from classroom.people.actions.children import rename_child
from classroom.people.actions.classes import lock_class
from classroom.people.models import Role, SchoolClass, User
from classroom.play import seating
from classroom.play.models import Arrival

# Taken from the duplicate where the kept child has none.
FILLED_IN = ("email", "grade", "language", "speech")


@transaction.atomic
def merge(kept_id: int, duplicate_id: int, now: datetime) -> User:
    """The kept child gets all that was the duplicate's, who is deleted and so signed out."""
    ids = [kept_id, duplicate_id]
    for school_class in (
        SchoolClass.objects.filter(enrolments__user__in=ids).distinct().order_by("pk")
    ):
        lock_class(school_class)
    children = User.objects.filter(pk__in=ids, role=Role.STUDENT).order_by("pk")
    found = {child.pk: child for child in children.select_for_update(no_key=True)}
    if len(found) < 2:
        raise NotDone(_("One of these children has already been merged."))
    kept, duplicate = found[kept_id], found[duplicate_id]

    playing = Arrival.objects.filter(student__in=ids, assignment__ended_at=None)
    for assignment_id in sorted(set(playing.values_list("assignment", flat=True))):
        seating.lock(assignment_id)
    seats.step_away(duplicate.arrivals.all(), now)
    # From here no row can be added for the duplicate, to be lost when they are deleted.
    User.objects.select_for_update().get(pk=duplicate_id)

    _fill_in(kept, duplicate)
    rows.hand_over(rows.Pair(kept, duplicate, now))
    duplicate.delete()
    kept.save(update_fields=[*FILLED_IN, "school"])
    _number_namesakes(kept)
    for user_id in ids:
        broadcast.publish(idle.topic(user_id))
    return kept


def _fill_in(kept: User, duplicate: User) -> None:
    for name in FILLED_IN:
        setattr(kept, name, getattr(kept, name) or getattr(duplicate, name))
    if not access.classes_for(kept).exists() and access.classes_for(duplicate).exists():
        kept.school_id = duplicate.school_id


def _number_namesakes(kept: User) -> None:
    classes = SchoolClass.objects.filter(enrolments__user=kept)
    classmates = User.objects.filter(enrolments__school_class__in=classes, role=Role.STUDENT)
    names = {each.full_name.casefold() for each in classmates.exclude(pk=kept.pk)}
    if kept.full_name.casefold() not in names:
        kept.namesake_number = None
    # Renaming numbers the namesakes in each of their classes, of which they may now have more.
    rename_child(kept, kept.given_name, kept.family_name)

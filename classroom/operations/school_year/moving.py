"""Moving a child to another class. Their work stays with the class where it was done."""

from datetime import datetime

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from classroom.operations.school_year import seats
from classroom.operations.school_year.refusals import NotDone
from classroom.people import access
from classroom.people.actions.children import LARGEST_CLASS, add_existing_children, take_out
from classroom.people.actions.classes import lock_class
from classroom.people.models import SchoolClass, User


@transaction.atomic
def move_child(child: User, source: SchoolClass, destination: SchoolClass, now: datetime) -> None:
    """To another school, they leave all of their classes at the old one."""
    leaving = {source}
    if destination.school_id != source.school_id:
        leaving.update(access.classes_for(child).filter(school=source.school_id))
    for school_class in sorted({*leaving, destination}, key=lambda each: each.pk):
        lock_class(school_class)
    if not access.students_in(source).filter(pk=child.pk).exists():
        raise NotDone(_("%(name)s has already left this class.") % {"name": child})
    if SchoolClass.objects.filter(pk=destination.pk, archived_at__isnull=False).exists():
        raise NotDone(_("%(name)s has been archived.") % {"name": destination})

    try:
        add_existing_children(destination, [child])
    except ValidationError:
        text = _("%(name)s is full: a class can have up to %(most)d children.")
        raise NotDone(text % {"name": destination, "most": LARGEST_CLASS}) from None
    child.school = destination.school
    if destination.grade and child.grade in ("", source.grade):
        child.grade = destination.grade
    child.save(update_fields=["school", "grade"])
    for school_class in leaving:
        take_out(school_class, child)
    seats.step_away(child.arrivals.filter(assignment__school_class__in=leaving), now)

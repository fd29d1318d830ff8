"""Which children staff may move or merge, and where to. Fetching here authorises."""

from django.db.models import Q, QuerySet

from classroom.people import access
from classroom.people.models import Enrolment, Role, SchoolClass, User


def destinations(staff: User, school_class: SchoolClass) -> QuerySet[SchoolClass]:
    """A teacher may send a child to a class that they can't see, within the school."""
    schools = Q(school=school_class.school)
    if staff.is_administrator:
        schools |= Q(school__in=access.schools_for(staff))
    return SchoolClass.objects.filter(schools, archived_at=None).exclude(pk=school_class.pk)


def children_for(staff: User) -> QuerySet[User]:
    """Those in their classes, and those who were and haven't gone on to somebody else's."""
    current = access.current_enrolments()
    theirs_now = current.filter(school_class__in=access.classes_for(staff))
    ever = Enrolment.objects.filter(school_class__in=access.classes_for(staff, or_archived=True))
    known = Q(pk__in=theirs_now.values("user")) | (
        Q(pk__in=ever.values("user")) & ~Q(pk__in=current.values("user"))
    )
    if staff.is_administrator:
        known |= Q(school__in=access.schools_for(staff))
    return User.objects.filter(known, role=Role.STUDENT, is_active=True)

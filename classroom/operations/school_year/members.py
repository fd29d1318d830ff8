"""Who a class takes into a rollover."""

from django.db.models import Max, QuerySet

from classroom.people import access
from classroom.people.models import Enrolment, Role, SchoolClass, User
from classroom.rosters.models import Claim


def at_year_end(school_class: SchoolClass, role: Role) -> QuerySet[User]:
    """Today's or, where a roster's end date has emptied the class, the last that it had."""
    present = access.latest_members(school_class, role)
    ended = school_class.enrolments.filter(role=role, ends_on__lte=school_class.school.today())
    last_day = ended.aggregate(day=Max("ends_on"))["day"]
    if last_day is None:
        return present
    last = ended.filter(ends_on=last_day, user__is_active=True)
    if role == Role.STUDENT:
        moved_on = Enrolment.objects.filter(starts_on__gte=last_day).values("user")
        last = last.filter(user__school=school_class.school).exclude(user__in=moved_on)
    if staying := present.count():
        # Someone added by hand outlasts the roster's end date.
        last = last.filter(pk__in=Claim.objects.values("enrolment"))
        if last.count() <= staying:
            return present
    return present | User.objects.filter(pk__in=last.values("user")).order_by(*access.BY_NAME)

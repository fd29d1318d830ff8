from django.db.models import Q, QuerySet

from classroom.people import access
from classroom.people.models import Role, SchoolClass, User
from classroom.single_sign_on.models import Link


def open_classes_of(student: User) -> QuerySet[SchoolClass]:
    return access.classes_for(student).filter(archived_at=None).order_by("pk")


def links_for(administrator: User) -> QuerySet[Link]:
    """Those of the staff whom they manage, and of their schools' children."""
    children = Q(user__role=Role.STUDENT, user__school__in=access.schools_for(administrator))
    links = Link.objects.filter(children | Q(user__in=access.staff_wholly_under(administrator)))
    return links.select_related("user").order_by("user__given_name", "user__family_name", "pk")

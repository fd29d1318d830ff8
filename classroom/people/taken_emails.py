"""Who has an email that can't be given again, for an administrator who could free it."""

from django.db.models import Q
from django.utils.translation import gettext as _

from classroom.people import access
from classroom.people.models import Role, User


def refusal(email: str, asker: User | None) -> str:
    return naming_holder(email, asker) or _("Someone already signs in with this email.")


def naming_holder(email: str, asker: User | None) -> str:
    """Empty unless the holder is within the asker's reach as an administrator."""
    if asker is None or not asker.is_administrator:
        return ""
    children = Q(role=Role.STUDENT, school__in=access.schools_for(asker))
    in_reach = User.objects.filter(children | Q(pk__in=access.staff_for(asker)))
    if (holder := in_reach.filter(email__iexact=email).first()) is None:
        return ""
    text = _("%(name)s (%(details)s) already has this email.")
    return text % {"name": holder.full_name, "details": ", ".join(_where_to_find(holder, asker))}


def _where_to_find(holder: User, asker: User) -> list[str]:
    details = [holder.get_role_display()]
    if holder.is_student:
        classes = access.classes_for(asker) & access.classes_for(holder)
        details += classes.order_by("name").values_list("name", flat=True)
    if holder.school and asker.administers_district:
        details.append(holder.school.name)
    if not holder.is_active:
        details.append(_("Deactivated"))
    return details

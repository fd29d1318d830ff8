"""The way back in, for whoever runs the server, when no administrator can sign in."""

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction

from classroom.people import password_links, throttle
from classroom.people.actions import staff
from classroom.people.models import NAME_LENGTH, District, Role, User
from classroom.people.names import tidy
from classroom.problems import SetupProblem


@transaction.atomic
def recover(email: str, name: str = "") -> tuple[User, str]:
    """An active district administrator with this email, and the path of their password link."""
    email = email.strip()
    try:
        validate_email(email)
    except ValidationError:
        raise SetupProblem(f"{email!r} is not an email address.") from None
    user = User.objects.filter(email__iexact=email).first() or _create(email, tidy(name))
    if user.is_student:
        raise SetupProblem("That email is a child’s. Give the email of a member of staff.")
    staff.reactivate(user)
    staff.reclaim(user)
    user.role, user.school = Role.ADMINISTRATOR, None
    user.save(update_fields=["role", "school"])
    throttle.unlock(user)
    return user, password_links.issue(user)


def _create(email: str, name: str) -> User:
    districts = list(District.objects.all()[:2])
    if not districts:
        raise SetupProblem(
            "Tallyhand isn’t set up yet: `tallyhand serve` prints the link that does that."
        )
    if not name:
        known = User.objects.filter(role=Role.ADMINISTRATOR, school=None, email__gt="")
        emails = ", ".join(str(each.email) for each in known.order_by("email")[:20]) or "none"
        raise SetupProblem(
            f"Nobody has that email (district administrators: {emails}). "
            'To make a new account with it, add --name "First Last".'
        )
    if len(districts) > 1:
        raise SetupProblem("There are several districts: give the email of one’s member of staff.")
    if len(name) > NAME_LENGTH:
        raise SetupProblem(f"A name can have up to {NAME_LENGTH} characters.")
    given_name, _, family_name = name.partition(" ")
    return staff.create_staff(
        districts[0],
        None,
        role=Role.ADMINISTRATOR,
        given_name=given_name,
        family_name=family_name,
        email=email,
    )

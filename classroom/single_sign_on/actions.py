from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from classroom.people import taken_emails
from classroom.people.actions.sign_ins import end_sign_ins
from classroom.people.models import User
from classroom.single_sign_on.access import open_classes_of
from classroom.single_sign_on.accounts import Account
from classroom.single_sign_on.models import Link
from classroom.single_sign_on.refusals import Reason, Refused


def admit(account: Account, *, children_only: bool = False) -> User:
    """The person whom this account signs in. Its first use links them, by email."""
    links = Link.objects.filter(issuer=account.issuer, subject=account.subject)
    link = links.select_related("user").first()
    user = link.user if link else _by_email(account)
    if not user.is_active or (user.is_student and not open_classes_of(user).exists()):
        raise Refused(Reason.INACTIVE)
    if children_only and not user.is_student:
        raise Refused(Reason.NOT_A_CHILD)
    if link is None:
        try:
            with transaction.atomic():
                # A correction of the email in this same moment must not miss the link.
                unchanged = User.objects.filter(pk=user.pk, email=user.email)
                if not unchanged.select_for_update(no_key=True).first():
                    raise Refused(Reason.UNKNOWN)
                links.create(user=user, issuer=account.issuer, subject=account.subject)
        except IntegrityError:
            if not links.filter(user=user).exists():  # or else another tab has just linked them
                raise Refused(Reason.TAKEN) from None
    return user


def _by_email(account: Account) -> User:
    for email in account.emails:
        if user := User.objects.filter(email__iexact=email).first():
            return user
    raise Refused(Reason.UNKNOWN if account.emails else Reason.UNVERIFIED)


@transaction.atomic
def unlink(link: Link, *, by: User) -> None:
    """Whoever came in by the link is signed out, unless they are the one undoing it."""
    deleted, _kinds = Link.objects.filter(pk=link.pk).delete()
    if deleted and link.user != by:
        end_sign_ins(link.user)


def set_email(student: User, email: str, *, by: User) -> None:
    """A correction also undoes the child's links: the wrong email may have let a classmate in."""
    if email.lower() == (student.email or "").lower():
        return
    student.email = email.lower() or None
    try:
        with transaction.atomic():
            student.save(update_fields=["email"])
            if student.sign_on_links.all().delete()[0]:
                end_sign_ins(student)
    except IntegrityError:
        student.refresh_from_db()
        raise ValidationError({"email": taken_emails.refusal(email, by)}) from None

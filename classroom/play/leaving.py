"""`people` can't import `play`, so a signal is how the tables hear of a sign-out."""

from django.http import HttpRequest
from django.utils import timezone

from classroom.people.company import company_of
from classroom.people.models import User
from classroom.play import flow


def on_sign_out(request: HttpRequest, user: User | None, **_signal: object) -> None:
    if user is not None and user.is_student:
        flow.leave_every_table(company_of(user, request.session), timezone.now())

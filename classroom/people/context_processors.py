from typing import Any

from django.http import HttpRequest

from classroom.people.company import company_of
from classroom.people.models import User


def company(request: HttpRequest) -> dict[str, Any]:
    """Who is at a child's device. Only a shared one costs a query."""
    user = getattr(request, "user", None)  # an error page may come before the middleware
    if not isinstance(user, User) or not user.is_student:
        return {"company": [], "speech_on": False}
    children = company_of(user, request.session)
    return {"company": children, "speech_on": any(child.speech for child in children)}

"""Which language a page is in: the person's own, or else the browser's.

No choice is kept in a cookie, where it would pass to the next child. Before signing in, a choice
travels in the address from one step to the next.
"""

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation

from classroom.people.models import User

# In a session: the language that friends at one device have agreed on for now.
SHARED = "shared_language"


def offered(code: str | None) -> str:
    """The code if it is one of ours, or else blank."""
    return code if code and code in dict(settings.LANGUAGES) else ""


def of_request(request: HttpRequest) -> str:
    chosen = ""
    if request.user.is_authenticated:
        chosen = offered(request.session.get(SHARED) or request.user.language)
    return chosen or translation.get_language_from_request(request)


def asked_for(request: HttpRequest) -> str:
    return offered(request.GET.get("language"))


def for_joining(request: HttpRequest, student: User | None = None) -> str:
    """Never that of whoever is still signed in: these pages are for the next child."""
    own = offered(student.language) if student else ""
    return asked_for(request) or own or translation.get_language_from_request(request)


def carried(request: HttpRequest) -> str:
    """What to add to the address of the next step."""
    return f"?language={code}" if (code := asked_for(request)) else ""

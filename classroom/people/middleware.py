from collections.abc import Callable

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils import timezone, translation
from django.utils.cache import add_never_cache_headers, patch_vary_headers

from classroom.people import access, idle, languages
from classroom.people.actions.friends import drop_ended_sign_ins
from classroom.people.actions.sign_ins import sign_out

Handler = Callable[[HttpRequest], HttpResponseBase]


def _is_child(request: HttpRequest) -> bool:
    return request.user.is_authenticated and request.user.is_student


class CompanyMiddleware:
    """Lets friends stay signed in when the first child's sign-in ends."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        drop_ended_sign_ins(request.session)
        return self.get_response(request)


class IdleSignOutMiddleware:
    """Signs an idle child out, and leaves nobody's pages in the browser for the next person."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if _is_child(request) and idle.seconds_left(request.session) <= 0:
            sign_out(request)
        response = self.get_response(request)
        if request.user.is_authenticated:
            add_never_cache_headers(response)
        return response

    def process_view(self, request: HttpRequest, view: Handler, *_arguments: object) -> None:
        if _is_child(request) and not idle.is_passive(view):
            idle.note_activity(request.session)


class LanguageMiddleware:
    """In place of Django's, which runs before anyone is known."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        with translation.override(languages.of_request(request)):
            response = self.get_response(request)
        patch_vary_headers(response, ["Accept-Language"])
        return response


class SchoolTimeZoneMiddleware:
    """Shows times as at the person's school; for a district's administrator, its first school."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        school = None
        if request.user.is_authenticated:
            school = access.schools_for(request.user).first()
        with timezone.override(school.zone if school else None):
            return self.get_response(request)

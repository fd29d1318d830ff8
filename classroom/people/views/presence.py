from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from classroom.people import idle
from classroom.people.company import company_of


@never_cache
@require_http_methods(["GET", "POST"])
@idle.passive
def time_left(request: HttpRequest) -> HttpResponse:
    """For idle.js, which can't see moves on a socket or other tabs. A POST says "I'm here"."""
    if not (request.user.is_authenticated and request.user.is_student):
        return JsonResponse({"company": [], "seconds_left": 0})
    if request.method == "POST":
        idle.note_activity(request.session)
    return JsonResponse(
        {
            "company": [student.pk for student in company_of(request.user, request.session)],
            "seconds_left": idle.seconds_left(request.session),
        }
    )

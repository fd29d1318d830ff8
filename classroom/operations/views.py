from django.db import DatabaseError, connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from classroom.people.models import District


@never_cache
@require_safe
def health(request: HttpRequest) -> JsonResponse:
    try:
        District.objects.exists()  # a real table: SQLite answers SELECT 1 without its file
    except DatabaseError:
        return JsonResponse({"status": "unavailable", "database": connection.vendor}, status=503)
    return JsonResponse({"status": "ok", "database": connection.vendor})

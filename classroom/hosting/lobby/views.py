from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from classroom.hosting.access import Host, host_required


@require_safe
@host_required
def lobby(request: HttpRequest, host: Host) -> HttpResponse:
    if not host.assignment.in_lobby:
        return redirect("hosting:board", host.assignment.pk)
    return render(request, "hosting/base.html", {"host": host, "assignment": host.assignment})

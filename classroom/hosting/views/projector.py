from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from classroom.hosting.access import Host, host_required


@host_required
def projector(request: HttpRequest, host: Host) -> HttpResponse:
    return redirect("hosting:board", host.assignment.pk)

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from classroom.hosting.access import Host, host_required
from classroom.hosting.projector import show_for
from classroom.hosting.views.live import live_page
from classroom.people.links import public_link
from classroom.qr import qr_code


@require_safe
@host_required
def projector(request: HttpRequest, host: Host) -> HttpResponse:
    assignment = host.assignment
    filled_in = reverse("people:join_code", query={"code": assignment.school_class.code})
    address = public_link(request, reverse("people:join"))
    context = {
        "assignment": assignment,
        "show": show_for(assignment, timezone.now()),
        "address": address,
        "address_to_type": address.removeprefix("https://").removeprefix("http://").rstrip("/"),
        "qr_code": qr_code(public_link(request, filled_in)),
    }
    return live_page(request, "hosting/projector/page.html", "hosting/projector/live.html", context)

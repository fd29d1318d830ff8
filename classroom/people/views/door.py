"""Letting in a child who asks, from the Children tab. The live board has its own buttons."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from classroom.people import access, asks, idle
from classroom.people.access import SignedInRequest, staff_required
from classroom.people.devices import device_of


@require_safe
@never_cache
@idle.passive
def answer(request: HttpRequest) -> HttpResponse:
    """Polled by a child's waiting screen: 204 until it should ask to come in."""
    if asks.keep_waiting(device_of(request)):
        return HttpResponse(status=204)
    return HttpResponse("ready", content_type="text/plain")


@require_safe
@staff_required
def asking(request: SignedInRequest, class_id: int) -> HttpResponse:
    """Polled by the Children tab. Replacing a list that hasn't changed would lose a tap."""
    school_class = access.get_class(request.user, class_id)
    door = asks.door_of(school_class, access.students_in(school_class))
    if request.GET.getlist("shown") == [str(each.ask_id) for each in door.asking]:
        return HttpResponse(status=204)
    return render(request, "people/asking.html", {"school_class": school_class, "door": door})


@require_POST
@staff_required
def let_in(request: SignedInRequest, class_id: int, ask_id: int) -> HttpResponse:
    school_class = access.get_class(request.user, class_id)
    if student := asks.grant(school_class, access.students_in(school_class), ask_id):
        messages.success(request, _("%(name)s is coming in.") % {"name": student})
    else:
        messages.warning(request, _("That device is no longer waiting."))
    return redirect("people:class", class_id)

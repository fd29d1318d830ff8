"""Reached by links, not forms: the policy's form-action would stop a form's redirect.

`handshake` is imported late, since allauth is installed only where a provider is set up.
"""

from http import HTTPStatus

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from classroom.people import devices, idle
from classroom.people.actions.preferences import set_language
from classroom.people.actions.sign_ins import sign_in
from classroom.people.models import User
from classroom.single_sign_on import actions
from classroom.single_sign_on.providers import Provider
from classroom.single_sign_on.refusals import Reason, Refused
from classroom.single_sign_on.trips import Trip

STATUSES = {
    Reason.EXPIRED: HTTPStatus.BAD_REQUEST,
    Reason.UNAVAILABLE: HTTPStatus.SERVICE_UNAVAILABLE,
}


@never_cache
@idle.passive
@require_GET
def start(request: HttpRequest, slug: str, for_child: bool) -> HttpResponse:
    provider = _provider(slug)
    from classroom.single_sign_on import handshake

    trip = Trip.asked_for(request, for_child=for_child)
    try:
        return handshake.leave(request, provider, trip)
    except Refused as refusal:
        return _refuse(request, provider, trip, refusal.reason)


@never_cache
@idle.passive
@require_GET
def callback(request: HttpRequest, slug: str) -> HttpResponse:
    provider = _provider(slug)
    from classroom.single_sign_on import handshake

    back = handshake.come_back(request, provider)
    if back.account is None:
        return _refuse(request, provider, back.trip, back.reason)
    try:
        user = actions.admit(back.account, children_only=back.trip.for_child)
    except Refused as refusal:
        return _refuse(request, provider, back.trip, refusal.reason)
    return _enter(request, user, back.trip)


def _provider(slug: str) -> Provider:
    if slug not in settings.SINGLE_SIGN_ON:
        raise Http404
    return settings.SINGLE_SIGN_ON[slug]


def _enter(request: HttpRequest, user: User, trip: Trip) -> HttpResponse:
    device = devices.device_of(request)
    sign_in(request, user, device)
    if not user.is_student:
        return devices.remember_device(redirect(trip.destination or "people:classes"), device)
    if trip.language:
        set_language(user, trip.language)
    # The class isn't remembered: the device would then list its names to someone with no code.
    response = devices.remember_child(redirect("play:home"), user)
    return devices.remember_device(response, device)


def _refuse(request: HttpRequest, provider: Provider, trip: Trip, reason: Reason) -> HttpResponse:
    context = {
        "provider": provider.name,
        "reason": reason,
        "again": trip.start(request, provider.slug),
        "chosen_language": trip.language,
    }
    page = "refused_child" if trip.for_child else "refused"
    with translation.override(trip.language or translation.get_language_from_request(request)):
        return render(
            request,
            f"single_sign_on/{page}.html",
            context,
            status=STATUSES.get(reason, HTTPStatus.FORBIDDEN),
        )

from django import template
from django.conf import settings
from django.http import HttpRequest

from classroom.single_sign_on.trips import Trip

register = template.Library()


@register.simple_tag
def sign_on_doors(request: HttpRequest, for_child: bool = False) -> list[tuple[str, str]]:
    """Each provider's name and where signing in with it starts."""
    trip = Trip.asked_for(request, for_child=for_child)
    return [
        (each.name, trip.start(request, each.slug)) for each in settings.SINGLE_SIGN_ON.values()
    ]


@register.simple_tag
def sign_on_is_set_up() -> bool:
    return bool(settings.SINGLE_SIGN_ON)

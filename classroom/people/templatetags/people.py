from django import template
from django.http import HttpRequest
from django.urls import reverse

from classroom.people import idle, languages, links

register = template.Library()
register.filter(links.is_only_for_this_computer)
register.simple_tag(languages.carried, name="carried_language")


@register.simple_tag
def join_address(request: HttpRequest) -> str:
    return links.public_link(request, reverse("people:join"))


@register.simple_tag
def idle_seconds_left(request: HttpRequest) -> int:
    return int(idle.seconds_left(request.session))

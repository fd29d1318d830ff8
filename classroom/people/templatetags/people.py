from typing import Any

from django import template
from django.http import HttpRequest
from django.urls import reverse

from classroom.people import idle, languages, links
from classroom.people.mail import outbox

register = template.Library()
register.filter(links.is_only_for_this_computer)
register.simple_tag(languages.carried, name="carried_language")


@register.simple_tag
def join_address(request: HttpRequest) -> str:
    return links.public_link(request, reverse("people:join"))


@register.simple_tag
def idle_seconds_left(request: HttpRequest) -> int:
    return int(idle.seconds_left(request.session))


@register.inclusion_tag("people/mail_trouble.html", takes_context=True)
def mail_trouble(context: template.Context) -> dict[str, Any]:
    """Tells an administrator of emails to their staff that couldn't be sent."""
    user = context["user"]
    if not (outbox.is_available() and user.is_administrator):
        return {}
    failures = outbox.failures_for(user).order_by("pk")
    return {"count": failures.count(), "problem": failures.values_list("problem", flat=True).last()}

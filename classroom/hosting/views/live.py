"""Pages that keep themselves up to date, through static/js/hosting/live.js."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from classroom.play.screens import regions


def live_page(request: HttpRequest, page: str, part: str, context: dict[str, Any]) -> HttpResponse:
    """The page, or for its own poll the part that changes, and only if that has."""
    live = regions.render("live", [part], context)
    if "shown" not in request.GET:
        # Without the top of the page showing them too.
        answers = {"answers": messages.get_messages(request), "messages": []}
        return render(request, page, context | answers | {"live": live})
    if request.GET["shown"] == live.digest:
        return HttpResponse(status=204)
    return render(request, "hosting/live.html", {"live": live})

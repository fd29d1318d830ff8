from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from classroom.play.screens import regions


def polled(request: HttpRequest, page: str, context: dict[str, Any]) -> HttpResponse:
    """The page, or for its own poll the `live` part, and only if that differs from what is shown.

    Swapping in the same HTML would still lose a tap and move the keyboard's focus.
    """
    live = regions.render("live", [f"{page}#live"], context)
    if request.GET.get("shown") == live.digest:
        return HttpResponse(status=204)
    template = "play/polled.html" if "shown" in request.GET else page
    return render(request, template, context | {"live": live})

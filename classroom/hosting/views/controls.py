"""The board's buttons. Its script is given only the answer; a plain form goes back to the board."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.messages.storage.base import Message
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom.hosting import mishaps
from classroom.hosting.access import Host, host_required
from classroom.play import flow
from classroom.play.controls import Declined


@require_POST
@host_required
def press(
    request: HttpRequest, host: Host, /, control: Callable[..., str], **about: Any
) -> HttpResponse:
    return _answer(request, host, lambda: control(host.assignment, now=timezone.now(), **about))


@require_POST
@host_required
def move_on(request: HttpRequest, host: Host, round_id: int) -> HttpResponse:
    mark, skip_sums = request.POST.get("mark", ""), "skip_sums" in request.GET

    def act() -> str:
        return mishaps.move_on(host.assignment, round_id, mark, timezone.now(), skip_sums=skip_sums)

    try:
        return _answer(request, host, act)
    except mishaps.WouldSkipSums as question:
        part = "#question" if "HX-Request" in request.headers else ""
        context = {"host": host, "assignment": host.assignment, "question": question, "mark": mark}
        return render(request, f"hosting/board/skip_sums.html{part}", context)


@require_POST
@host_required
def end(request: HttpRequest, host: Host) -> HttpResponse:
    if flow.end_session(host.assignment.pk, timezone.now()):
        messages.success(request, _("The session has ended. All that was played is kept."))
    else:
        messages.info(request, _("The session had already ended."))
    page = "hosting:board" if host.is_substitute else "reports:session"
    return redirect(page, host.assignment.pk)


def _answer(request: HttpRequest, host: Host, act: Callable[[], str]) -> HttpResponse:
    try:
        level, words = messages.SUCCESS, act()
    except Declined as declined:
        level, words = messages.WARNING, str(declined)
    if "HX-Request" in request.headers:
        return render(request, "hosting/board/answers.html", {"answers": [Message(level, words)]})
    messages.add_message(request, level, words)
    return redirect("hosting:board", host.assignment.pk)

"""The board's buttons. Its script is given only the answer; a plain form goes back to the board."""

from collections.abc import Callable
from functools import partial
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
    mark = request.POST.get("mark", "")
    return _asking_first(request, host, partial(mishaps.move_on, host.assignment, round_id, mark))


@require_POST
@host_required
def play_solo(request: HttpRequest, host: Host, student_id: int) -> HttpResponse:
    return _asking_first(request, host, partial(mishaps.play_solo, host.assignment, student_id))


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


def _asking_first(request: HttpRequest, host: Host, control: Callable[..., str]) -> HttpResponse:
    skip_sums = "skip_sums" in request.GET
    try:
        return _answer(request, host, lambda: control(timezone.now(), skip_sums=skip_sums))
    except mishaps.WouldSkipSums as question:
        part = "#question" if "HX-Request" in request.headers else ""
        context = {"host": host, "assignment": host.assignment, "question": question}
        mark = {"mark": request.POST.get("mark", "")}
        return render(request, f"hosting/board/skip_sums.html{part}", context | mark)

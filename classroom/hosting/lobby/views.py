from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from classroom.assignments.models import Grouping
from classroom.hosting.access import Host, host_required
from classroom.hosting.door import door_for
from classroom.hosting.lobby import actions, conflicts, grouping, page, shown
from classroom.hosting.lobby.forms import PairForm, numbers_in
from classroom.hosting.lobby.room import Room
from classroom.hosting.views.live import live_page
from classroom.play.controls import Declined
from classroom.play.names import joined

NO_PLACE = "none"


def _only_before_the_start(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For pages. A late POST goes through, for its action to say why it does nothing."""

    @wraps(view)
    def guarded(request: HttpRequest, host: Host, **kwargs: Any) -> HttpResponse:
        if host.assignment.in_lobby or request.method == "POST":
            return view(request, host, **kwargs)
        board = reverse("hosting:board", args=[host.assignment.pk])
        return HttpResponseClientRedirect(board) if "shown" in request.GET else redirect(board)

    return guarded


@contextmanager
def _saying_why_not(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Declined as declined:
        messages.warning(request, str(declined))


@require_http_methods(["GET", "HEAD", "POST"])
@host_required
@_only_before_the_start
def lobby(request: HttpRequest, host: Host) -> HttpResponse:
    """A new keep-apart pair is posted here, so that a page showing its errors can still poll."""
    room = Room(host.assignment, timezone.now())
    if request.method != "POST":
        return _lobby_page(request, host, room)
    if host.is_substitute:
        raise Http404
    form = PairForm(room.names, request.POST)
    if not form.is_valid():
        return _lobby_page(request, host, room, form)
    actions.keep_apart(host.assignment.school_class, **form.cleaned_data)
    return _back(host, "?pairs#private")


@require_POST
@host_required
def start(request: HttpRequest, host: Host) -> HttpResponse:
    with _saying_why_not(request):
        actions.start(host.assignment.pk, _sent(request), timezone.now())
        return redirect("hosting:board", host.assignment.pk)
    return _back(host)


@require_POST
@host_required
def choose_grouping(request: HttpRequest, host: Host) -> HttpResponse:
    choice = request.POST.get("grouping", "")
    offered = page.groupings_for(is_substitute=host.is_substitute)
    with _saying_why_not(request):
        if choice not in [each.value for each in offered]:
            raise Declined(_("Choose one of the groupings shown."))
        now = timezone.now()
        actions.choose_grouping(host.assignment.pk, Grouping(choice), _sent(request), now)
    return _back(host)


@require_POST
@host_required
def shuffle(request: HttpRequest, host: Host) -> HttpResponse:
    with _saying_why_not(request):
        actions.shuffle(host.assignment.pk, _sent(request), timezone.now())
    return _back(host)


@require_POST
@host_required
def place_everyone(request: HttpRequest, host: Host) -> HttpResponse:
    with _saying_why_not(request):
        actions.place_everyone(host.assignment.pk, _sent(request), timezone.now())
    return _back(host)


@require_http_methods(["GET", "HEAD", "POST"])
@host_required
@_only_before_the_start
def as_they_arrive(request: HttpRequest, host: Host) -> HttpResponse:
    """Asks first, since there is no way back to the lobby."""
    if request.method == "POST":
        with _saying_why_not(request):
            actions.seat_as_they_arrive(host.assignment.pk, timezone.now())
        return _back(host)
    context = {"host": host, "assignment": host.assignment}
    arranged = host.assignment.placements.exists()
    return render(request, "hosting/lobby/as_they_arrive.html", context | {"arranged": arranged})


@require_http_methods(["GET", "HEAD", "POST"])
@host_required
@_only_before_the_start
def place(request: HttpRequest, host: Host, child_id: int) -> HttpResponse:
    if request.method == "POST":
        return _move(request, host, child_id)
    room = Room(host.assignment, timezone.now())
    if child_id not in room.invited:
        raise Http404
    party = room.party_of(child_id)
    context = _context(host, room) | {
        "child": page.child(room, child_id),
        "party": party,
        "names": joined(room.names[each] for each in party),
        "new_table": grouping.free_number(room.plan),
        "no_place": NO_PLACE,
    }
    return render(request, "hosting/lobby/place.html", context)


@require_POST
@host_required
def stop_keeping_apart(request: HttpRequest, host: Host) -> HttpResponse:
    if host.is_substitute:
        raise Http404
    one, other = numbers_in(request.POST.get("pair", ""))
    if one is None or other is None:
        messages.warning(request, _("Choose one of the pairs shown."))
        return _back(host)
    actions.stop_keeping_apart(host.assignment.school_class, one, other)
    return _back(host, f"?pairs={one}-{other}#private")


def _move(request: HttpRequest, host: Host, child_id: int) -> HttpResponse:
    destination = request.POST.get("to", "")
    table, teammate = numbers_in(destination)
    with _saying_why_not(request):
        if table is None and destination != NO_PLACE:
            raise Declined(_("There is no such table."))
        actions.move(
            host.assignment.pk,
            child_id,
            table,
            teammate,
            _sent(request),
            timezone.now(),
            may_join_pairs=not host.is_substitute,
        )
        return _back(host, f"#table-{table}" if table else "")
    return _back(host)


def _lobby_page(
    request: HttpRequest, host: Host, room: Room, refused: PairForm | None = None
) -> HttpResponse:
    notes = list(conflicts.about_options(room))
    context = _context(host, room) | {
        "not_in": page.not_in(room),
        "door": door_for(host.assignment, timezone.now()),
        "groupings": page.groupings_for(is_substitute=host.is_substitute),
        "grouping_name": page.grouping_name(room, is_substitute=host.is_substitute),
        "can_shuffle": room.assignment.grouping == Grouping.RANDOM and len(room.plan) > 1,
        "some_unplaced": any(grouping.table_of(room.plan, c) is None for c in room.invited),
        "why_not_start": conflicts.why_not_start(room, room.plan),
        "options_by_table": page.options_by_table(room),
        "notes": notes,
    }
    if not host.is_substitute:
        notes += conflicts.about_pairs(room)
        removed = numbers_in(request.GET.get("pairs", ""))
        names = [room.names[each] for each in removed if each in room.names]
        can_undo = len(names) == 2 and frozenset(removed) not in room.rules.apart
        context |= {
            "little_known": page.little_known(room),
            "pairs": page.pairs(room),
            "pair_form": refused or PairForm(room.names),
            "unfolded": refused is not None or "pairs" in request.GET,
            "removed": {"ids": removed, "names": joined(names)} if can_undo else None,
        }
    return live_page(request, "hosting/lobby/lobby.html", "hosting/lobby/live.html", context)


def _context(host: Host, room: Room) -> dict[str, Any]:
    return {
        "host": host,
        "assignment": host.assignment,
        "room": room,
        "tables": page.tables(room),
        "token": shown.token(room),
    }


def _sent(request: HttpRequest) -> str:
    return request.POST.get("tables", "")


def _back(host: Host, suffix: str = "") -> HttpResponse:
    """To the lobby, which leads on to the board if the session has started."""
    return redirect(reverse("hosting:lobby", args=[host.assignment.pk]) + suffix)

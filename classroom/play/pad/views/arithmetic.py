"""A child enters their cards, picks their group and works out their score."""

import re
from collections.abc import Iterable

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.http import urlencode
from django.views.decorators.http import require_http_methods, require_safe

from classroom.people.access import SignedInRequest
from classroom.play.models import PadEntry
from classroom.play.pad import arithmetic, entries
from classroom.play.pad.access import Pad, pad_required
from classroom.play.pad.refusals import words_for
from classroom.play.pad.views.desk import page
from classroom.play.screens.arithmetic import present
from games import catalog
from games.arithmetic.desk import SEAT
from games.arithmetic.hands import COLOURS, DECK, SHAPES, Card
from games.arithmetic.rules import HAND_SIZE
from games.arithmetic.state import Phase
from games.engine import Move, Refused

ABOUT_THE_HAND = ("five_cards", "card_twice", "same_hand")
ASKED_AGAIN = ("no_number", "absurd", "on_hold")
BLANK_MOVE = dict.fromkeys(("kind", "cards", "call", "question", "said"), "")
CARDS_BY_NAME = {str(card): card for card in DECK}


@require_safe
@pad_required(arithmetic.GAME)
def cards(request: SignedInRequest, pad: Pad) -> HttpResponse:
    hand = _cards(request.GET.get("hand", ""))
    entry = entries.unfinished(pad.assignment, pad.student)
    if entry and (not request.GET or arithmetic.is_begun(entry)):
        return redirect(pad.url("pad_round", entry.pk))
    return _cards_page(request, pad, entry, hand)


@require_http_methods(["GET", "HEAD", "POST"])
@pad_required(arithmetic.GAME)
def group(request: SignedInRequest, pad: Pad) -> HttpResponse:
    hand, picked = _cards(request.GET.get("hand", "")), _cards(request.POST.get("cards", ""))
    entry = entries.unfinished(pad.assignment, pad.student)
    if entry and arithmetic.is_begun(entry):
        return redirect(pad.url("pad_round", entry.pk))
    refusal = None
    try:
        arithmetic.check_hand(pad.assignment, pad.student, hand, replacing=entry)
        if request.method == "POST":
            laid = arithmetic.Laid(hand, picked, request.POST.get("call", ""))
            entry = arithmetic.lay_down(pad.assignment.pk, pad.student, laid, timezone.now())
            return redirect(pad.url("pad_round", entry.pk))
    except Refused as error:
        refusal = error
    if refusal and refusal.reason in ABOUT_THE_HAND:
        return _cards_page(request, pad, entry, hand, refusal)
    if refusal and refusal.reason in ("already_begun", "round_over"):
        return redirect(pad.url("pad_cards"))
    options = entries.options_for(pad.assignment, pad.student)
    context = {
        "view": {"phase": Phase.LAY_DOWN, "hand": hand, "options": options},
        "on_table": True,
        "sent": BLANK_MOVE | {"cards": _names(picked)},
        "change_url": _change_url(pad, hand),
    }
    return page(request, pad, "round", context, entry=entry, refusal=refusal)


@require_http_methods(["GET", "HEAD", "POST"])
@pad_required(arithmetic.GAME)
def working(request: SignedInRequest, pad: Pad, entry_id: int) -> HttpResponse:
    own = entries.standing(pad.assignment, pad.student).filter(typed_up=False)
    entry = own.filter(pk=entry_id).first()
    if entry is None:
        return redirect(pad.url("pad_cards"))
    if request.method != "POST":
        return _working_page(request, pad, entry)
    seen = request.POST.get("laid", "")
    try:
        move = _move(request)
        arithmetic.play(pad.assignment.pk, pad.student, entry.pk, seen, move, timezone.now())
    except Refused as refusal:
        if refusal.reason in ASKED_AGAIN:
            return _working_page(request, pad, entry, refusal)
        # Any other came from a stale page, and the present one shows where the round is.
    return redirect(request.path)


def _move(request: SignedInRequest) -> Move:
    kind = request.POST.get("kind", "")
    if kind == "close":
        return Move(kind, SEAT)
    typed = request.POST.get("said", "").strip().replace("−", "-")
    if not re.fullmatch(r"-?[0-9]+", typed):
        raise Refused("no_number")
    if len(typed) > 20:
        raise Refused("absurd")
    if kind not in ("answer", "correct"):
        raise Refused("malformed")
    return Move(kind, SEAT, {"question": request.POST.get("question", ""), "said": int(typed)})


def _cards_page(
    request: SignedInRequest,
    pad: Pad,
    entry: PadEntry | None,
    hand: list[Card],
    refusal: Refused | None = None,
) -> HttpResponse:
    own = pad.assignment.pad_entries.filter(student=pad.student, typed_up=False)
    context = {
        "draft": entries.apart_from(own, entry).count(),
        "faults": {reason: words_for(Refused(reason)) for reason in ABOUT_THE_HAND},
        "hand": _names(hand[:HAND_SIZE]),
        "places": range(1, HAND_SIZE + 1),
        "numbers": sorted({card.number for card in DECK}),
        "shapes": SHAPES,
        "colours": COLOURS,
        "deck": DECK,
    }
    return page(request, pad, "cards", context, entry=entry, refusal=refusal)


def _working_page(
    request: SignedInRequest, pad: Pad, entry: PadEntry, refusal: Refused | None = None
) -> HttpResponse:
    rules = catalog.find(arithmetic.GAME, entry.rules_version).rules
    view = rules.view(arithmetic.state_of(entry), SEAT)
    me = {"name": pad.student.given_name, "number": SEAT, "is_me": True}
    context = present(view, 0) | {"view": view, "chairs": [me], "sent": BLANK_MOVE}
    if not view.given:
        context["change_url"] = _change_url(pad, view.hand)
    if refusal and refusal.reason == "on_hold":
        context["sent"] = BLANK_MOVE | {"said": request.POST.get("said", "")}
    return page(request, pad, "round", context, entry=entry, refusal=refusal)


def _cards(names: str) -> list[Card]:
    return [CARDS_BY_NAME[name] for name in names.split() if name in CARDS_BY_NAME]


def _names(hand: Iterable[Card]) -> str:
    return " ".join(map(str, hand))


def _change_url(pad: Pad, hand: Iterable[Card]) -> str:
    return f"{pad.url('pad_cards')}?{urlencode({'hand': _names(hand)})}"

"""A child enters an equation, and sees it marked."""

from contextlib import suppress

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.http import urlencode
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from classroom.people.access import SignedInRequest
from classroom.play.pad import entries, snap
from classroom.play.pad.access import Pad, pad_required
from classroom.play.pad.views.desk import page
from games.engine import Refused
from games.snap.decks import DECKS
from games.snap.state import CALLS
from games.sums import Sum


class ClaimForm(forms.Form):
    """Filled in by the page's script, from the cards that the child taps."""

    sum = forms.CharField(max_length=40)
    target = forms.IntegerField()
    seen = forms.IntegerField()

    def clean_sum(self) -> Sum:
        try:
            return Sum.parse(self.cleaned_data["sum"])
        except ValueError as error:
            raise forms.ValidationError(str(error)) from error


@require_http_methods(["GET", "HEAD", "POST"])
@pad_required(snap.GAME)
def equation(request: SignedInRequest, pad: Pad) -> HttpResponse:
    refusal = None
    if request.method == "POST":
        try:
            return _claim(ClaimForm(request.POST), pad)
        except Refused as error:
            refusal = error
    options = entries.options_for(pad.assignment, pad.student)
    deck = DECKS[options.deck]
    latest = snap.equations_of(pad.assignment, pad.student).last()
    entry = entries.unfinished(pad.assignment, pad.student)
    start = request.POST or request.GET
    context = {
        "targets": sorted(set(deck.targets)),
        "numbers": deck.wild_values,
        "addition_only": options.addition_only,
        "seen": latest.pk if latest else 0,
        "start": {"sum": start.get("sum", ""), "target": start.get("target", "")},
    }
    return page(request, pad, "equation", context, entry=entry, refusal=refusal)


@require_safe
@pad_required(snap.GAME)
def marked(request: SignedInRequest, pad: Pad, attempt_id: int) -> HttpResponse:
    own = snap.equations_of(pad.assignment, pad.student)
    attempt = own.filter(pk=attempt_id).select_related("pad_entry").first()
    if attempt is None:
        return redirect(pad.url("pad_equation"))
    right = own.filter(pad_entry=attempt.pad_entry, correct=True, pk__lte=attempt.pk)
    made = [(Sum.parse(one.sum), one.said) for one in right]
    again = urlencode({"sum": attempt.sum, "target": str(attempt.said)})
    context = {
        "attempt": attempt,
        "sum": Sum.parse(attempt.sum),
        "made": list(zip(CALLS, made, strict=False)),
        "is_up": len(made) == len(CALLS),
        "again_url": f"{pad.url('pad_equation')}?{again}",
    }
    return page(request, pad, "marked", context, entry=attempt.pad_entry)


@require_POST
@pad_required(snap.GAME)
def end_round(request: SignedInRequest, pad: Pad, entry_id: int) -> HttpResponse:
    # Refused only in a pause or after the end, and the next page says which.
    with suppress(Refused):
        snap.end_round(pad.assignment.pk, pad.student, entry_id, timezone.now())
    return redirect(pad.url("pad_equation"))


def _claim(form: ClaimForm, pad: Pad) -> HttpResponse:
    if not form.is_valid():
        raise Refused("two_or_three_cards" if "sum" in form.errors else "malformed")
    given = form.cleaned_data
    made = given["sum"], given["target"]
    attempt = snap.claim(pad.assignment.pk, pad.student, made, given["seen"], timezone.now())
    return redirect(pad.url("pad_marked", attempt.pk))

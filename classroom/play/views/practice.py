from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from classroom.people.access import SignedInRequest, student_required
from classroom.people.company import company_of
from classroom.play import practice
from classroom.play.views.home import offer_or_seat


@require_safe
@student_required
def choose(request: SignedInRequest) -> HttpResponse:
    begun = practice.unfinished(request.user).exclude(tables=None).first()
    tiles = [
        {"name": name, "choice": choice, "begun": begun is not None and choice.matches(begun)}
        for name, choice in practice.CHOICES.items()
    ]
    return render(request, "play/practice.html", {"tiles": tiles})


@require_POST
@student_required
def start(request: SignedInRequest, name: str) -> HttpResponse:
    if name not in practice.CHOICES:
        raise Http404
    company = company_of(request.user, request.session)
    try:
        assignment = practice.open_practice(company, practice.CHOICES[name], timezone.now())
    except practice.NotInAClass:
        return redirect("play:home")
    return offer_or_seat(request, assignment)

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from classroom.people.actions import preferences
from classroom.people.forms.preferences import LanguageForm
from classroom.people.links import local_path


@require_POST
def set_language(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect("people:home")
    form = LanguageForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    preferences.switch_language(request.user, request.session, form.cleaned_data["language"])
    return redirect(local_path(request.POST.get("next", "")) or "people:home")

"""The front door, and how staff get in and out."""

from django.contrib import auth, messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from classroom.people import first_start, languages, password_links, throttle
from classroom.people.access import SignedInRequest, staff_required
from classroom.people.actions import sign_ins, staff
from classroom.people.devices import device_of, last_child_id, remember_device
from classroom.people.forms.preferences import LanguageForm
from classroom.people.forms.staff import (
    ChangePasswordForm,
    ForgottenForm,
    NewPasswordForm,
    SetupForm,
    SignInForm,
)
from classroom.people.links import local_path
from classroom.people.mail import outbox
from classroom.people.models import User
from classroom.people.views.posted import posted


def home(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("play:home" if request.user.is_student else "people:classes")
    if last_child_id(request):
        return redirect("people:join")
    with translation.override(languages.for_joining(request)):
        return render(request, "people/home.html", {"is_set_up": first_start.is_set_up()})


@never_cache
@sensitive_post_parameters()
def login(request: HttpRequest) -> HttpResponse:
    destination = local_path(request.GET.get("next", "")) or "people:classes"
    if request.method != "POST" and request.user.is_authenticated and not request.user.is_student:
        return redirect(destination)
    form = SignInForm(posted(request))
    status = 200
    if form.is_valid():
        try:
            if user := _authenticate(request, **form.cleaned_data):
                return _enter(request, user, destination)
            form.add_error(None, _("That email and password don’t match."))
        except throttle.Locked:
            form.add_error(None, _too_many_tries())
            status = 429
    return render(request, "people/login.html", {"form": form}, status=status)


@never_cache
def forgotten(request: HttpRequest) -> HttpResponse:
    """Answers alike whether or not anyone has the email."""
    form = ForgottenForm(posted(request)) if outbox.is_available() else None
    status = 200
    if form and form.is_valid():
        try:
            outbox.forgot_password(device_of(request), form.cleaned_data["email"])
            return redirect(reverse("people:forgotten") + "?sent")
        except throttle.Locked:
            form.add_error(None, _("Too many requests. Try later, or ask an administrator."))
            status = 429
    return render(request, "people/forgotten.html", {"form": form}, status=status)


@require_POST
def logout(request: HttpRequest) -> HttpResponse:
    was_staff = request.user.is_authenticated and not request.user.is_student
    sign_ins.sign_out(request)
    return redirect("people:home" if was_staff else "people:join")


@never_cache
@sensitive_post_parameters()
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if first_start.link_works(token):
        form = SetupForm(posted(request))
        if not form.is_valid():
            return render(request, "people/setup.html", {"form": form})
        del form.cleaned_data["password_again"]
        if administrator := first_start.set_up(token, **form.cleaned_data):
            return _enter(request, administrator)
    if not first_start.is_set_up():
        return render(request, "people/dead_link.html", {"for_setup": True}, status=404)
    # After a double click, this second answer is the one that the browser shows.
    messages.success(request, _("Tallyhand is set up."))
    return redirect("people:login")


@never_cache
@sensitive_post_parameters()
def choose_password(request: HttpRequest, token: str) -> HttpResponse:
    if holder := password_links.holder_of(token):
        form = NewPasswordForm(posted(request), holder)
        if not form.is_valid():
            return render(request, "people/choose_password.html", {"form": form, "holder": holder})
        if user := password_links.use(token, form.cleaned_data["password"]):
            return _enter(request, user)
    return render(request, "people/dead_link.html", status=404)


@sensitive_post_parameters()
@staff_required
def change_password(request: SignedInRequest) -> HttpResponse:
    form = ChangePasswordForm(posted(request), request.user)
    if form.is_valid() and proves_password(request, form):
        staff.change_password(request.user, form.cleaned_data["password"])
        auth.update_session_auth_hash(request, request.user)
        messages.success(request, _("Your password is changed."))
        return redirect("people:classes")
    language_form = LanguageForm(initial={"language": request.user.language})
    context = {"form": form, "language_form": language_form, "can_email": outbox.is_available()}
    return render(request, "people/change_password.html", context)


def proves_password(request: SignedInRequest, form: Form) -> bool:
    """Whether the form's `old_password` is the user's. If not, the form says why."""
    try:
        if _authenticate(request, request.user.email or "", form.cleaned_data["old_password"]):
            return True
        form.add_error("old_password", _("That isn’t your current password."))
    except throttle.Locked:
        form.add_error(None, _too_many_tries())
    return False


def _authenticate(request: HttpRequest, email: str, password: str) -> User | None:
    def check() -> User | None:
        user = auth.authenticate(request, username=email, password=password)
        return user if user and not user.is_student else None

    return throttle.try_password(device_of(request), email, check)


def _too_many_tries() -> str:
    return _("Too many wrong passwords. Try later, or ask an administrator for a password link.")


def _enter(request: HttpRequest, user: User, destination: str = "people:classes") -> HttpResponse:
    device = device_of(request)
    sign_ins.sign_in(request, user, device)
    return remember_device(redirect(destination), device)

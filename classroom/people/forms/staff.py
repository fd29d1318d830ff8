from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from classroom.people import access
from classroom.people.forms.fields import EmailField, NameField
from classroom.people.forms.schools import NewSchoolForm
from classroom.people.models import NAME_LENGTH, Role, User


class PasswordField(forms.CharField):
    def __init__(self, *, autocomplete: str, **kwargs: Any) -> None:
        widget = forms.PasswordInput({"autocomplete": autocomplete})
        super().__init__(strip=False, max_length=256, widget=widget, **kwargs)


class SignInForm(forms.Form):
    email = EmailField()
    password = PasswordField(label=_("Password"), autocomplete="current-password")


class ForgottenForm(forms.Form):
    email = EmailField()


class NewPasswordForm(forms.Form):
    password = PasswordField(
        label=_("New password"),
        help_text=_("A few unrelated words make a good one."),
        autocomplete="new-password",
    )
    password_again = PasswordField(label=_("Type it again"), autocomplete="new-password")

    def __init__(self, data: Any, user: User | None = None) -> None:
        super().__init__(data)
        self.user = user

    def owner(self) -> User | None:
        """Whose name and email the password must not resemble."""
        return self.user

    def clean(self) -> None:
        password, again = (self.cleaned_data.get(name) for name in ("password", "password_again"))
        if password and again and password != again:
            self.add_error("password_again", _("The two passwords are different."))
        if password:
            try:
                password_validation.validate_password(password, self.owner())
            except ValidationError as error:
                self.add_error("password", error)


class ChangePasswordForm(NewPasswordForm):
    old_password = PasswordField(label=_("Current password"), autocomplete="current-password")

    field_order = ["old_password"]


class PersonForm(forms.Form):
    given_name = NameField(label=_("First name"), max_length=NAME_LENGTH)
    family_name = NameField(label=_("Last name"), max_length=NAME_LENGTH, required=False)


class SetupForm(NewPasswordForm, PersonForm, NewSchoolForm):
    email = EmailField()

    def owner(self) -> User:
        names = ("given_name", "family_name", "email")
        return User(**{name: self.cleaned_data.get(name, "") for name in names})


class ContactForm(PersonForm):
    email = EmailField(autocomplete="off")


class OwnDetailsForm(ContactForm):
    old_password = PasswordField(
        label=_("Current password"),
        help_text=_("Needed only to change your email, which also unlinks any school account."),
        required=False,
        autocomplete="current-password",
    )

    def __init__(self, data: Any, user: User, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        if not user.has_password:
            del self.fields["old_password"]
            self.fields["email"].disabled = True
            self.fields["email"].help_text = _(
                "To change it, get a password first, or ask another administrator."
            )

    def clean(self) -> None:
        email = self.cleaned_data.get("email", "").lower()
        if not email or email == (self.initial["email"] or "").lower():
            self.cleaned_data.pop("old_password", None)
        elif self.cleaned_data.get("old_password") == "":
            self.add_error("old_password", self.fields["old_password"].error_messages["required"])


class StaffForm(ContactForm):
    role = forms.TypedChoiceField(
        label=_("Role"),
        choices=[(role.value, role.label) for role in (Role.TEACHER, Role.ADMINISTRATOR)],
        coerce=Role,
        help_text=_("Teachers see their own classes. Administrators see all, and manage staff."),
    )

    def __init__(
        self, data: Any, administrator: User, initial: dict[str, Any] | None = None
    ) -> None:
        super().__init__(data, initial=initial)
        # A roster may bring a teacher without one.
        self.fields["email"].required = bool(self.initial.get("email", True))
        if self.initial.get("email"):
            self.fields["email"].help_text = _(
                "Changing it signs them out, ends their password and unlinks any school account. "
                "They will need a new password link."
            )
        schools = access.schools_for(administrator).order_by("name")
        whole_district = administrator.administers_district
        self.fields["school"] = forms.ModelChoiceField(
            schools,
            label=_("School"),
            initial=schools.first(),
            required=not whole_district,
            empty_label=_("All schools (administrators only)") if whole_district else None,
        )

    def clean(self) -> None:
        if self.cleaned_data.get("role") == Role.TEACHER and (
            "school" not in self.errors and self.cleaned_data["school"] is None
        ):
            self.add_error("school", _("Choose the teacher’s school."))


class StaffSearchForm(forms.Form):
    q = forms.CharField(
        label=_("Name, email or school"), max_length=200, required=False, widget=forms.SearchInput
    )
    show = forms.ChoiceField(
        label=_("Show"),
        required=False,
        choices=[
            ("", _("Everyone")),
            ("new", _("No password yet")),
            ("unsent", _("Email not sent")),
            ("administrators", _("Administrators")),
            ("deactivated", _("Deactivated")),
        ],
    )

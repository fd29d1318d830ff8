from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.people import access
from classroom.people.forms.fields import NameField
from classroom.people.models import School, User
from classroom.people.names import tidy
from classroom.rosters.models import Import
from classroom.rosters.readers import Field, Mapping, NameOrder, limits
from classroom.rosters.roster import Refusal


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("File"),
        help_text=_("A spreadsheet (.xlsx), CSV or text file, as your school’s system saves it."),
        required=False,
        max_length=255,
    )
    text = forms.CharField(
        label=_("Or paste the list"),
        help_text=_("Copy the cells from a spreadsheet, with their headings."),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6, "spellcheck": "false", "autocomplete": "off"}),
    )

    def clean_file(self) -> UploadedFile | None:
        file: UploadedFile | None = self.cleaned_data["file"]
        try:
            limits.check_file_size((file and file.size) or 0)
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from None
        return file

    def clean(self) -> None:
        if self.errors:
            return
        has_file, has_text = bool(self.cleaned_data["file"]), bool(tidy(self.cleaned_data["text"]))
        if has_file and has_text:
            raise ValidationError(_("Choose a file or paste a list, but not both."))
        if not has_file and not has_text:
            raise ValidationError(_("Choose a file, or paste a list."))

    def contents(self) -> tuple[bytes, str]:
        """And the file's name, which is blank for pasted text."""
        if file := self.cleaned_data["file"]:
            return file.read(), tidy(file.name) or gettext("File")
        return self.cleaned_data["text"].encode(), ""


class AdministratorUploadForm(UploadForm):
    class_name = NameField(
        label=_("Put everyone in one class (optional)"),
        help_text=_("For a list that has no class column. A new name makes a new class."),
        max_length=100,
        required=False,
    )

    def __init__(self, data: Any, files: Any, user: User) -> None:
        super().__init__(data, files)
        self.user = user
        self.fields["file"].help_text = _(
            "A OneRoster or Clever zip, or a list of children as .xlsx, CSV or text."
        )
        schools = access.schools_for(user).order_by("name")
        if user.administers_district:
            self.fields["school"] = forms.ModelChoiceField(
                schools,
                label=_("School"),
                empty_label=_("Any that the file names"),
                required=False,
                help_text=_("Choose one to change nothing elsewhere."),
            )
            self.order_fields(["file", "text", "school"])

    def chosen_school(self) -> School | None:
        return self.cleaned_data.get("school") or self.user.school


class PreviewForm(forms.Form):
    """Every choice on the preview, so that applying can tell if one has changed unseen."""

    turn = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: Any, job: Import, columns: list[dict[str, Any]]) -> None:
        super().__init__(data, initial={"turn": job.turn})
        self.job, self.columns = job, columns
        self.mapping: Mapping = job.reading["mapping"].copy()
        if job.problem and job.mapping:
            self.mapping.update(job.mapping)
        if columns:
            self._add_mapping_fields()
        if job.remove_missing or job.preview.get("missing"):
            self.fields["remove_missing"] = forms.BooleanField(
                label=_("Take out the children who aren’t in the list"),
                help_text=_("Their results are kept, and they can be put back."),
                required=False,
                initial=job.remove_missing,
            )
        if job.preview.get("consent"):
            self.fields["consent"] = forms.BooleanField(
                label=_("Yes, I mean to remove this many"), required=False
            )

    def _add_mapping_fields(self) -> None:
        if len(sheets := self.job.reading["sheets"]) > 1:
            self.fields["sheet"] = forms.ChoiceField(
                label=_("Sheet"),
                choices=[(name, name) for name in sheets],
                initial=self.mapping.get("sheet"),
            )
        chosen = dict(enumerate(self.mapping.get("columns", [])))
        for column in self.columns:
            self.fields[f"column_{column['index']}"] = forms.ChoiceField(
                label=column["heading"] or _("Column %(number)d") % {"number": column["index"] + 1},
                help_text=" · ".join(column["samples"]),
                choices=[("", _("Leave out")), *Field.choices],
                required=False,
                initial=chosen.get(column["index"], ""),
            )
        self.fields["header"] = forms.BooleanField(
            label=_("The first row is headings"), required=False, initial=self.mapping.get("header")
        )
        self.fields["name_order"] = forms.ChoiceField(
            label=_("How a whole name is written"),
            choices=NameOrder.choices,
            initial=self.mapping.get("name_order"),
        )

    def column_fields(self) -> list[forms.BoundField]:
        return [self[f"column_{column['index']}"] for column in self.columns]

    def choices_changed(self) -> bool:
        return bool(set(self.changed_data) - {"turn", "consent"})

    def chosen_mapping(self) -> Mapping:
        chosen = self.cleaned_data
        if "sheet" in self.changed_data:
            return Mapping(sheet=chosen["sheet"])
        return {
            **self.mapping,
            "columns": [chosen[field.name] for field in self.column_fields()],
            "header": chosen["header"],
            "name_order": chosen["name_order"],
        }

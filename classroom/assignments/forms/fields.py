from datetime import date, datetime, time
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _


class ExplainedRadios(forms.RadioSelect):
    """Radio buttons that each have a sentence under their label."""

    template_name = "assignments/explained_radios.html"

    def __init__(self, notes: dict[Any, Any]) -> None:
        super().__init__()
        self.notes = notes

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        return super().create_option(name, value, *args, **kwargs) | {"note": self.notes[value]}


class PresetRadios(ExplainedRadios):
    """Each says which game it is, so that the page shows only that game's options."""

    games: dict[str, str]

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        return super().create_option(name, value, *args, **kwargs) | {"game": self.games[value]}


class DateAndTime(forms.SplitDateTimeWidget):
    """Two boxes, since a browser sends nothing for one `datetime-local` that is half filled."""

    template_name = "assignments/date_and_time.html"

    def __init__(self) -> None:
        date_box: dict[str, Any] = {"type": "date", "aria-label": _("Date")}
        time_box: dict[str, Any] = {"type": "time", "aria-label": _("Time")}
        super().__init__(
            date_format="%Y-%m-%d", time_format="%H:%M", date_attrs=date_box, time_attrs=time_box
        )


class ClockTimeField(forms.SplitDateTimeField):
    """Cleans to a time with no zone, since each school reads it by its own clock."""

    widget = DateAndTime
    default_error_messages = {
        "required": _("Give both a date and a time."),
        "invalid_date": _("Enter a real date, with a year of four digits."),
        "invalid_time": _("Enter a time such as 15:30."),
    }

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(input_date_formats=["%Y-%m-%d"], input_time_formats=["%H:%M"], **kwargs)

    def compress(self, data_list: tuple[date, time] | None) -> datetime | None:
        if not data_list:
            return None
        if None in data_list:
            raise forms.ValidationError(self.error_messages["required"])
        return datetime.combine(*data_list)

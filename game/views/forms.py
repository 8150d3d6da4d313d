"""What every form here shares. Templates write the fields out, so a form only reads."""

from typing import Any

from django import forms

from game.errors import Declined


class Text(forms.Field):
    """Exactly as sent. A browser leaves out an optional field that was not changed, and None tells that."""

    def __init__(self, if_missing: str | None = "") -> None:
        super().__init__(required=False)
        self._if_missing = if_missing

    def to_python(self, value: Any) -> Any:
        return self._if_missing if value is None else value


def cleaned(form: forms.Form) -> dict[str, Any]:
    """Raises Declined with the first field's problem."""
    if not form.is_valid():
        raise Declined(next(iter(form.errors.values()))[0])
    return form.cleaned_data

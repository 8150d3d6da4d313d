"""What a room's pages send."""

from typing import Any

from django import forms
from django.http import QueryDict

from game.formats import Words, plural_lazy
from game.together.forms import NameAndActionForm
from game.together.race.options import Options, allowed_numbers
from game.together.race.store.titles import checked_title
from game.views.forms import Text, cleaned


class _NumberOrZero(Text):
    def to_python(self, value: Any) -> int:
        return int(value) if value and value.isdecimal() and len(value) < 19 else 0


class ActionForm(NameAndActionForm):
    racer = _NumberOrZero()
    round = _NumberOrZero()
    team = _NumberOrZero()
    teams = Text()
    opponent = Text()
    moves = Text()

    def clean_teams(self) -> int:
        """Anything but a digit is a count that the rules refuse."""
        typed = self.cleaned_data["teams"] or "2"
        return int(typed) if typed.isdecimal() and len(typed) == 1 else -1


class CodeForm(forms.Form):
    code = Text()


class EditionForm(forms.Form):
    edition = Text()


class OptionsForm(forms.Form):
    """A field that is missing, or a number that is empty, stays as usual."""

    hosted = Text(if_missing=None)
    seats = Text()
    minutes = Text()
    rounds = Text()
    friendly_names = Text(if_missing=None)
    title = Text(if_missing=None)

    def __init__(self, data: QueryDict, usual: Options) -> None:
        super().__init__(data)
        self._usual = usual

    def options(self) -> Options:
        """Raises Declined."""
        sent, usual = cleaned(self), self._usual
        hosted, names = sent["hosted"], sent["friendly_names"]
        return Options(
            usual.is_hosted if hosted is None else hosted == "on",
            *(sent["seats"], sent["minutes"], sent["rounds"]),
            usual.gives_names if names is None else names == "on",
            usual.title if sent["title"] is None else checked_title(sent["title"]),
        )

    def clean_seats(self) -> int:
        refusal = plural_lazy(
            "Choose from %(fewest)s to %(count)s seat.", "Choose from %(fewest)s to %(count)s seats."
        )
        return self._number("seats", refusal)

    def clean_minutes(self) -> int:
        refusal = plural_lazy(
            "Choose from %(fewest)s to %(count)s minute.", "Choose from %(fewest)s to %(count)s minutes."
        )
        return self._number("minutes", refusal)

    def clean_rounds(self) -> int:
        refusal = plural_lazy(
            "Choose from %(fewest)s to %(count)s round.", "Choose from %(fewest)s to %(count)s rounds."
        )
        return self._number("rounds", refusal)

    def _number(self, field: str, refusal: Words) -> int:
        """Digits alone: IntegerField would also take "+3" and "3.0"."""
        allowed = allowed_numbers()[field]
        typed = self.cleaned_data[field].strip() or str(min(getattr(self._usual, field), allowed[-1]))
        if not (typed.isdecimal() and len(typed) < 10 and int(typed) in allowed):
            raise forms.ValidationError(refusal % {"fewest": allowed[0], "count": allowed[-1]})
        return int(typed)

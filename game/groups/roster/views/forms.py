from django import forms

from game.views.forms import Text


class NewGroupForm(forms.Form):
    title = Text()
    name = Text()
    edition = Text()
    kind = Text()


class JoinForm(forms.Form):
    action = Text()
    name = Text()


class _Number(forms.IntegerField):
    """A member's number. It is 0, which is nobody's, if it is missing or no such thing."""

    def clean(self, value: str | None) -> int:
        return int(value) if value and value.isascii() and value.isdecimal() and len(value) < 9 else 0


class ChangeForm(forms.Form):
    action = Text()
    member = _Number()
    newer = _Number()
    name = Text()
    title = Text()

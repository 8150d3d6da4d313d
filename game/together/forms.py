from django import forms

from game.views.forms import Text


class NameForm(forms.Form):
    """The fields of `together/name_field.html`."""

    name = Text(if_missing=None)
    shown_name = Text(if_missing=None)


class NameAndActionForm(NameForm):
    action = Text(if_missing=None)

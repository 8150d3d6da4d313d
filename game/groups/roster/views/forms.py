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

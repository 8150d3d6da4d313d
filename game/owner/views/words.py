"""The list of words that names may not hold."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.errors import Declined
from game.formats import isolated
from game.groups.roster.naming import titled_with
from game.owner import service
from game.players.names import names_holding
from game.players.refused_words import listed_words
from game.views.forms import Text, cleaned
from game.views.owner import ask_first, owner_action, owner_only

_NAMES_SHOWN = 40


class _WordForm(forms.Form):
    word = Text()


@owner_only
@require_safe
def words(request: HttpRequest) -> HttpResponse:
    return _listing(request)


def _listing(request: HttpRequest, problem: str = "") -> HttpResponse:
    context = {"title": _("Refused words"), "words": sorted(listed_words()), "problem": problem}
    return render(request, "owner/words.html", context, status=400 if problem else 200)


@owner_action
def add(request: HttpRequest) -> HttpResponse:
    try:
        if request.method == "POST":
            service.add_word(cleaned(_WordForm(request.POST))["word"])
            return redirect("owner-words")
        word = service.checked_word(request.GET.get("word", ""))
    except Declined as declined:
        return _listing(request, str(declined))
    titles = (group.title for group in titled_with(word))
    names = sorted({name for held in names_holding(word).values() for name in held}.union(titles))
    return ask_first(
        request,
        _("Refuse “%(word)s” in names?") % {"word": isolated(word)},
        _("These names hold it, and will be removed:") if names else _("No name holds it now."),
        _("Refuse it"),
        fields={"word": word},
        listed=[*names[:_NAMES_SHOWN], f"+{len(names) - _NAMES_SHOWN}"][: min(len(names), _NAMES_SHOWN + 1)],
        back=reverse("owner-words"),
    )


@owner_action
def remove(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        service.remove_word(cleaned(_WordForm(request.POST))["word"])
    elif (word := request.GET.get("word", "")) in listed_words():
        return ask_first(
            request,
            _("Allow “%(word)s” again?") % {"word": isolated(word)},
            _("Names that were removed do not come back, but can be typed again."),
            _("Allow it"),
            fields={"word": word},
            back=reverse("owner-words"),
        )
    return redirect("owner-words")

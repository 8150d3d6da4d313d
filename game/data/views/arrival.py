"""What using a key and using a device link have in common."""

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from game.data import arriving
from game.views.cookie import caller_of, held_by, hold
from game.views.forms import Text, cleaned

# The game page that it leads to reads this, says that it worked, and removes it.
_LINKED_COOKIE = "blockfit_linked"


class _Form(forms.Form):
    whose = forms.ChoiceField(choices=[(each, each) for each in arriving.ANSWERS], required=False)
    player = Text()
    """The one whom the question was about."""
    played = forms.BooleanField(required=False)
    """The browser holds games, which the server may lack."""


def question(
    request: HttpRequest, player_id: int, key: str = "", *, has_played: bool = False
) -> HttpResponse | None:
    """The page that asks whose games are here, if that needs asking."""
    if face := arriving.in_the_way(held_by(request), player_id, has_played=has_played):
        context = {"title": _("Whose games are these?"), "face": face, "key": key}
        return render(request, "data/whose.html", context)
    return None


def arrive(request: HttpRequest, way: arriving.Way, key: str = "") -> HttpResponse:
    """Answers the POST. One that does not say whose games are here merges them. Raises Declined."""
    sent, held = cleaned(_Form(request.POST)), held_by(request)
    is_unanswered = sent["whose"] == arriving.ASK or sent["player"] not in ("", held.playing)
    if is_unanswered and (page := question(request, way.player_id, key, has_played=sent["played"])):
        return page
    as_another = sent["whose"] == arriving.ANOTHER
    held, current = arriving.arrive(held, caller_of(request), way, as_another=as_another)
    hold(request, held)
    response = redirect("run", current) if current else redirect("home")
    response.set_cookie(
        _LINKED_COOKIE, "1", 60, path=f"{settings.PATH_PREFIX}/", secure=request.is_secure(), samesite="Lax"
    )
    return response

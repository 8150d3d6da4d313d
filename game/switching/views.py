"""The page that asks who is playing."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from game.errors import Declined
from game.limits import sizes
from game.players.devices import has_way_back
from game.players.held import HANDLE
from game.players.identity import hash_token
from game.players.pictures import PICTURES
from game.switching import service
from game.views.cookie import caller_of, held_by, hold, unless_revoked
from game.views.forms import Text, cleaned

_NO_SUCH_PICTURE = gettext_lazy("Choose one of the pictures.")


class _Form(forms.Form):
    action = forms.ChoiceField(choices=[(each, each) for each in ("add", "switch", "change", "remove")])
    player = forms.RegexField(
        rf"\A({HANDLE})\Z",
        required=False,
        error_messages={"invalid": gettext_lazy("That player is not on this device.")},
    )
    name = Text(if_missing=None)
    own_name = Text()
    picture = forms.TypedChoiceField(
        choices=list(enumerate(PICTURES)),
        coerce=int,
        required=False,
        empty_value=None,
        error_messages={"invalid_choice": _NO_SUCH_PICTURE},
    )


@never_cache  # Or Back would show who was playing before.
@require_http_methods(["GET", "HEAD", "POST"])
@unless_revoked
def players(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    try:
        return redirect(_act(request))
    except Declined as declined:
        return _page(request, declined)


def _act(request: HttpRequest) -> str:
    """Returns the page to go on to."""
    sent, held, caller = cleaned(_Form(request.POST)), held_by(request), caller_of(request)
    if sent["action"] == "add" and sent["player"]:
        hold(request, service.put_back(held, caller, sent["player"], sent["name"] or "", sent["picture"]))
        return "players"
    if sent["action"] == "add":
        hold(
            request, service.add(held, caller, sent["name"] or "", sent["picture"], sent["own_name"].strip())
        )
        return "home"
    if sent["action"] == "switch":
        hold(request, service.switched(held, sent["player"]))
        return "home"
    if sent["action"] == "remove":
        service.remove(held, sent["player"])
    elif sent["player"] in ("", held.playing):
        service.describe(held, caller, sent["name"], sent["picture"])
    return "players"


def _page(request: HttpRequest, declined: Declined | None = None) -> HttpResponse:
    held = held_by(request)
    faces = service.faces_of(held)
    hold(request, service.only(held, faces))
    own = next((face for face in faces if face.handle == held.playing), None)
    others = [face for face in faces if own is None or face.picture != own.picture]
    context = {
        "title": _("Who’s playing?"),
        "faces": faces,
        "own": own,
        "has_way_back": own
        and own.player_id
        and has_way_back(own.player_id, map(hash_token, held.tokens.values())),
        "is_full": len(faces) >= sizes.PLAYERS_PER_DEVICE,
        "most": sizes.PLAYERS_PER_DEVICE,
        "pictures_for_new": [(each, PICTURES[each]) for each in service.free_pictures(faces)],
        "pictures_for_own": [(each, PICTURES[each]) for each in service.free_pictures(others)],
        "problem": declined,
        "sent": request.POST,
    }
    return render(request, "switching/players.html", context, status=declined.status if declined else 200)

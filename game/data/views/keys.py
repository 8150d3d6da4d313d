"""Making a recovery key, and coming back with one."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game.codes import LONGEST_TYPED
from game.data import offer
from game.data.arriving import Way
from game.data.views.arrival import arrive
from game.data.views.panel import data_panel, shows_data_panel
from game.errors import Declined
from game.players import devices, keys
from game.switching.service import faces_of
from game.views.addresses import full_address, is_loopback
from game.views.cookie import caller_of, held_by, player_of, token_hash_of, unless_revoked
from game.views.forms import Text, cleaned


class _KeyForm(forms.Form):
    key = Text()
    whose = Text(if_missing=None)


class _NewKeyForm(forms.Form):
    first = forms.BooleanField(required=False)
    """Its page showed no key, and so did not ask before replacing one."""
    unlink = Text()
    """A device to unlink, since it knows the old key."""


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def new_key(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("data")
    try:
        sent = cleaned(_NewKeyForm(request.POST))
        if sent["unlink"]:
            devices.unlink(token_hash_of(request), sent["unlink"])
        key = keys.create_key(caller_of(request), may_replace=not sent["first"])
    except Declined as declined:
        return data_panel(request, {"problem": str(declined)}, declined.status)
    news = _("That device is unlinked, and will forget your games.") if sent["unlink"] else ""
    return _card(request, key, news)


def _card(request: HttpRequest, key: str, news: str, *, is_kept: bool = False) -> HttpResponse:
    held, address = held_by(request), full_address(request, reverse("recover"))
    face = next((face for face in faces_of(held) if face.handle == held.playing), None)
    context = {
        "title": _("Your key"),
        "key": key,
        "groups": key.split("-"),
        "face": face,
        "address": address,
        # A browser sends no fragment to any server, so no log or referrer can hold it.
        "link": f"{address}#{key}",
        "is_loopback": is_loopback(address),
        "news": news,
        "is_kept": is_kept,
    }
    return render(request, "data/key.html", context)


@never_cache
@require_POST
def kept(request: HttpRequest) -> HttpResponse:
    """A password manager offers to keep what a form has sent. The card stays, in case there is none."""
    key = keys.key_in(cleaned(_KeyForm(request.POST))["key"])
    if not keys.is_own(player_of(request), key):
        return data_panel(request, {"problem": _("That was not your key. Make a new one.")}, 400)
    news = _("If no password manager offered to keep it, save it another way.")
    return _card(request, key, news, is_kept=True)


@shows_data_panel
def turn_off(request: HttpRequest) -> dict[str, Any]:
    keys.turn_off(token_hash_of(request))
    return {"news": _("Your key is turned off.")}


@never_cache
@require_safe
def offer_state(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    has_much = offer.has_much_to_lose(player, caller_of(request).zone)
    return JsonResponse({"lacksKey": offer.lacks_key(player), "hasMuchToLose": has_much})


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@unless_revoked
def recover(request: HttpRequest) -> HttpResponse:
    context = {"title": _("I have a key")}
    if request.method != "POST":
        return render(request, "data/recover.html", context)
    sent = cleaned(_KeyForm(request.POST))
    typed = sent["key"][:LONGEST_TYPED]
    try:
        found = keys.find_key(typed, caller_of(request).address)
        way = Way(found.player_id, lambda caller, _is_held: keys.use_key(found, caller))
        return arrive(request, way, keys.key_in(typed))
    except Declined as declined:
        # Only our own form gets back what was typed, so that one wrong letter can be mended.
        context |= {"problem": str(declined), "typed": "" if sent["whose"] is None else typed}
        return render(request, "data/recover.html", context, status=declined.status)

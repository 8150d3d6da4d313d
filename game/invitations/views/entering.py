"""A stranger's way in. Only a button admits, so a chat app's preview cannot."""

import re
from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import is_valid_path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from game.caller import Caller
from game.codes import LONGEST_TYPED
from game.errors import Declined
from game.invitations import service
from game.store.kinds import offered_features
from game.views.access import is_open_to_strangers, is_stranger, refuse
from game.views.cookie import caller_of, unless_revoked
from game.views.forms import Text, cleaned

# The path of a link, with the fragment that may hold a key.
_LINK = re.compile(r"https?://[^\s/]+(/[\w/-]+)(#[\w=-]+)?", re.ASCII)


class _TypedForm(forms.Form):
    code = Text()
    next = Text()


@require_http_methods(["GET", "HEAD", "POST"])
@unless_revoked
def invitation(request: HttpRequest, code: str) -> HttpResponse:
    if not is_stranger(request):
        return redirect("home")
    caller = caller_of(request)
    try:
        if request.method != "POST":
            service.find(code.lower(), caller.address)
            return render(request, "invitations/invitation.html", {"title": _("You are invited")})
        service.accept(code.lower(), caller)
    except Declined as declined:
        return refuse(request, declined)
    return redirect("home")


@require_http_methods(["GET", "HEAD", "POST"])
@unless_revoked
def typed(request: HttpRequest) -> HttpResponse:
    """Takes whatever was typed or pasted on the page that refuses strangers."""
    sent = cleaned(_TypedForm(request.POST))
    text, onward = sent["code"][:LONGEST_TYPED], _own_page(sent["next"])
    if not is_stranger(request):
        return HttpResponseRedirect(onward)
    if request.method != "POST":
        return refuse(request)
    caller = caller_of(request)
    try:
        if code := service.code_typed(text):
            service.accept(code, caller)
            return HttpResponseRedirect(onward)
        return HttpResponseRedirect(_open_link_in(text) or _address_for_code(text, caller))
    except Declined as declined:
        return refuse(request, declined, typed=text, onward=onward)


def _own_page(address: str) -> str:
    """The address if it is one of this site's, and otherwise the game's."""
    home = reverse("home")
    is_own = (
        address.isprintable() and len(address) <= LONGEST_TYPED and re.match(f"{re.escape(home)}\\w", address)
    )
    path = urlsplit(address).path.removeprefix(settings.PATH_PREFIX) if is_own else ""
    return address if path and is_valid_path(path) else home


def _open_link_in(text: str) -> str:
    """Such as a room's link, or a device link."""
    for path, fragment in _LINK.findall(text):
        if is_open_to_strangers(within := path.removeprefix(settings.PATH_PREFIX)):
            return f"{settings.PATH_PREFIX}{within}{fragment}"
    return ""


def _address_for_code(text: str, caller: Caller) -> str:
    for feature in offered_features():
        if address := feature.address_for_code(text, caller):
            return address
    raise Declined(_("That does not open this site. Check it and try again."))

"""The Your data panel, with its list of devices and the links that add to it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from game.backup.scheduled.retention import how_long_backups_hold
from game.errors import Declined
from game.players import device_links, devices, keys
from game.views.addresses import full_address, is_loopback
from game.views.cookie import caller_of, player_of, token_hash_of
from game.views.forms import Text, cleaned
from game.views.panels import render_panel

Action = Callable[[HttpRequest], dict[str, Any]]


def data_panel(request: HttpRequest, context: dict[str, Any], status: int = 200) -> HttpResponse:
    listed = devices.devices_beside(token_hash_of(request))
    shared = {
        "title": _("Your data"),
        "devices": listed,
        "keys": keys.keys_of(listed[0].device.player_id or 0) if listed else (),
        "link_minutes": device_links.LINK_MINUTES,
        "backups_hold": how_long_backups_hold(),
        "is_by_invitation": settings.IS_BY_INVITATION,
    }
    return render_panel(request, "data/panel.html", shared | context, status=status)


def shows_data_panel(action: Action) -> Callable[[HttpRequest], HttpResponse]:
    """Answers a form with the panel, showing what the action returned or why it was declined."""

    @require_POST
    @wraps(action)
    def view(request: HttpRequest) -> HttpResponse:
        try:
            return data_panel(request, action(request))
        except Declined as declined:
            return data_panel(request, {"problem": str(declined)}, declined.status)

    return view


@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    """`?link=` asks what became of a link that was on show."""
    link = _link_state(request, request.GET["link"]) if "link" in request.GET else {}
    if link.get("state") == "gone":
        return data_panel(request, {"problem": _("That link no longer works. Make a new one.")})
    return data_panel(request, {"news": link.get("news")})


@shows_data_panel
def new_link(request: HttpRequest) -> dict[str, Any]:
    code = device_links.create_link(caller_of(request))
    link = full_address(request, reverse("link", args=[code]))
    return {
        "link": link,
        "code": code,
        "link_handle": device_links.handle_of(code),
        "is_loopback": is_loopback(link),
    }


@require_safe
def link_state(request: HttpRequest, handle: str) -> HttpResponse:
    return JsonResponse(_link_state(request, handle))


def _link_state(request: HttpRequest, handle: str) -> dict[str, str]:
    link = device_links.own_link(player_of(request), handle)
    if link and not link.used_by:
        return {"state": "waiting"}
    for listed in devices.devices_beside(token_hash_of(request)):
        if link and listed.device.pk == link.used_by:
            return {"state": "used", "news": _("%(device)s is now linked.") % {"device": listed.name}}
    return {"state": "gone"}


class _UnlinkForm(forms.Form):
    device = Text()


@shows_data_panel
def unlink(request: HttpRequest) -> dict[str, Any]:
    devices.unlink(token_hash_of(request), cleaned(_UnlinkForm(request.POST))["device"])
    return {"news": _("That device is unlinked, and will forget your games.")}

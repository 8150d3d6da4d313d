"""A player's own data: linking devices, export, import and deletion."""

import threading
from collections.abc import Callable
from datetime import UTC, datetime
from functools import wraps
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from game.errors import Declined, OverLimit
from game.formats import figure
from game.limits import sizes
from game.play.messages import UNREADABLE
from game.players import device_links, devices
from game.players.deletion import delete_everything
from game.players.transfer.export_file import Settings
from game.players.transfer.exporter import export_player
from game.players.transfer.importer import import_export, import_percent
from game.store.players import is_revoked
from game.views.addresses import full_address, is_loopback
from game.views.cookie import caller_of, player_of, token_hash_of
from game.views.downloads import accepts_gzip, download
from game.views.origin import is_allowed_origin
from game.views.panels import render_panel

Action = Callable[[HttpRequest], dict[str, Any]]


def _panel(request: HttpRequest, context: dict[str, Any], status: int = 200) -> HttpResponse:
    listed = devices.devices_beside(token_hash_of(request))
    shared = {"title": _("Your data"), "devices": listed, "link_minutes": device_links.LINK_MINUTES}
    return render_panel(request, "panels/data.html", shared | context, status=status)


def _shows_panel(action: Action) -> Callable[[HttpRequest], HttpResponse]:
    """Answers a form with the panel, showing what the action returned or why it was declined."""

    @require_POST
    @wraps(action)
    def view(request: HttpRequest) -> HttpResponse:
        try:
            return _panel(request, action(request))
        except Declined as declined:
            return _panel(request, {"problem": str(declined)}, declined.status)

    return view


@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    """`?link=` asks what became of a link that was on show."""
    link = _link_state(request, request.GET["link"]) if "link" in request.GET else {}
    if link.get("state") == "gone":
        return _panel(request, {"problem": _("That link no longer works. Make a new one.")})
    return _panel(request, {"news": link.get("news")})


@_shows_panel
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


@_shows_panel
def unlink(request: HttpRequest) -> dict[str, Any]:
    devices.unlink(token_hash_of(request), request.POST.get("device", ""))
    return {"news": _("That device is unlinked, and will forget your games.")}


@_shows_panel
def import_file(request: HttpRequest) -> dict[str, Any]:
    caller = caller_of(request)
    length = request.headers.get("Content-Length", "")
    if length.isdecimal() and (len(length) > 18 or int(length) > sizes.IMPORT_BYTES):
        raise Declined(
            _("That file is over the limit of %(most)s MB.") % {"most": figure(sizes.IMPORT_BYTES // 2**20)}
        )
    upload = request.FILES.get("file")
    if upload is None and length.isdecimal() and int(length) > sizes.REQUEST_BYTES:
        raise OverLimit(_("The server is busy with other large uploads. Try again in a minute."))
    if upload is None:
        raise Declined(_("No file arrived whole. Choose one, and try again."))
    runs, gained, settings = import_export(upload, upload.size or 0, caller, _hung_up(request))
    offered = settings and msgspec.json.encode(settings).decode()
    return {"news": _import_news(runs, gained), "imported_settings": offered}


def _import_news(runs: int, gained: int) -> str:
    """The same file sent twice ends as well as it did the first time."""
    if runs == 0:
        return _("That file has no games in it.")
    if gained == 0:
        news = ngettext(
            "The file’s %(count)s game is here already.",
            "All of the file’s %(count)s games are here already.",
            runs,
        )
    elif gained == runs:
        news = ngettext(
            "Imported %(new)s of the file’s %(count)s game.",
            "Imported %(new)s of the file’s %(count)s games.",
            runs,
        )
    else:
        news = ngettext(
            "Imported %(new)s of the file’s %(count)s game. You had the rest already.",
            "Imported %(new)s of the file’s %(count)s games. You had the rest already.",
            runs,
        )
    return news % {"count": figure(runs), "new": figure(gained)}


def _hung_up(request: HttpRequest) -> threading.Event:
    """Only our own worker sets it."""
    event: threading.Event = getattr(request, "scope", {}).get("hung_up") or threading.Event()
    return event


@require_safe
def import_progress(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"percent": import_percent(token_hash_of(request))})


@require_safe
def export_file(request: HttpRequest) -> HttpResponseBase:
    """Settings live in the browser, which adds them to the address."""
    try:
        settings = msgspec.json.decode(request.GET.get("settings") or "null", type=Settings | None)
    except UNREADABLE:
        settings = None
    gzipped = accepts_gzip(request)
    file = export_player(caller_of(request), settings, _hung_up(request), gzipped=gzipped)
    return download(file, f"blockfit-{datetime.now(UTC):%Y-%m-%d}.json", "application/json", gzipped=gzipped)


@require_POST
def delete(request: HttpRequest) -> HttpResponse:
    try:
        delete_everything(caller_of(request))
    except Declined as declined:
        return _panel(request, {"problem": str(declined)}, declined.status)
    address = reverse("erase")
    return HttpResponseClientRedirect(address) if getattr(request, "htmx", False) else redirect(address)


# Like the play route, this is called by script and guarded by the Origin check.
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def erase(request: HttpRequest) -> HttpResponse:
    """The page where a revoked browser erases its copy, and then posts to say so."""
    if request.method == "POST":
        if not is_allowed_origin(request.headers):
            return HttpResponse(status=403)
        devices.note_erased(token_hash_of(request))
        return HttpResponse(status=204)
    if not is_revoked(token_hash_of(request)):
        return redirect("home")
    return render(request, "erase.html", {"title": _("Starting over")})

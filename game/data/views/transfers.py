"""Export and import."""

import threading
from datetime import UTC, datetime
from typing import Any

import msgspec
from django.conf import settings as site
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from game.data.views.panel import shows_data_panel
from game.errors import Declined, OverLimit
from game.formats import figure
from game.limits import sizes
from game.play.messages import UNREADABLE
from game.players.transfer.export_file import Settings
from game.players.transfer.exporter import export_player
from game.players.transfer.importer import Imported, import_export, import_percent
from game.views.cookie import caller_of, chosen_language, token_hash_of
from game.views.downloads import accepts_gzip, download


@shows_data_panel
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
    imported = import_export(upload, upload.size or 0, caller, _hung_up(request))
    news = _news_with_puzzles(imported) if imported.puzzles else _import_news(imported.runs, imported.gained)
    return {"news": news, "imported_settings": imported.settings and _offer(imported.settings)}


def _offer(settings: Settings) -> str:
    if settings.language not in dict(site.LANGUAGES):
        settings.language = msgspec.UNSET
    return msgspec.json.encode(settings).decode()


def _news_with_puzzles(imported: Imported) -> str:
    games = imported.runs - imported.puzzles
    counts = {
        "games": ngettext("%(count)s game", "%(count)s games", games) % {"count": figure(games)},
        "puzzles": ngettext("%(count)s puzzle", "%(count)s puzzles", imported.puzzles)
        % {"count": figure(imported.puzzles)},
    }
    # Translators: as in "The file has 10 games and 3 puzzles."
    held = (
        _("The file has %(games)s and %(puzzles)s.") if games else _("The file has %(puzzles)s.")
    ) % counts
    if imported.gained == 0:
        news = _("%(contents)s All of it is here already.")
    elif imported.gained == imported.runs:
        news = _("%(contents)s All of it is now imported.")
    else:
        news = _("%(contents)s Imported %(new)s of them. You had the rest already.")
    return news % {"contents": held, "new": figure(imported.gained)}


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
    if settings and (language := chosen_language(request)):
        settings.language = language
    gzipped = accepts_gzip(request)
    file = export_player(caller_of(request), settings, _hung_up(request), gzipped=gzipped)
    return download(file, f"blockfit-{datetime.now(UTC):%Y-%m-%d}.json", "application/json", gzipped=gzipped)

"""What makes the game installable, and lets it open with no network."""

import json

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.pages import offline
from game.views.panels import render_panel


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    return JsonResponse(offline.manifest(), content_type="application/manifest+json")


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Its text changes with the release, editions and language, which makes a browser install the new one."""
    release, worker = json.dumps(offline.release()), json.dumps(static("entries/service-worker.js"))
    script = f"self.release = {release};\nimportScripts({worker});\n"
    return HttpResponse(script, content_type="text/javascript", headers={"Cache-Control": "no-cache"})


@require_safe
def game_shell(request: HttpRequest) -> HttpResponse:
    """The game page with nobody's run in it."""
    return render(request, "game.html", offline.game_shell())


@require_safe
def other_shell(request: HttpRequest) -> HttpResponse:
    """Stands in, as a page or a panel, for whatever needs the server."""
    return render_panel(request, "panels/offline.html", {"title": _("You are offline")})

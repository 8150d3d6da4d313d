"""What makes the game installable, and lets it open with no network."""

import hashlib
import json
from uuid import UUID

import msgspec
from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from game.store.editions import offered_editions
from game.views.errors import error_page
from game.views.panels import PANELS


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"icons/icon-{side}.png"),
            "sizes": f"{side}x{side}",
            "type": "image/png",
            "purpose": purpose,
        }
        for side in (192, 512)
        for purpose in ("any", "maskable")
    ]
    home = reverse("home")
    described = {"name": "Block Fit", "short_name": "Block Fit", "id": home, "start_url": home, "scope": home}
    described |= {"display": "standalone", "background_color": "#f7f0e3", "theme_color": "#f7f0e3"}
    return JsonResponse({**described, "icons": icons}, content_type="application/manifest+json")


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Its text changes with the release, editions and language, which makes a browser install the new one."""
    editions = offered_editions()
    panels = [reverse("games"), reverse("settings")]
    panels += [
        reverse(name, query={"edition": edition.id}) for name in ("help", "stars") for edition in editions
    ]
    revisions = hashlib.sha256(" ".join(edition.revision for edition in editions).encode()).hexdigest()[:6]
    catalogue = settings.CATALOGUE_SCRIPTS.get(language := get_language())
    release = {
        "version": f"{settings.STATIC_VERSION}-{revisions}-{language}",
        "staticUrl": settings.STATIC_URL,
        "files": [*settings.STATIC_NAMES, catalogue] if catalogue else settings.STATIC_NAMES,
        "pages": {
            "game": reverse("offline-game"),
            "review": reverse("review", args=[UUID(int=0)]),
            "other": reverse("offline-other"),
        },
        "panels": panels,
    }
    script = (
        f"self.release = {json.dumps(release)};\nimportScripts({json.dumps(static('service-worker.js'))});\n"
    )
    return HttpResponse(script, content_type="text/javascript", headers={"Cache-Control": "no-cache"})


@require_safe
def game_shell(request: HttpRequest) -> HttpResponse:
    """The game page with nobody's run in it."""
    offered = [{"revision": edition.revision, "rules": edition.rules} for edition in offered_editions()]
    context = {"boot": msgspec.to_builtins(offered), "entry": "offline.js", "panels": PANELS}
    return render(request, "game.html", context)


@require_safe
def other_shell(request: HttpRequest) -> HttpResponse:
    advice = "This page needs the server. The game does not: play on, and your moves will catch up."
    return error_page(request, 200, "You are offline", advice)

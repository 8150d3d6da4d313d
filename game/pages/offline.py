"""What a browser is given in order to install the game and open it with no network."""

import hashlib
import re
from typing import Any

import msgspec
from django.conf import settings
from django.templatetags.static import static
from django.urls import URLPattern, URLResolver, get_resolver, reverse
from django.utils.translation import get_language, get_language_bidi
from django.utils.translation import gettext as _

from game.store.editions import offered_editions
from game.store.kinds import StandIn, offered_features

_PLAY = StandIn(r"((play|runs)/[\w-]+/|play/)?")
_ANY_OTHER = StandIn(".*", "offline-other", waits=True)


def manifest() -> dict[str, Any]:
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
    described |= {"lang": get_language(), "dir": "rtl" if get_language_bidi() else "ltr"}
    described["description"] = _(
        "A calm block puzzle. Fit three pieces at a time, and clear rows and columns."
    )
    return {**described, "icons": icons}


def release() -> dict[str, Any]:
    """All that the service worker keeps."""
    editions, features = offered_editions(), offered_features()
    # The game page passes its edition to a panel, so most are kept for every edition, and for none.
    queries = [{}, *({"edition": edition.id} for edition in editions)]
    kept = [("settings", {}), *((name, query) for name in ("games", "help") for query in queries)]
    offline_panels = [name for feature in features for name in feature.offline_panels]
    kept += [(name, query | {"offline": "1"}) for name in offline_panels for query in queries]
    panels = [reverse(name, query=query) for name, query in kept]
    panels += [reverse("offline-other", query=query) for query in queries if query]
    documents = [reverse(name, query=query | {"frame": "page"}) for name, query in kept]
    server_panels = ["runs", *(name for feature in features for name in feature.online_panels)]
    stand_ins = [_PLAY, *(each for feature in features for each in feature.stand_ins), _ANY_OTHER]
    revisions = hashlib.sha256(" ".join(edition.revision for edition in editions).encode()).hexdigest()[:6]
    language = get_language()
    return {
        "version": f"{settings.STATIC_VERSION}-{revisions}-{language}",
        "staticUrl": settings.STATIC_URL,
        "files": [*settings.STATIC_NAMES, *settings.CATALOGUE_SCRIPTS.get(language, [])],
        "language": language,
        "standIns": [
            {"paths": f"^({each.paths})$", "page": reverse(each.route, args=each.args), "waits": each.waits}
            for each in stand_ins
        ],
        "panels": panels,
        "documents": documents,
        "serverPanels": [reverse(name) for name in server_panels],
        "routes": f"^({'|'.join(_routes(get_resolver()))})/?$",
    }


def _routes(entry: URLPattern | URLResolver) -> list[str]:
    """A pattern for each of the site's paths. Other apps may have the rest of the worker's scope."""
    if isinstance(entry, URLResolver):
        return [route for each in entry.url_patterns for route in _routes(each)]
    return [re.sub("<.*?>", "[^/]+", str(entry.pattern).removesuffix("/"))]


def game_shell(*, is_unknown: bool = False) -> dict[str, Any]:
    """The game page with no session. `is_unknown` says that the server lacks the run in its address."""
    offered = [{"revision": edition.revision, "rules": edition.rules} for edition in offered_editions()]
    return {"boot": {"editions": msgspec.to_builtins(offered), "isUnknown": is_unknown}}

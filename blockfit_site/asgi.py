"""The ASGI application: static files, Django's pages and the websocket."""

import os
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blockfit_site.settings")
django.setup(set_prefix=False)

# These need Django to be set up first.
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from django.conf import settings  # noqa: E402

from blockfit_site import assets  # noqa: E402
from blockfit_site.daphne.closing import ignoring_late_sends  # noqa: E402
from blockfit_site.handlers import answer_page  # noqa: E402
from blockfit_site.middleware.cookies import with_own_cookies  # noqa: E402
from blockfit_site.middleware.health import with_health_check  # noqa: E402
from blockfit_site.middleware.kept_files import with_kept_files, with_static_files  # noqa: E402
from blockfit_site.middleware.language import with_language  # noqa: E402
from blockfit_site.middleware.live_access import guard_sockets, guarded_play  # noqa: E402
from blockfit_site.middleware.proxy import behind_proxy, with_prefix  # noqa: E402
from blockfit_site.middleware.queueing import in_turn  # noqa: E402
from blockfit_site.urls import websocket_urlpatterns  # noqa: E402
from game.live import hub  # noqa: E402
from game.players import upkeep  # noqa: E402

assets.collect(settings.STATIC_ROOT, settings.STATIC_VERSION, bundled=not settings.DEBUG)
_http = with_health_check(
    in_turn(with_kept_files(with_static_files(with_prefix(answer_page))), play=guarded_play)
)
_sockets = ignoring_late_sends(guard_sockets(with_language(URLRouter(websocket_urlpatterns))))
_routed = behind_proxy(with_own_cookies(ProtocolTypeRouter({"http": _http, "websocket": _sockets})))


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    hub.start()  # Daphne has no start-up event.
    upkeep.start_upkeep()
    await _routed(scope, receive, send)

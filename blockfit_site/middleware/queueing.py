"""Makes an address that asks for many pages at once wait its turn."""

from typing import Any

from django.conf import settings

from blockfit_site.middleware.proxy import Application
from game.limits.pacing import page_gate

# Play is paced by its own rules, and a health check must not wait behind visitors.
_NEVER_QUEUED = ("/api/play/", "/healthz")


def in_turn(application: Application) -> Application:
    async def queued(scope: dict[str, Any], receive: Any, send: Any) -> None:
        if not settings.RATE_LIMITS or scope["path"] in _NEVER_QUEUED:
            await application(scope, receive, send)
            return
        async with page_gate(scope["client"][0]):
            await application(scope, receive, send)

    return queued

"""Lets a consumer send without knowing whether its socket has just closed."""

from contextlib import suppress
from typing import Any

from autobahn.exception import Disconnected

from blockfit_site.middleware.proxy import Application


def ignoring_late_sends(application: Application) -> Application:
    async def guarded(scope: dict[str, Any], receive: Any, send: Any) -> None:
        async def send_if_open(event: dict[str, Any]) -> None:
            # Daphne raises this between the browser's close frame and its own disconnect message.
            with suppress(Disconnected):
                await send(event)

        await application(scope, receive, send_if_open)

    return guarded

"""What every websocket of the site has in common."""

import asyncio
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.http.cookie import parse_cookie

from game import metrics
from game.caller import Caller
from game.limits import connections
from game.play.replies import farewell
from game.players.held import PLAYER_PROTOCOL
from game.views.origin import caller_from, is_allowed_origin

CLOSED_OVER_LIMIT = 4429


def cookies_in(scope: dict[str, Any]) -> dict[str, str]:
    return parse_cookie(dict(scope["headers"]).get(b"cookie", b"").decode("latin-1"))


class SiteConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    """Checks and counts a socket. It uses no channel layer, so it connects while Redis is down."""

    caller: Caller | None = None

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        """The stock loop makes a task, and visits the process's one sync thread, for every message."""
        self.scope, self.base_send = scope, send
        try:
            while (event := await receive())["type"] != "websocket.disconnect":
                if event["type"] == "websocket.connect":
                    await self.connect()
                else:
                    await self.receive(event.get("text"), event.get("bytes"))
        finally:
            await self._end()

    async def connect(self) -> None:
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in self.scope["headers"]}
        if not is_allowed_origin(headers):
            await self.close()
            return
        self._tasks: set[asyncio.Task[None]] = set()
        self.caller = caller_from(headers, self.scope["client"][0], self.scope["language"])
        broken_limit = connections.admit(self.caller)
        if metrics.current:
            metrics.current.sockets.inc()
        offered = self.scope.get("subprotocols") or ()
        await self.accept(next((each for each in offered if each.startswith(PLAYER_PROTOCOL)), None))
        if broken_limit:
            await self.send(farewell("limit", broken_limit))
            await self.close(CLOSED_OVER_LIMIT)
        else:
            await self.begin(self.caller)

    async def begin(self, caller: Caller) -> None:
        """Called once the socket is accepted and within its limits."""

    async def finish(self) -> None:
        """Called once, however the socket ends."""

    async def _end(self) -> None:
        try:
            await self.finish()
        finally:
            if self.caller:
                connections.dismiss(self.caller)
            if self.caller and metrics.current:
                metrics.current.sockets.dec()

    def push(self, text: str) -> None:
        task = asyncio.create_task(self.send(text))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


class NoSuchSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    async def connect(self) -> None:
        await self.close()

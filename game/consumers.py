"""The websockets."""

import asyncio
from contextlib import suppress
from typing import Any

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer

from game import limits, metrics
from game.play import pacing
from game.play.authority import Caller
from game.play.messages import Malformed, Message, parse_message
from game.play.replies import REVOKED_PUSH, device_topic, farewell
from game.play.service import Conversation
from game.store.live import fanout
from game.views.origin import caller_from, is_allowed_origin

CLOSED_OVER_LIMIT = 4429


class SiteConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    """Checks and counts a socket. It uses no channel layer, so it connects while Redis is down."""

    caller: Caller | None = None

    async def dispatch(self, message: dict[str, Any]) -> None:
        # The stock dispatch visits the process's one sync thread for every message.
        await getattr(self, get_handler_name(message))(message)
        if flow := self.scope.get("flow"):
            flow.adjust()

    async def connect(self) -> None:
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in self.scope["headers"]}
        if not is_allowed_origin(headers):
            await self.close()
            return
        self._tasks: set[asyncio.Task[None]] = set()
        self.caller = caller_from(headers, self.scope["client"][0])
        broken_limit = pacing.admit(self.caller)
        if metrics.current:
            metrics.current.sockets.inc()
        await self.accept()
        if broken_limit:
            await self.say(farewell("limit", broken_limit))
            await self.close(CLOSED_OVER_LIMIT)
        else:
            await self.begin(self.caller)

    async def begin(self, caller: Caller) -> None:
        """Called once the socket is accepted and within its limits."""

    async def finish(self) -> None:
        """Called when the socket has closed."""

    async def websocket_disconnect(self, message: dict[str, Any]) -> None:
        try:
            await self.finish()
        finally:
            if self.caller:
                pacing.dismiss(self.caller)
            if self.caller and metrics.current:
                metrics.current.sockets.dec()
        raise StopConsumer

    async def say(self, text: str) -> None:
        # Daphne raises this between the browser's close frame and its own disconnect message.
        with suppress(Disconnected):
            await self.send(text)

    def push(self, text: str) -> None:
        task = asyncio.create_task(self.say(text))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


class PlayConsumer(SiteConsumer):
    _conversation: Conversation | None = None
    _answering: asyncio.Task[None] | None = None

    async def begin(self, caller: Caller) -> None:
        self._inbox: list[Message] = []
        self._conversation = Conversation(caller, self)
        fanout.subscribe(device_topic(caller.token_hash), self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self._conversation is None:
            return
        message = (
            Malformed("Send text frames, not binary.") if text_data is None else parse_message(text_data)
        )
        self._inbox.append(message)
        if len(self._inbox) >= limits.QUEUED_MESSAGES:
            self._set_reading(False)
        if self._answering is None:
            self._answering = asyncio.create_task(self._answer_inbox(self._conversation))

    async def finish(self) -> None:
        if self._conversation and self.caller:
            self._conversation.end()
            fanout.unsubscribe(device_topic(self.caller.token_hash), self)
            if self._answering:  # A closing tab's last moves are still saved.
                await self._answering

    def push(self, text: str) -> None:
        if text == REVOKED_PUSH and self._conversation:
            self._conversation.unfollow_all()
        super().push(text)

    async def _answer_inbox(self, conversation: Conversation) -> None:
        """Whatever arrives during one commit shares the next."""
        try:
            while self._inbox:
                messages, self._inbox = self._inbox, []
                async for replies in conversation.answer(messages):
                    for reply in replies:
                        await self.say(reply)
                self._set_reading(len(self._inbox) < limits.QUEUED_MESSAGES)
        finally:
            self._answering = None

    def _set_reading(self, is_reading: bool) -> None:
        """While the queue is full, the sender's messages wait in its own buffers and not in ours."""
        if flow := self.scope.get("flow"):
            flow.set_reading(is_reading)


class NoSuchSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    async def connect(self) -> None:
        await self.close()

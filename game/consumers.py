"""The play websocket."""

import asyncio
from contextlib import suppress
from typing import Any

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer

from game.play.messages import Malformed, Message, parse_message
from game.play.service import Conversation
from game.views.origin import caller_from, is_allowed_origin


class PlayConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    """Uses no channel layer: pushes come from `store.fanout`, so it connects while Redis is down."""

    _conversation: Conversation | None = None

    async def dispatch(self, message: dict[str, Any]) -> None:
        # The stock dispatch visits the process's one sync thread for every message.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in self.scope["headers"]}
        if not is_allowed_origin(headers):
            await self.close()
            return
        self._inbox: list[Message] = []
        self._answering: asyncio.Task[None] | None = None
        self._pushing: set[asyncio.Task[None]] = set()
        self._conversation = Conversation(caller_from(headers, self.scope["client"][0]), self)
        await self.accept()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self._conversation is None:
            return
        binary = text_data is None
        self._inbox.append(
            Malformed("Send text frames, not binary.") if binary else parse_message(text_data or "")
        )
        if self._answering is None:
            self._answering = asyncio.create_task(self._answer_inbox(self._conversation))

    async def websocket_disconnect(self, message: dict[str, Any]) -> None:
        if self._conversation:
            self._conversation.end()
            if self._answering:  # A closing tab's last moves are still saved.
                await self._answering
        raise StopConsumer

    def push(self, text: str) -> None:
        task = asyncio.create_task(self._send_if_open(text))
        self._pushing.add(task)
        task.add_done_callback(self._pushing.discard)

    async def _answer_inbox(self, conversation: Conversation) -> None:
        """Whatever arrives during one commit shares the next."""
        try:
            while self._inbox:
                messages, self._inbox = self._inbox, []
                async for replies in conversation.answer(messages):
                    for reply in replies:
                        await self._send_if_open(reply)
        finally:
            self._answering = None

    async def _send_if_open(self, text: str) -> None:
        # Daphne raises this between the browser's close frame and its own disconnect message.
        with suppress(Disconnected):
            await self.send(text)


class NoSuchSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    async def connect(self) -> None:
        await self.close()

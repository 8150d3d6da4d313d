"""The websocket of the play protocol."""

import asyncio

from game.caller import Caller
from game.consumers.site import SiteConsumer
from game.limits import sizes
from game.live.hub import fanout
from game.live.topics import device_topic
from game.play.messages import Malformed, Message, parse_message
from game.play.replies import REVOKED_PUSH
from game.play.service import Conversation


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
        if len(self._inbox) >= sizes.QUEUED_MESSAGES:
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
                    # Whatever is played elsewhere after these replies must be pushed here.
                    await fanout.until_subscribed(self)
                    for reply in replies:
                        await self.send(reply)
                self._set_reading(len(self._inbox) < sizes.QUEUED_MESSAGES)
        finally:
            self._answering = None

    def _set_reading(self, is_reading: bool) -> None:
        """While the queue is full, the sender's messages wait in its own buffers and not in ours."""
        if set_reading := self.scope.get("set_reading"):  # Only our own worker offers it.
            set_reading(is_reading)

"""The websocket of a live page."""

import asyncio
import json
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from django.conf import settings
from django.db import Error, connection
from django.urls import set_script_prefix
from django.utils import translation

from game import clock
from game.caller import Caller
from game.consumers.site import SiteConsumer
from game.limits.pacing import update_turn
from game.live.hub import fanout
from game.store.players import PlayerBusy, find_player_now
from game.store.waiting import statement_deadline
from game.together.feeds.updates import Feed, Update

# News that comes faster than this shares an update.
_GATHER_SECONDS = 0.15
# An update comes this often in any case, which makes up for lost news and tells the browser that we are here.
_HEARTBEAT_SECONDS = 7

_STATEMENT_SECONDS = 5

# However many watch, they get one thread, and never the writer's.
_renderer = ThreadPoolExecutor(1, "feeds")

Result = TypeVar("Result")


class FeedConsumer(SiteConsumer):
    """Only ever sends. A push just marks the page as stale, so a slow watcher costs a player nothing."""

    _following: asyncio.Task[None] | None = None
    _has_had_turn = False

    async def begin(self, caller: Caller) -> None:
        route = self.scope["url_route"]["kwargs"]
        self._subject, self._key = route["subject"], secrets.token_hex(12)
        self._topics: set[str] = set()
        self._is_stale = asyncio.Event()
        if route["kind"] in route["feeds"]:
            self._feed: Feed = route["feeds"][route["kind"]]
            self._following = asyncio.create_task(self._follow(caller))
        else:
            await self.close()

    async def finish(self) -> None:
        if self._following:
            self._following.cancel()
            self._listen_to(set())
            if self._has_had_turn:
                await _off_the_loop(lambda: self._feed.note_gone(self._subject, self._key))

    def push(self, text: str) -> None:
        self._is_stale.set()

    async def _follow(self, caller: Caller) -> None:
        def next_update() -> Update:
            viewer = find_player_now(caller.token_hash)
            self._feed.note_present(self._subject, viewer, self._key)
            with translation.override(self.scope["language"]):
                return self._feed.render(self._subject, viewer)

        sent: dict[str, str] = {}
        while True:
            async with update_turn(caller.address):
                self._has_had_turn = True
                self._is_stale.clear()
                update, patience = await _off_the_loop(next_update), float(_HEARTBEAT_SECONDS)
            if update:
                self._listen_to(update.topics)
                changed = {name: html for name, html in update.parts.items() if sent.get(name) != html}
                sent = update.parts
                await self.send(json.dumps(update.message() | {"parts": changed}))
                if update.is_last:
                    await self.close()
                    return
            await asyncio.sleep(_GATHER_SECONDS)
            if update and update.changes_at:
                patience = min(patience, (update.changes_at - clock.now()) / 1000)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._is_stale.wait(), patience)

    def _listen_to(self, topics: set[str]) -> None:
        for topic in self._topics - topics:
            fanout.unsubscribe(topic, self)
        for topic in topics - self._topics:
            fanout.subscribe(topic, self)
            self._is_stale.set()  # It may have had news while the update was being made.
        self._topics = topics


async def _off_the_loop(work: Callable[[], Result]) -> Result | None:
    """None while the database is away or the viewer is busy; the next heartbeat tries again."""

    def guarded() -> Result | None:
        set_script_prefix(f"{settings.PATH_PREFIX}/")
        try:
            with statement_deadline(_STATEMENT_SECONDS):
                return work()
        except PlayerBusy:
            return None
        except Error:
            connection.close()
            return None

    return await asyncio.get_running_loop().run_in_executor(_renderer, guarded)

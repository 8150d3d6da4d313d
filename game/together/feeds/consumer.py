"""The websocket of a live page."""

import asyncio
import json
import logging
import random
import secrets
import time
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from typing import Any

from django.conf import settings
from django.utils import timezone, translation

from game import clock
from game.caller import Caller
from game.consumers.site import SiteConsumer, cookies_in
from game.limits.pacing import shared_update_turn, update_turn
from game.players.admission import standing_of
from game.store.players import PlayerRef, find_player_now
from game.together.feeds.audience import place_in_audience
from game.together.feeds.news import News
from game.together.feeds.readings import TICK_SECONDS, Reading, SharedFeed
from game.together.feeds.thread import off_the_loop
from game.together.feeds.updates import Feed, Update
from game.views.zone import zone_in

logger = logging.getLogger(__name__)

# News that comes faster than this shares an update.
_GATHER_SECONDS = 0.15
# An update comes this often in any case, which makes up for lost news and tells the browser that we are here.
_HEARTBEAT_SECONDS = 7
_RETRY_SECONDS = 2
_PACED_BYTES_PER_SECOND = 4_000


class _ShutOut(Exception):
    """The site keeps strangers out, and this browser has become one."""


class FeedConsumer(SiteConsumer):
    """Only ever sends."""

    _following: asyncio.Task[None] | None = None
    _is_present = False

    async def begin(self, caller: Caller) -> None:
        route = self.scope["url_route"]["kwargs"]
        self._subject, self._key = route["subject"], secrets.token_hex(12)
        self._sent: dict[str, str] = {}
        if route["kind"] not in route["feeds"]:
            await self.close()
            return
        self._feed: Feed = route["feeds"][route["kind"]]
        self._following = asyncio.create_task(self._follow(caller))

    async def finish(self) -> None:
        if self._following:
            self._following.cancel()
        if self._is_present:
            await off_the_loop(lambda: self._feed.note_gone(self._subject, self._key))

    async def _follow(self, caller: Caller) -> None:
        try:
            if isinstance(self._feed, SharedFeed):
                await self._follow_with_others(self._feed, caller)
            else:
                await self._follow_alone(caller)
        except _ShutOut:
            await self.close()
        except Exception:
            logger.exception("The %s feed failed.", self._feed.name)
            await self.close()

    def _viewer(self, caller: Caller) -> PlayerRef | None:
        """Call it off the loop, for each update."""
        viewer = find_player_now(caller.token_hash)
        if viewer is None and settings.IS_BY_INVITATION and not standing_of(cookies_in(self.scope)).is_let_in:
            raise _ShutOut
        return viewer

    @contextmanager
    def _as_viewer_reads(self) -> Iterator[None]:
        """In their language and on their own date, as their page was."""
        with translation.override(self.scope["language"]), timezone.override(zone_in(cookies_in(self.scope))):
            yield

    async def _follow_alone(self, caller: Caller) -> None:
        def next_update() -> Update:
            viewer = self._viewer(caller)
            self._feed.note_present(self._subject, viewer, self._key)
            with self._as_viewer_reads():
                return self._feed.render(self._subject, viewer)

        news = News()
        try:
            while True:
                async with update_turn(caller.address):
                    self._is_present, began = True, time.monotonic()
                    update = await off_the_loop(next_update)
                if update:
                    news.listen_to(update.topics)
                    await self._show(update)
                    if update.is_last:
                        return
                await asyncio.sleep(_GATHER_SECONDS)
                await _within(_patience(update.changes_at if update else 0), news.after(began))
        finally:
            news.listen_to(frozenset())

    async def _follow_with_others(self, feed: SharedFeed[Any], caller: Caller) -> None:
        """Whoever finds the reading too old renews it for all, so nobody waits for another address's turn."""
        source, subject = feed.source, self._subject

        def next_update(since: float) -> tuple[Reading[Any], Update]:
            reading = source.kept(subject, since) or source.renew(subject)
            with self._as_viewer_reads():
                return reading, feed.update_from(reading, self._viewer(caller))

        # The page may have been drawn a moment ago, and must not be sent anything older.
        seen = time.monotonic()
        with place_in_audience(source, subject) as audience:
            while True:
                recent = source.kept(subject, time.monotonic() - TICK_SECONDS)
                if recent and recent.began <= seen:
                    await asyncio.sleep(recent.began + TICK_SECONDS - time.monotonic())
                # Fixed before the wait for a turn, so that a whole queue shares a reading however slow it is.
                since = max(seen, time.monotonic() - TICK_SECONDS)
                async with shared_update_turn(caller.address, feed.name):
                    must_read = source.kept(subject, since) is None
                    async with update_turn(caller.address) if must_read else nullcontext():
                        drawn = await off_the_loop(partial(next_update, since))
                if drawn is None:
                    await asyncio.sleep(_RETRY_SECONDS)
                    continue
                reading, update = drawn
                seen, snapshot = reading.began, reading.snapshot
                if snapshot:
                    audience.note(snapshot, seen)
                size = await self._show(update)
                if snapshot is None or update.is_last:
                    return
                pace = _stretched(feed.pace(snapshot.state), size)
                with suppress(TimeoutError):
                    async with asyncio.timeout(_patience(snapshot.changes_at)):
                        await _within(pace, audience.until_past(snapshot.stage))
                        await audience.news.after(seen)

    async def _show(self, update: Update) -> int:
        """Returns the bytes sent."""
        changed = {name: html for name, html in update.parts.items() if self._sent.get(name) != html}
        self._sent = update.parts
        text = json.dumps(update.message() | {"parts": changed})
        await self.send(text)
        if update.is_last:
            await self.close()
        return len(text)


def _stretched(pace: float, size: int) -> float:
    """Up to twice as long after a large update, and uneven, so that phones woken together drift apart."""
    return min(max(pace, size / _PACED_BYTES_PER_SECOND), 2 * pace) * random.uniform(0.8, 1.2)


def _patience(changes_at: int) -> float:
    """The seconds until an update is due without any news."""
    # The loop's timers can be a moment ahead of the clock.
    return min(
        _HEARTBEAT_SECONDS, (changes_at + 5 - clock.now()) / 1000 if changes_at else _HEARTBEAT_SECONDS
    )


async def _within(seconds: float, event: Awaitable[None]) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event

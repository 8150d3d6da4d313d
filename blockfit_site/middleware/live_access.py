"""Keeps strangers out of what skips Django's middleware: every websocket, and `/api/play/`."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from cachetools import TTLCache
from django.conf import settings
from django.db import Error

from blockfit_site.handlers import answer_play
from blockfit_site.middleware.proxy import Application
from game.caller import address_key
from game.consumers.site import cookies_in
from game.limits import sizes
from game.limits.lanes import Lane, NoRoom
from game.players.admission import Standing, standing_of, token_hashes_in
from game.store.database.pooling import release_connection
from game.store.database.waiting import statement_deadline
from game.views import api

_CHECKS_AT_ONCE = (2, 1)
# A device that is revoked meanwhile gains nothing, as the writer refuses its every message.
_REMEMBERED_SECONDS = 600
_REMEMBERED_BROWSERS = 20_000

_checkers = ThreadPoolExecutor(_CHECKS_AT_ONCE[0], "access")
_checks = Lane(*_CHECKS_AT_ONCE)
_players: TTLCache[frozenset[str], bool] = TTLCache(_REMEMBERED_BROWSERS, _REMEMBERED_SECONDS)


def guard_sockets(application: Application) -> Application:
    """A socket is checked as it opens. A live page's checks again before each update."""

    async def guarded(scope: dict[str, Any], receive: Any, send: Any) -> None:
        if not settings.IS_BY_INVITATION or ((found := await _standing(scope)) and found.is_let_in):
            await application(scope, receive, send)
        elif (await receive())["type"] == "websocket.connect":
            await send({"type": "websocket.close"})  # Before it is accepted, this is a 403.

    return guarded


async def guarded_play(scope: dict[str, Any], receive: Any, send: Any) -> None:
    """`/api/play/`, where players are remembered so that a move costs no query."""
    if not settings.IS_BY_INVITATION or (browser := token_hashes_in(cookies_in(scope))) in _players:
        await answer_play(scope, receive, send)
        return
    standing = await _standing(scope)
    if standing is Standing.PLAYER:
        _players[browser] = True
    view = api.play if standing and standing.is_let_in else partial(api.refuse_stranger, standing=standing)
    await answer_play(scope, receive, send, view)


async def _standing(scope: dict[str, Any]) -> Standing | None:
    """None while the database cannot say."""
    try:
        async with _checks.place(address_key(scope["client"][0])):
            return await asyncio.get_running_loop().run_in_executor(_checkers, _look_up, cookies_in(scope))
    except (NoRoom, Error):
        return None


def _look_up(cookies: dict[str, str]) -> Standing:
    try:
        with statement_deadline(sizes.STATEMENT_SECONDS):
            return standing_of(cookies)
    finally:
        release_connection()

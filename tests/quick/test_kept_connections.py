"""Pages are answered on threads that are kept, each with its connection to SQLite."""

import asyncio
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from django.db import OperationalError, connection
from django.db.backends.signals import connection_created

from blockfit_site.handlers import PageHandler
from game.limits import sizes
from game.store.database import sql
from game.store.database.pooling import release_connection

pytestmark = pytest.mark.sqlite_only


def test_no_thread_connects_twice_however_many_pages_it_answers(friend):
    player, threads = friend(), []

    def note(**signal):
        threads.append(threading.get_ident())

    connection_created.connect(note)
    try:
        for _ in range(sizes.PAGES_AT_ONCE[0] + 1):
            player.http.get("/data/import/progress/").raise_for_status()
    finally:
        connection_created.disconnect(note)
    assert len(threads) == len(set(threads))


@pytest.mark.wide
def test_a_rush_leaves_no_more_connections_open_than_there_are_pages_at_once(friend):
    """Each holds two files, out of the few that a full server keeps back."""
    cookies, opened, handler = dict(friend().http.cookies), set(), PageHandler()
    paths = ["/data/import/progress/"] * (sizes.PAGES_AT_ONCE[0] + sizes.FILES_AT_ONCE[0])

    def linger(connection, **signal):
        opened.add(connection)
        time.sleep(0.3)  # So that the next request finds this thread busy.

    async def rush():
        transport = httpx.ASGITransport(handler)
        async with httpx.AsyncClient(
            transport=transport, base_url="http://localhost", cookies=cookies
        ) as http:
            return await asyncio.gather(*map(http.get, [*paths, "/data/export/"]))

    connection_created.connect(linger)
    try:
        with ThreadPoolExecutor(1) as own_loop:
            answers = own_loop.submit(asyncio.run, rush()).result()
    finally:
        connection_created.disconnect(linger)
    assert {answer.status_code for answer in answers} == {200}
    assert 0 < sum(each.connection is not None for each in opened) <= sizes.PAGES_AT_ONCE[0]


def test_a_connection_that_has_failed_is_not_kept():
    with pytest.raises(OperationalError):
        sql.fetch("SELECT * FROM nowhere")
    release_connection()
    assert connection.connection is None


def test_a_connection_that_is_left_in_a_transaction_is_not_kept():
    sql.execute("BEGIN DEFERRED")
    release_connection()
    assert connection.connection is None

"""Pages are answered on threads that are kept, each with its connection to SQLite."""

import threading

import pytest
from django.db import OperationalError, connection
from django.db.backends.signals import connection_created

from game.limits import sizes
from game.store.database import sql
from game.store.database.pooling import release_connection

pytestmark = pytest.mark.sqlite_only


def test_no_thread_connects_twice_however_many_pages_it_answers(friend):
    player, threads = friend(), []

    def note(**signal):
        threads.append(threading.get_ident())

    lanes = (sizes.PAGES_AT_ONCE, sizes.FILES_AT_ONCE, sizes.TRANSFER_REQUESTS_AT_ONCE)
    connection_created.connect(note)
    try:
        for _ in range(sum(in_all for in_all, _ in lanes) + 1):
            player.http.get("/data/import/progress/").raise_for_status()
    finally:
        connection_created.disconnect(note)
    assert len(threads) == len(set(threads))


def test_a_connection_that_has_failed_is_not_kept():
    with pytest.raises(OperationalError):
        sql.fetch("SELECT * FROM nowhere")
    release_connection()
    assert connection.connection is None


def test_a_connection_that_is_left_in_a_transaction_is_not_kept():
    sql.execute("BEGIN DEFERRED")
    release_connection()
    assert connection.connection is None

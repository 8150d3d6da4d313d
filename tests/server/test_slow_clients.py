"""Visitors who stall, hang up or crowd in give back all that they took. Deadlines are lowered first."""

import select
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx
import psycopg
import pytest

from tests.support.bare_http import ask, dial, status_of
from tests.support.flood import memory_of
from tests.support.forked_server import copy_static_files
from tests.support.process import PATIENCE, wait_until
from tests.support.server import Server

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it looks at the server through /proc")

_LOWERED = """
import asyncio, os, sys, traceback, django
os.environ["DJANGO_SETTINGS_MODULE"] = "blockfit_site.settings"
django.setup()
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import path
from blockfit_site import urls
from game.limits import sizes
from game.models import Edition
from game.players.upkeep import start_upkeep
sizes.IDLE_SECONDS, sizes.STATEMENT_SECONDS, sizes.REQUEST_WAIT_SECONDS = 2, 2, 3
sizes.TRANSFER_STATEMENT_SECONDS = 2
sizes.CONNECTIONS_PER_ADDRESS, sizes.REQUESTS_WAITING_PER_ADDRESS = 20, 4

def endless(request):
    async def chunks():
        try:
            while True:
                yield bytes(2**18)
                await asyncio.sleep(0)
        finally:
            print("The stream ended.")
    return StreamingHttpResponse(chunks())

def patient(request):
    if "query" in request.GET:
        Edition.objects.exists()
    print("A view is waiting.")
    request.scope["hung_up"].wait()
    return HttpResponse()

def threads(request):
    # How many other requests have one.
    stacks = map(traceback.extract_stack, sys._current_frames().values())
    return HttpResponse(sum(any(call.name == "get_response" for call in stack) for stack in stacks) - 1)

def upkeep(request):
    start_upkeep.__wrapped__()  # The next pruning is otherwise an hour away.
    return HttpResponse()

urls.urlpatterns += [path(f"{view.__name__}/", view) for view in (endless, patient, threads, upkeep)]
from blockfit_site.cli import main
main()
"""
_WAITERS = (
    "SELECT pid, query_start FROM pg_stat_activity "
    "WHERE datname=current_database() AND wait_event_type='Lock'"
)


class HastyServer(Server):
    def launch(self):
        copy_static_files(self.data_dir)
        self.spawn([sys.executable, "-c", _LOWERED, "serve", "--port", self.port], env=self.env)


@pytest.fixture(scope="module")
def proxied(tmp_path_factory, shared_postgres):
    """It believes X-Forwarded-For."""
    folder, env = tmp_path_factory.mktemp("proxied"), {"BLOCKFIT_PUBLIC_URL": "http://a.test"}
    with HastyServer(folder, postgres=shared_postgres, env=env) as server:
        yield server
        assert "Traceback" not in server.log


def status(server, path, address="198.51.100.1"):
    with ask(server, path, address=address) as connection:
        return status_of(connection)


def occupy(server, held, addresses, path="/patient/"):
    before = server.log.count("A view is waiting.")
    waiting = [held(ask(server, path, address=address)) for address in addresses]
    wait_until(lambda: server.log.count("A view is waiting.") == before + len(waiting), "the views to begin")
    return waiting


def request_threads(server):
    return int(httpx.get(f"{server.url}/threads/", trust_env=False, timeout=PATIENCE).raise_for_status().text)


def test_visitors_who_hang_up_on_a_locked_table_leak_nothing_and_one_who_stays_gets_503(proxied, held):
    seen = set()

    def have_waited():
        """Each waits only until its deadline, so on a busy machine they need not all wait at once."""
        seen.update(proxied.sql(_WAITERS))
        return len(seen) >= 10

    with psycopg.connect(proxied.env["DATABASE_URL"]) as holder:
        holder.execute("LOCK TABLE game_device")
        visitors = [held(ask(proxied, "/runs/", address=f"203.0.113.{number}")) for number in range(20)]
        wait_until(have_waited, "the pages to wait for the lock")
        for visitor in visitors:
            visitor.close()
        assert status(proxied, "/runs/") == 503
        wait_until(lambda: not proxied.sql(_WAITERS) and request_threads(proxied) == 0, "them to give up")
    occupy(proxied, held, [f"203.0.113.{number}" for number in range(12)], "/patient/?query")
    assert request_threads(proxied) >= 12


def test_pruning_gives_up_on_a_locked_table(proxied):
    with psycopg.connect(proxied.env["DATABASE_URL"]) as holder:
        holder.execute("LOCK TABLE game_device")
        assert status(proxied, "/upkeep/") == 200
        wait_until(lambda: proxied.sql(_WAITERS), "pruning to wait for the lock")
        wait_until(lambda: not proxied.sql(_WAITERS), "it to give up")


def test_the_writer_connects_while_pages_hold_the_whole_pool(proxied, held, connect):
    occupy(proxied, held, [f"203.0.113.{number}" for number in range(12)], "/patient/?query")
    assert connect(proxied, cookie=f"blockfit_player={'w' * 43}").open()["type"] == "session"


def test_one_address_waits_for_its_own_share_and_then_gets_429(proxied, held):
    occupy(proxied, held, ["192.0.2.99"] * 8)
    queued = [held(ask(proxied, "/help/", address="192.0.2.99")) for _ in range(5)]
    assert status(proxied, "/help/") == 200
    assert len(select.select(queued, [], [], PATIENCE)[0]) == 1  # The queue had no room for it.
    assert [status_of(each) for each in queued] == [429] * 5


def test_a_full_server_gives_503_but_still_plays_and_recovers_once_they_hang_up(proxied, held):
    waiting = occupy(proxied, held, [f"192.0.2.{number // 8}" for number in range(24)])
    assert status_of(held(ask(proxied, "/api/play/", b"[]"))) == 200
    assert [status(proxied, "/healthz"), status(proxied, "/help/")] == [200, 503]
    for connection in waiting:
        connection.close()
    assert status(proxied, "/help/") == 200


def test_idle_half_sent_and_dripping_connections_are_closed_while_a_steady_sender_is_not(proxied, held):
    idle, head, answered = held(dial(proxied)), held(dial(proxied)), held(ask(proxied, "/healthz"))
    head.sendall(b"GET / HTTP/1.1\r\nName: ")
    body, steady = (held(ask(proxied, "/api/play/", b"[", length=500_002)) for _ in range(2))
    for _ in range(50):
        time.sleep(0.1)
        steady.sendall(b" " * 10_000)
        for dripping in (head, body):
            with suppress(ConnectionError):
                dripping.sendall(b" ")
    steady.sendall(b"]")
    assert status_of(steady) == 200
    for connection in (idle, head, body, answered):
        connection.settimeout(1)
        with suppress(ConnectionResetError):
            while connection.recv(4096):
                pass


def test_a_stream_waits_for_its_reader_and_ends_if_nobody_reads(proxied, held):
    before = memory_of(proxied)
    Path(f"/proc/{proxied.pid}/clear_refs").write_text("5")  # Forgets the earlier peak.
    reader = held(ask(proxied, "/endless/"))
    assert len(held(reader.makefile("rb")).read(50 * 2**20)) == 50 * 2**20
    wait_until(lambda: "The stream ended." in proxied.log, "the stream to be given up")
    assert memory_of(proxied, "VmHWM") - before < 20 * 2**20


def test_an_address_has_a_share_of_connections_unless_it_is_a_proxy(proxied, tmp_path, held):
    with HastyServer(tmp_path) as direct:
        for server, expected in ((proxied, 200), (direct, 429)):
            idle = [held(dial(server)) for _ in range(20)]
            assert status(server, "/healthz") == expected
        for connection in idle:
            connection.close()
        wait_until(lambda: status(direct, "/healthz") == 200, "their places to come back")

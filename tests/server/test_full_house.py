"""A process that can hold few connections serves the room that it offers, and refuses more without ending."""

import sys
from contextlib import ExitStack

import pytest

from game.limits import connections
from tests.support.bare_http import ask, dial, status_of
from tests.support.process import wait_until
from tests.support.server import Server
from tests.support.width import sampled

_AS_ON_WINDOWS = """
import selectors

class Select512(selectors.SelectSelector):
    def _select(self, readers, writers, *rest):
        if max(len(readers), len(writers)) > 512:
            raise ValueError("too many file descriptors in select()")
        return super()._select(readers, writers, *rest)

selectors.DefaultSelector = selectors.SelectSelector = Select512
from blockfit_site.cli import main
main()
"""


class SelectingServer(Server):
    def launch(self):
        self.spawn([sys.executable, "-c", _AS_ON_WINDOWS, "serve", "--port", self.port], env=self.env)


def open_websocket(server):
    connection = dial(server)
    headers = "Host: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13"
    key = f"Sec-WebSocket-Key: {'A' * 22}=="
    connection.sendall(f"GET /ws/play/ HTTP/1.1\r\n{headers}\r\n{key}\r\n\r\n".encode())
    return connection


def is_healthy(server):
    with ask(server, "/healthz") as connection:
        return status_of(connection) == 200


def seat_phones(server, held, count):
    """Each has two websockets. Then all make the six requests at once that a browser may, and stay."""
    sockets = [held(open_websocket(server)) for _ in range(count * 2)]
    assert {status_of(each) for each in sockets} == {101}
    requests = [held(ask(server, "/manifest.webmanifest")) for _ in range(count * 6)]
    assert {status_of(each) for each in requests} == {200}


def overfill(server, count):
    with ExitStack() as stack:
        sockets = [stack.enter_context(open_websocket(server)) for _ in range(count)]
        statuses = [status_of(each) for each in sockets]
        assert (set(statuses), statuses[-1]) == ({101, 503}, 503)
    wait_until(lambda: is_healthy(server), "the places to come back")


@pytest.mark.wide
def test_with_select_s_512_sockets_a_room_of_100_is_served_and_more_get_503(tmp_path, connect, held):
    with SelectingServer(tmp_path) as server:
        player = connect(server)
        player.open()
        seat_phones(server, held, 100)
        overfill(server, 400)
        assert player.command("hint")["type"] == "accepted"
        assert server.log.count("serve only 464 connections") == 1
        assert "Traceback" not in server.log


@sampled(("files", "phones"), [(64, 6), (200, 23)])
def test_the_server_raises_its_limit_of_files_and_says_once_when_they_run_out(
    files, phones, start_server, connect, held, monkeypatch
):
    monkeypatch.setattr(connections, "most_files", lambda: files)
    assert connections.most_phones() == phones
    server = start_server(ulimit=f"-Sn 48 && ulimit -Hn {files}")
    player = connect(server)
    player.open()
    seat_phones(server, held, phones)
    overfill(server, files)
    assert player.command("hint")["type"] == "accepted"
    assert server.log.count(f"out of files: it may open {files}") == 1
    assert "Traceback" not in server.log


def test_windows_offers_a_whole_room_and_not_much_more(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert connections.most_phones() == 114

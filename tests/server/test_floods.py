"""One client that takes all it can, beside a player, with the real limits."""

import json
import re
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from websockets.frames import Opcode

from game.limits import sizes
from tests.server.forms import new_cookie, said, upload
from tests.server.helpers import opening, verdicts
from tests.support.bare_http import ask, status_of
from tests.support.flood import Flood, bare_socket, frame, memory_of, threads_of
from tests.support.process import wait_until
from tests.support.server import Server

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads the server's memory from /proc")

ROOM = 40 * 2**20
FLOODS = {
    "tiny messages": frame(b"0"),
    "large messages": frame(json.dumps(opening(extra="x" * 200_000)).encode()),
    "pings": frame(b"", Opcode.PING),
    "empty fragments": frame(b"", fin=False)
    + frame(b"", Opcode.CONT, fin=False) * 9_999
    + frame(b"", Opcode.CONT),
}


@pytest.fixture(scope="module")
def target(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("flooded")) as server:
        yield server
        assert "Traceback" not in server.log


@pytest.fixture
def bystander(target, connect):
    client = connect(target)
    client.open()
    return client


@pytest.mark.parametrize("frames", FLOODS.values(), ids=FLOODS)
def test_a_flood_waits_in_its_sender_s_buffers_while_another_player_moves(target, bystander, frames):
    before = memory_of(target)
    with Flood(target, new_cookie(), frames) as flood:
        wait_until(lambda: flood.was_held_back, "the flood to be held back")
        assert verdicts(bystander.command("hint") for _ in range(20)) == ["accepted"] * 20
        assert memory_of(target) - before < ROOM
        assert not flood.was_dropped


def test_a_whole_message_in_the_middle_of_another_closes_the_socket(target):
    with bare_socket(target, new_cookie()) as connection:
        connection.sendall(frame(b"{", fin=False) + frame(b"", Opcode.PING))
        assert connection.recv(2) == b"\x8a\x00"  # The pong: the next frame will be read alone.
        connection.sendall(frame(b"{}"))
        with pytest.raises(ConnectionResetError):
            connection.recv(1)


def test_a_socket_that_never_reads_is_dropped(target, bystander, connect):
    deaf, before = connect(target), memory_of(target)
    run = deaf.open()["run"]
    deaf.play(["hint"] * 500)
    with Flood(target, deaf.cookie, frame(json.dumps(opening(run, since=0)).encode()), reads=False) as flood:
        wait_until(lambda: flood.was_dropped, "the socket to be dropped")
    assert memory_of(target) - before < ROOM
    assert bystander.command("hint")["type"] == "accepted"


def test_a_huge_body_is_refused_without_being_kept(target, bystander):
    before, body = memory_of(target), (b" " * 2**20 for _ in range(100))
    response = bystander.http.post("/api/play/", content=body, headers={"Content-Type": "application/json"})
    assert response.status_code == 413
    assert memory_of(target) - before < ROOM


@pytest.mark.parametrize("kind", ["page", "file", "health", "play"])
def test_a_rush_of_requests_is_served_by_a_few_threads(target, bystander, kind):
    icon = re.search(r'/static/[^"]+\.svg', bystander.http.get("/help/").text)[0]
    path = {"page": "/settings/", "file": icon, "health": "/healthz", "play": "/api/play/"}[kind]
    body = json.dumps([opening()]).encode() if kind == "play" else None
    before = threads_of(target)
    with ExitStack() as stack:
        asked = [stack.enter_context(ask(target, path, body)) for _ in range(200)]
        statuses, threads = zip(*((status_of(each), threads_of(target)) for each in asked), strict=True)
    assert set(statuses) == {200}
    assert max(threads) - before <= 3 * sizes.PAGES_AT_ONCE[1]


def test_the_largest_import_is_never_whole_in_memory(target, bystander, tmp_path):
    path = tmp_path / "large.json"
    with path.open("wb") as file:
        file.truncate(sizes.IMPORT_BYTES - 1000)
    before = memory_of(target)
    Path(f"/proc/{target.pid}/clear_refs").write_text("5")  # Forgets the earlier peak.
    with path.open("rb") as file:
        assert "export" in said(upload(bystander, file))
    assert memory_of(target, "VmHWM") - before < ROOM


@pytest.mark.transport
def test_two_thousand_queued_commands_are_all_accepted(bystander, transport, target, connect):
    client = connect(target, transport, cookie=bystander.cookie)
    client.open()
    assert verdicts(client.exchange(client.messages(["hint"] * 2000))) == ["accepted"] * 2000
    assert client.state["hints"] == 2000

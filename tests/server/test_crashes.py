"""What outlasts the server's process: kills under load, and restarts."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest
from websockets.exceptions import WebSocketException

from tests.server.forms import new_cookie
from tests.server.helpers import LONG_SEED, long_game, new_id, page_session, state_after, verdicts
from tests.support.bot import Bot
from tests.support.process import PATIENCE
from tests.support.soak import soak
from tests.support.width import by_width

KILLS = by_width(2, 20)


class Sender:
    """Plays without a pause, and after a crash resends what had no answer, as a browser does."""

    def __init__(self, client, burst):
        self.client, self.burst = client, burst
        self.accepted, self.run, self.unanswered = set(), None, []

    def play_until_cut_off(self, progress):
        with suppress(OSError, WebSocketException, httpx.TransportError):
            while True:
                self._send_some()
                progress.release()
        self.client.disconnect()

    def _send_some(self):
        if not self.unanswered:
            self.client.open(new_id(), edition="classic", seed=LONG_SEED)
            self.unanswered = self.client.messages(long_game())
        burst = self.unanswered[: self.burst]
        assert set(verdicts(self.client.exchange(burst))) == {"accepted"}
        self.accepted |= {(message["run"], message["seq"], message["id"]) for message in burst}
        del self.unanswered[: self.burst]


@pytest.mark.early
def test_every_accepted_command_survives_kills_under_load(start_server, backend, connect):
    server, rng = start_server(backend), random.Random(9)
    kinds = [("websocket", 1), ("websocket", 1), ("websocket", 7), ("websocket", 40), ("http", 25)]
    senders = [Sender(connect(server, transport, cookie=new_cookie()), burst) for transport, burst in kinds]
    for _ in range(KILLS):
        server.start()
        progress = threading.Semaphore(0)
        with ThreadPoolExecutor(len(senders)) as pool:
            playing = [pool.submit(sender.play_until_cut_off, progress) for sender in senders]
            was_busy = all(progress.acquire(timeout=PATIENCE) for _ in range(rng.randint(5, 25)))
            server.kill()
        assert [player.result() for player in playing] and was_busy
    logged = server.sql("SELECT uuid,log.seq,command_id FROM game_command log JOIN game_run ON id=run_id")
    accepted = set().union(*(sender.accepted for sender in senders))
    assert len(accepted) > KILLS * 5
    assert accepted <= set(logged)
    assert len({(run, command) for run, _, command in logged}) == len(logged)
    assert "everything matches" in server.manage("verify").stdout


@pytest.mark.early
@pytest.mark.wide
def test_a_short_soak_loses_nothing_and_leaves_nothing_behind(tmp_path):
    faults, done = soak(tmp_path, seed=1, households=3, restarts=1, seconds_between=6)
    assert faults == []
    assert all(done[name] for name in ("moves", "links", "imports", "exports", "deletions", "hang-ups")), done


@pytest.mark.storage
def test_a_crash_and_a_lost_secret_key_lose_nothing_that_was_accepted(start_server, backend, connect):
    server = start_server(backend)
    client = connect(server)
    ended = client.open(seed=3)["run"]
    client.play(Bot(seed=3).careless())
    commands = [*Bot().careful(7), "undo", "undo", "hint"]
    current = client.open()["run"]
    client.play(commands[:-1])
    last = client.message(commands[-1], ms=1234)
    client.send(last)
    before = [client.open(run, since=0) for run in (ended, current)]
    server.kill()
    (server.data_dir / "secret-key").unlink()
    if server.redis:
        server.redis.restart()
    server.start()
    client.disconnect()
    assert page_session(client)["run"] == current
    assert [client.open(run, since=0) for run in (ended, current)] == before
    assert client.send(last)["type"] == "accepted"
    assert client.command("redo")["state"] == state_after([*commands, "redo"])
    assert server.stop() == 0
    assert "Traceback" not in server.log

"""Commands: their order, their duplicates, their log and their time."""

import json
import re
import subprocess
import sys

import pytest

from tests.server.helpers import heartbeat, opening, verdicts
from tests.support.editions import ROOT
from tests.support.process import PATIENCE, wait_until


@pytest.mark.transport
def test_messages_sent_without_waiting_get_one_reply_each_in_order(player):
    first = opening()
    player.run = first["run"]
    chain = player.messages([(0, 0, 0), *["undo", "redo"] * 120])
    replies = player.exchange([first, *chain[:150], {"type": "nonsense"}, *chain[150:], first])
    assert verdicts(replies) == ["session", *["accepted"] * 150, "bad_message", *["accepted"] * 91, "session"]
    assert [reply["id"] for reply in replies if reply["type"] == "accepted"] == [sent["id"] for sent in chain]
    assert heartbeat(player)["seq"] == 241


def test_moves_sent_just_before_a_socket_closes_are_saved(server, connect, client):
    watcher = connect(server, "http", cookie=client.cookie)
    watcher.open(client.open()["run"])
    for message in client.messages(["hint"] * 400):
        client.socket.send(json.dumps(message))
    client.disconnect()
    assert wait_until(lambda: heartbeat(watcher)["seq"] == 400, "every move to be saved")


def test_a_frame_that_is_not_json_text_leaves_the_socket_open(client):
    texts = ["", "{", "hello", '{"type":"open","run":"\\ud800"}']
    assert verdicts(client.exchange(texts)) == ["bad_message"] * len(texts)
    assert verdicts(client.exchange(["[" * 10_000, '{"x":' + "[" * 10_000])) == ["limit"] * 2
    client.socket.send(json.dumps(opening()).encode())
    assert client.next_reply()["code"] == "bad_message"
    assert client.open()["type"] == "session"


def test_the_bot_in_the_manual_plays_a_game_to_its_end(sqlite_server):
    page = (ROOT / "docs/programming/README.md").read_text("utf-8")
    (source,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    # -I and -S leave it only the standard library, and the empty environment no proxy.
    command = [sys.executable, "-I", "-S", "-c", source, f"{sqlite_server.url}/"]
    result = subprocess.run(command, capture_output=True, text=True, env={}, timeout=PATIENCE * 3)
    assert (result.returncode, result.stderr) == (0, "")
    run, score, moves = re.fullmatch(r"Run (\S+) scored (\d+) in (\d+) moves\.\n", result.stdout).groups()
    stored = sqlite_server.sql("SELECT score, seq, over FROM game_run WHERE uuid = %s", [run])
    assert stored == [(int(score), int(moves), True)]

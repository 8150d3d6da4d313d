"""Each limit refuses clearly. Counts that would take minutes to reach are lowered in the server first."""

import itertools
import json
import sys
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed

from game.limits import sizes
from tests.server.forms import export, hints, link, make_link, new_cookie, said, submit, upload
from tests.server.helpers import heartbeat, new_id, opening, verdicts
from tests.support.bare_http import ask
from tests.support.process import wait_until
from tests.support.server import Server

_LOWERED = """
import os
os.environ["DJANGO_SETTINGS_MODULE"] = "blockfit_site.settings"
from game.limits import allowances, sizes
sizes.COMMANDS_PER_RUN, sizes.DEVICES_PER_PLAYER, sizes.SOCKETS_PER_DEVICE = 6, 3, 3
sizes.SOCKETS_PER_ADDRESS, sizes.RUNS_PER_PLAYER, sizes.REVISIONS_PER_PLAYER = 5, 6, 2
sizes.IMPORT_BYTES, sizes.IMPORT_OTHER_VALUES, sizes.EDITION_CHARACTERS = 3 * 2**20, 2000, 10_000
sizes.RESPONSE_BYTES, sizes.QUEUED_MESSAGES = 100_000, 20
allowances.work_per_device = allowances.Allowance(200, 0.1)
for name in "new_runs forked_commands new_players link_attempts new_links transfers".split():
    setattr(allowances, name, allowances.Allowance(4, 10**6, name))
from blockfit_site.cli import main
main()
"""
_addresses = (f"2001:db8:{number:x}::" for number in itertools.count(1))


class StrictServer(Server):
    def launch(self):
        self.spawn([sys.executable, "-c", _LOWERED, "serve", "--port", self.port], env=self.env)


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    """It believes X-Forwarded-For, so each test can be its own household."""
    with StrictServer(
        tmp_path_factory.mktemp("strict"), env={"BLOCKFIT_PUBLIC_URL": "http://a.test"}
    ) as server:
        yield server


@pytest.fixture
def visit(strict, connect):
    home, hosts = next(_addresses), itertools.count(1)

    def visitor(transport="http", *, cookie=None, abroad=False):
        client = connect(strict, transport, cookie=cookie or new_cookie())
        address = f"{next(_addresses) if abroad else home}{next(hosts)}"
        client.headers["X-Forwarded-For"] = client.http.headers["X-Forwarded-For"] = address
        return client

    return visitor


def is_limit(reply, name):
    return reply.get("code") == "limit" and name in reply["message"]


@pytest.mark.transport
def test_a_message_too_long_or_too_deep_is_refused_and_the_next_is_answered(visit, transport):
    def nested(depth):
        return opening(extra=json.loads("[" * (depth - 1) + "]" * (depth - 1)), text="[{" * 50)

    messages = [
        opening(extra="x" * sizes.MESSAGE_BYTES),
        nested(sizes.JSON_DEPTH + 1),
        nested(sizes.JSON_DEPTH),
    ]
    long, deep, fine = visit(transport).exchange(messages)
    assert (is_limit(long, "characters"), is_limit(deep, "levels"), fine["type"]) == (True, True, "session")


@pytest.mark.parametrize("parts", [1, 3])
def test_a_frame_that_is_too_large_closes_the_socket_even_in_fragments(visit, parts):
    client = visit("websocket")
    with pytest.raises(ConnectionClosed):
        client.socket.send(["x" * (sizes.FRAME_BYTES // parts + 1)] * parts)
        client.next_reply()


def test_a_request_with_too_many_messages_gets_413(visit):
    response = visit().http.post("/api/play/", json=[0] * (sizes.MESSAGES_PER_REQUEST + 1))
    assert (response.status_code, "5,000 messages" in response.text) == (413, True)


def test_a_full_response_refuses_the_remaining_messages_without_applying_them(visit):
    client = visit()
    run = client.open()["run"]
    replies = client.exchange([opening(run)] * 100 + [client.message("hint", id="late")])
    assert (len(replies), replies[0]["type"], replies[-1]["id"]) == (101, "session", "late")
    assert is_limit(replies[-1], "response")
    assert heartbeat(client)["seq"] == 0


def test_a_run_stops_at_its_most_commands_and_forks_at_their_most_copies(visit):
    client = visit()
    hints(client, new_id(), "abcdef")
    assert is_limit(client.command("hint"), "moves in one game")
    assert is_limit(client.open(fork={"run": client.run, "seq": 5}), "forked_commands")
    assert client.open(fork={"run": client.run, "seq": 4})["seq"] == 4


def test_new_runs_are_limited_for_one_player_while_old_ones_go_on(visit):
    client = visit()
    replies = [client.open() for _ in range(5)]
    assert verdicts(replies) == ["session"] * 4 + ["limit"]
    assert is_limit(replies[-1], "new_runs")
    assert verdicts([client.command("hint"), visit().open()]) == ["accepted", "session"]


def test_new_players_are_limited_for_one_address_by_every_route(visit):
    residents = [visit() for _ in range(4)]
    assert verdicts(client.open() for client in residents) == ["session"] * 4
    assert is_limit(visit().open(), "new_players")
    assert [submit(visit(), path).status_code for path in ("/data/link/", "/data/delete/")] == [429, 429]
    assert verdicts([residents[0].open(), visit(abroad=True).open()]) == ["session"] * 2


def test_sockets_are_limited_for_a_browser_and_an_address_until_one_closes(visit):
    cookie = new_cookie()
    tabs = [visit("websocket", cookie=cookie) for _ in range(3)]
    run = tabs[0].open()["run"]
    assert verdicts(tab.open(run) for tab in tabs) == ["session"] * 3
    assert is_limit(visit(cookie=cookie).open(run), "one browser")
    extra = visit("websocket", cookie=cookie, abroad=True)
    assert is_limit(json.loads(extra.socket.recv()), "one browser")
    with pytest.raises(ConnectionClosed, match="4429"):
        extra.socket.recv()
    assert verdicts(visit("websocket").open() for _ in range(2)) == ["session"] * 2
    assert is_limit(visit().open(), "one address")
    tabs[0].disconnect()
    wait_until(lambda: visit(cookie=cookie).open(run)["type"] == "session", "the closed socket's place")


def test_only_wrong_links_count_as_attempts_and_then_even_a_right_one_waits(visit):
    path, guesser = make_link(visit()), visit()
    assert {guesser.http.get(path).status_code for _ in range(6)} == {200}
    assert [guesser.http.get("/link/wrong/").status_code for _ in range(5)] == [410] * 4 + [429]
    assert [submit(guesser, path).status_code, submit(visit(abroad=True), path).status_code] == [429, 302]


def test_devices_and_new_links_are_limited(visit):
    owner = visit()
    link(owner, visit())
    link(owner, visit())
    assert "limit is 3 devices" in submit(visit(), make_link(owner)).text
    assert [submit(owner, "/data/link/").status_code for _ in range(2)] == [200, 429]


def test_imports_and_exports_are_limited_for_one_address(visit):
    client = visit()
    file = [export(client).content for _ in range(4)][-1]
    assert [upload(client, file).status_code, client.http.get("/data/export/").status_code] == [429, 429]


def test_an_import_that_is_too_large_in_any_way_is_told_its_limit(visit):
    owner = visit()
    hints(owner, new_id(), "a")
    file = export(owner).json()
    (run,), ((revision, rules),) = file["runs"], file["editions"].items()
    excesses = [
        ({"extra": " " * 3 * 2**20}, "limit of 3 MB"),
        ({"extra": [[]] * 2000}, "limit of 2,000"),
        ({"runs": [run] * 7}, "limit of 6 games"),
        ({"runs": [run | {"commands": run["commands"] * 7}]}, "limit of 6 moves"),
        ({"editions": dict.fromkeys("abc", rules)}, "limit of 2 editions"),
        ({"editions": {revision: rules | {"extra": " " * 10_000}}}, "limit of 10,000"),
    ]
    for excess, cause in excesses:
        assert cause in said(upload(visit(abroad=True), json.dumps(file | excess).encode()))


def test_stalled_uploads_hold_only_what_they_sent_and_give_it_back(strict, visit):
    def outcome(client=None):
        return said(upload(client or visit(abroad=True), file))

    def stall(address, sent):
        stalled.enter_context(ask(strict, "/data/import/", bytes(sent), length=3 * 2**20, address=address))

    def is_refused(address):
        client = visit()
        client.http.headers["X-Forwarded-For"] = address
        return "busy with other large uploads" in outcome(client)

    file = export(visit()).content + b" " * 2**21
    with ExitStack() as stalled:
        for _ in range(10):
            stall(next(_addresses), 1)
        assert outcome() == "That file has no games in it."
        stall(home := next(_addresses), 3 * 2**20 - 100)
        wait_for_uploads(strict)
        assert (is_refused(home), is_refused(next(_addresses))) == (True, False)
        for _ in range(3):
            stall(next(_addresses), 3 * 2**20 - 100)
        wait_for_uploads(strict)
        assert is_refused(next(_addresses))
    wait_until(lambda: outcome() == "That file has no games in it.", "room for an upload")


def wait_for_uploads(server):
    """A turn of the server's loop reads 64 KiB of each, and a health check takes more than two turns."""
    for _ in range(24):
        assert server.is_ready()


def test_a_sender_far_beyond_the_pace_and_the_queue_gets_every_reply_in_order(visit):
    client = visit("websocket")
    run = client.open()["run"]
    beats = [{"type": "heartbeat", "run": run, "ms": ms} for ms in range(1500)]
    assert [reply["ms"] for reply in client.exchange(beats)] == list(range(1500))

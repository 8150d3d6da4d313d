"""Commands: their order, their duplicates, their log and their time."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.server.helpers import OFF_THE_BOARD, fingerprint, heartbeat, row_id, verdicts
from tests.support.bot import Bot

pytestmark = [pytest.mark.storage, pytest.mark.transport]


def test_each_command_is_answered_with_the_state_that_the_rules_give(player):
    player.open()
    bot = Bot()
    for seq, command in enumerate([*Bot().careful(4), "undo", "undo", "hint", "redo", "restart"], 1):
        bot.play(command)
        reply = player.command(command, id=f"id-{seq}")
        expected = {"type": "accepted", "run": player.run, "seq": seq, "id": f"id-{seq}", "state": bot.state}
        assert reply.items() >= expected.items()
        assert reply["record"].keys() >= {"best", "finished", "stars"}
        assert "push" not in reply


def test_one_refusal_puts_the_commands_behind_it_out_of_sync(player):
    player.open()
    replies = player.exchange(player.messages([(0, 0, 0), OFF_THE_BOARD, "hint", "undo"]))
    assert verdicts(replies) == ["accepted", "does_not_fit", "out_of_sync", "out_of_sync"]
    assert {(reply["seq"], reply["last"]) for reply in replies[1:]} == {(1, replies[0]["id"])}


def test_a_command_sent_again_is_accepted_and_not_applied_twice(server, player):
    player.open()
    chain = player.messages([(0, 0, 0), "undo", "hint"])
    replies = player.exchange([chain[0], *chain])
    before = fingerprint(server)
    replies += player.exchange(chain)
    assert verdicts(replies) == ["accepted"] * 7
    assert [reply["seq"] for reply in replies] == [1, 1, 2, 3, 1, 2, 3]
    assert fingerprint(server) == before
    assert player.open(player.run)["state"].items() >= {"undos": 1, "hints": 1}.items()


def test_the_second_of_two_queued_moves_cannot_land_on_another_device_s_board(server, connect, player):
    other = connect(server, cookie=player.cookie)
    other.open(player.open()["run"])
    queued = player.messages([(0, 0, 0), (1, 0, 5)])
    other.play([(0, 5, 0)])
    assert verdicts(player.exchange(queued)) == ["out_of_sync", "out_of_sync"]


def test_many_players_at_once_each_get_their_own_game(server, connect):
    def play(seed, client):
        bot = Bot(seed=seed)
        client.open(seed=seed)
        for command in bot.careless():
            client.command(command)
        return client.open(client.run)["state"] == bot.state

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(play, range(8), [connect(server) for _ in range(8)])) == [True] * 8


def test_an_accepted_placement_is_already_in_the_log_with_what_it_did(server, client):
    hand = client.open()["state"]["hand"]
    commands = Bot().careful(21)
    states = [reply["state"] for reply in client.play(commands)]
    query = "SELECT piece,points,lines,dealt FROM game_command WHERE run_id=%s ORDER BY seq"
    pieces, points, lines, dealt = zip(*server.sql(query, [row_id(server, client.run)]), strict=True)
    assert pieces[0] == hand[commands[0][0]]
    assert (sum(points), sum(lines)) == (states[-1]["score"], states[-1]["lines"])
    assert dealt[:3] == ("", "", " ".join(states[2]["hand"]))


@pytest.mark.parametrize("command_id", ["a", "A-z_0.9~", "x" * 32])
def test_a_command_id_is_1_to_32_url_safe_characters(client, command_id):
    client.open()
    assert client.command("hint", id=command_id)["id"] == command_id
    assert client.open(client.run)["last"] == command_id


def test_the_highest_active_time_is_kept(player):
    player.open()
    player.command("hint", ms=1800)
    player.command("hint", ms=5)
    player.command("restart")
    assert player.open(player.run)["ms"] == 1800
    player.command("hint", ms=2**31 - 1)
    assert player.open(player.run)["ms"] == 2**31 - 1


def test_a_heartbeat_saves_time_and_tells_the_seq_without_taking_one(player):
    player.open()
    player.command("hint", id="one", ms=10)
    expected = {"type": "heartbeat", "run": player.run, "seq": 1, "last": "one", "ms": 700}
    assert [heartbeat(player, ms=700), heartbeat(player, ms=20), heartbeat(player)] == [expected] * 3
    assert player.open(player.run)["ms"] == 700
    assert player.command("hint")["seq"] == 2

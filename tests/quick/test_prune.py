import pytest

from game.clock import DAY
from tests.server.forms import hints, link, logs_of, other_devices
from tests.server.helpers import new_id
from tests.support.bot import Bot

pytestmark = pytest.mark.storage


def test_prune_spares_whatever_was_played_unless_asked(server, connect):
    player, visitor = connect(server), connect(server)
    player.open()
    player.play(Bot().careful(1))
    played = player.run
    player.open(seed=8)
    visitor.open()
    age = 3650 * DAY
    server.sql(f"UPDATE game_run SET created=created-{age}, touched=touched-{age}")
    for table in ("player", "device"):
        server.sql(f"UPDATE game_{table} SET created=created-{age}")

    plan = server.manage("prune", "--dry-run").stdout
    assert "Would remove 2 unplayed runs.\nWould remove 1 players who never moved." in plan
    assert server.sql("SELECT count(*) FROM game_run") == [(3,)]
    assert server.manage("prune").stdout == plan.replace("Would remove", "Removed")
    assert server.sql("SELECT uuid FROM game_run") == [(played,)]
    assert "Removed 1 inactive players." in server.manage("prune", "--inactive-days", 365).stdout
    assert server.sql("SELECT count(*) FROM game_command") == [(0,)]


def test_two_devices_that_were_linked_and_opened_a_game_stay_linked(server, connect):
    phone, laptop = connect(server), connect(server)
    link(phone, laptop)
    laptop.open()
    server.skip(days=3)
    server.manage("prune")
    assert len(other_devices(phone)) == 1


def test_pruning_spares_an_old_empty_run_that_was_chosen_again_today(server, client):
    forgotten, chosen = client.open()["run"], client.open()["run"]
    server.skip(days=2)
    client.open(chosen, age=0)
    server.manage("prune")
    assert client.open(forgotten)["code"] == "unknown_run"
    assert client.command("hint")["type"] == "accepted"


def test_pruning_inactive_players_spares_one_who_still_plays_an_old_run(server, client):
    hints(client, new_id(), "a")
    server.skip(days=40)
    client.command("hint", id="b")
    server.manage("prune", "--inactive-days", 30)
    assert logs_of(client) == {client.run: ["a", "b"]}

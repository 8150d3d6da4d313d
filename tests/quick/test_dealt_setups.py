"""Runs on a setup that is dealt from their seed, through the protocol, export, import and `verify`."""

import random

import pytest

from game.rules.setup import setup_from
from game.store.endless_start import FIRST_PACKED_SEED
from tests.rules.player import Player
from tests.server.forms import export, link, logs_of, said, upload
from tests.server.helpers import differences
from tests.support.bot import careless_placement
from tests.support.editions import EDITIONS
from tests.support.setups import gem_setup, play_setup

BURST = EDITIONS["burst"]
GEMS = gem_setup(gem_percent=50, big_percent=10, goal={"kind": "gems", "gems": 99})
LINES = {"board": GEMS["board"], "goal": {"kind": "lines", "lines": 99}}
each_setup = pytest.mark.parametrize("setup", [GEMS, LINES], ids=["gems", "lines"])


def moves_on(setup, seed, count):
    rng, player, moves = random.Random(0), Player(BURST).start(seed, setup=setup_from(BURST, setup)), []
    while len(moves) < count and not player.run.over:
        moves.append(careless_placement(BURST, player.run.position, rng))
        player.play(moves[-1])
    return moves


def play(client, setup, seed, commands):
    return play_setup(client, commands, setup, edition="burst", seed=seed)


@each_setup
def test_it_is_undone_restarted_checkpointed_and_forked(server, client, setup):
    moves = moves_on(setup, 5, 9)
    session = play(client, setup, 5, ["hint"] * 95 + moves)
    run, reached = client.run, client.state
    assert session["setup"] == setup
    assert reached["drawn"] > 6
    replies = client.play(["undo"] * len(moves) + ["redo"] * len(moves) + ["restart"])
    states = [reply["state"] for reply in replies]
    for key in ("board", "hand", "targets", "things"):
        assert states[len(moves) - 1].get(key) == states[-1].get(key) == session["state"].get(key)
        assert states[-2].get(key) == reached.get(key)
    server.forget_in_memory(session)
    assert client.open(run)["state"] == states[-1]
    fork = client.open(fork={"run": run, "seq": 95 + len(moves)})
    assert fork["state"] == reached | {"practice": True}
    assert differences(server, session) == []


@each_setup
def test_it_survives_export_import_and_linking_and_is_no_endless_puzzle(server, client, connect, setup):
    seed = FIRST_PACKED_SEED + 3
    assert play(client, setup, seed, moves_on(setup, seed, 40))["level"] == 0
    file, other, phone = export(client), connect(server), connect(server)
    assert said(upload(other, file.content)).endswith("All of it is now imported.")
    assert export(other).content == file.content
    imported = other.open(client.run)
    assert imported | {"player": ""} == client.open(client.run) | {"player": ""}
    play(phone, setup, 6, moves_on(setup, 6, 4))
    link(other, phone)
    assert len(logs_of(other)) == 2
    assert differences(server, imported) == []


def test_only_the_same_deal_again_is_practice(client):
    for seed, is_practice in [(1, False), (2, False), (1, True)]:
        play(client, GEMS, seed, moves_on(GEMS, seed, 1))
        assert client.state["practice"] is is_practice


def test_its_seed_is_random_unless_given_and_it_takes_no_level(client):
    assert len({play(client, GEMS, None, [])["seed"] for _ in range(3)}) > 1
    assert "lists its `pieces`" in client.open(edition="burst", setup=GEMS, level=2)["message"]


@each_setup
def test_its_pages_open(client, setup):
    play(client, setup, 5, moves_on(setup, 5, 40))
    pages = [f"/runs/{client.run}/{page}" for page in ("", "review/", "share/")]
    for path in (*pages, "/runs/", "/puzzles/", "/statistics/", "/adventure/"):
        assert client.http.get(path).status_code == 200, path

"""What depends on a player's other runs: practice, and the record."""

import pytest

from tests.server.helpers import good_game, opening
from tests.support.bot import Bot


def finish(client, seed, *, first=(), **fields):
    client.open(seed=seed, **fields)
    return client.play([*first, *good_game(seed)])[-1]["record"]


def is_practice_after_placing(client, run=None, **fields):
    client.open(run, **fields)
    return client.command((0, 0, 0))["state"]["practice"]


def test_practice_is_decided_at_the_first_placement_and_never_again(client):
    opened_first, placed_first = client.open()["run"], client.open()["run"]
    assert not is_practice_after_placing(client, placed_first)
    assert not client.open(opened_first)["state"]["practice"]
    assert is_practice_after_placing(client, opened_first)
    client.open(placed_first)
    assert not client.play(["undo", (1, 0, 0)])[-1]["state"]["practice"]


def test_only_a_placement_by_this_player_in_this_edition_and_seed_makes_practice(server, connect, client):
    assert not is_practice_after_placing(connect(server))
    client.open()
    client.play(["hint"])
    assert not is_practice_after_placing(client, seed=8)
    assert not is_practice_after_placing(client, edition="grand")
    assert not is_practice_after_placing(client)
    assert is_practice_after_placing(client, mode="zen")


@pytest.mark.parametrize("retreat", ["undo", "restart"])
def test_a_placement_taken_back_still_makes_the_next_run_practice(client, retreat):
    client.open()
    client.play([(0, 0, 0), retreat])
    assert client.state["practice"] is (retreat == "restart")
    assert is_practice_after_placing(client)


def test_of_two_first_placements_in_one_request_only_the_first_is_fresh(server, connect):
    client, opens = connect(server, "http"), [opening(), opening()]
    replies = client.exchange(opens + [client.message((0, 0, 0), run=each["run"]) for each in opens])
    assert [reply["state"]["practice"] for reply in replies[2:]] == [False, True]


def test_a_run_can_be_opened_as_practice(client):
    assert client.open(practice=True)["state"]["practice"]
    assert client.command((0, 0, 0))["record"]["best_fresh"] == 0


def test_undo_restart_and_new_game_take_nothing_from_the_record(client):
    record = finish(client, 1)
    assert (record["best"], record["finished"]) == (client.state["score"], 1)
    assert record["stars"] == sorted(record["stars"])
    assert {"first-piece", "first-line"} <= set(record["stars"])
    assert [reply["record"] for reply in client.play(["undo", "undo", "restart"])] == [record] * 3
    assert client.open(seed=2)["record"] == record


def test_modes_share_a_record_and_editions_do_not(client):
    client.open(mode="zen")
    record = client.play(Bot().careful(3))[-1]["record"]
    assert (record["best"], record["mode_bests"]) == (client.state["score"], {"zen": 3})
    assert client.open(mode="pure")["record"] == record
    assert client.open(edition="streak")["record"]["best"] == 0


def test_the_best_fresh_score_stops_at_the_first_help(client):
    client.open()
    commands = Bot().careful(6)
    unaided = client.play(commands[:3])[-1]["state"]["score"]
    record = client.play(["hint", *commands[3:]])[-1]["record"]
    assert record["best_fresh"] == unaided < record["best"] == client.state["score"]


def test_finished_counts_each_seed_once(client):
    finish(client, 1)
    assert client.play(["undo", "redo"])[-1]["record"]["finished"] == 1
    assert finish(client, 1)["finished"] == 1
    assert [client.open(seed=seed)["seed_finished"] for seed in (1, 2)] == [True, False]
    assert finish(client, 2)["finished"] == 2


def test_three_clean_endings_earn_three_runs_even_if_undone_later(client):
    for seed in (1, 2):
        assert "three-runs" not in finish(client, seed)["stars"]
        client.play(["undo"])
    assert "three-runs" in finish(client, 3)["stars"]
    assert "three-runs" in client.open()["record"]["stars"]


def test_assisted_practice_low_and_second_endings_do_not_count_toward_three_runs(client):
    finish(client, 1)
    finish(client, 2)
    finish(client, 3, first=["hint"])
    finish(client, 3)
    finish(client, 4, first=["restart"])
    client.open(seed=6)
    record = client.play(Bot(seed=6).careless())[-1]["record"]
    assert client.state["score"] < 100
    assert (record["finished"], record["clean"]) == (5, [1, 2])
    assert "three-runs" not in record["stars"]

"""The endless level, the first tries in a row and the best follow from the set of a player's runs."""

import json
import random
import subprocess

import msgspec
import pytest

from game.puzzles.endless import Standing, Try, progress_from
from game.store.endless_start import LEVELS
from tests.server.forms import export, link, upload
from tests.support.editions import ROOT
from tests.support.programs import require_program
from tests.support.puzzles import data_in, endless_standing, numbered_setup, play_endless
from tests.support.setups import FAILURE, SOLUTION, play_setup
from tests.support.width import sampled

HELPED = ["hint", *SOLUTION]
RESULTS = ["first-try"] * 5 + ["failed", "solved", "solved-in-format-2", "spoilt", "open"]


def climb(player, to, first=0):
    """Returns the ids of its runs."""
    runs = []
    while endless_standing(player)[0] < to:
        play_endless(player, first + len(runs), SOLUTION)
        runs.append(player.run)
    return runs


def test_the_level_follows_the_results_and_the_best_is_kept_through_an_import(site, friend):
    player, importer = friend(), friend()
    assert endless_standing(player) == (3, 0, 0)
    assert "session" not in data_in(player, "/puzzles/endless/")
    tries = [SOLUTION, SOLUTION, [*SOLUTION, "undo"], HELPED, SOLUTION, FAILURE]
    results = [play_endless(player, number, commands) for number, commands in enumerate(tries)]
    assert results == [(4, 1, 1), (5, 2, 2), (6, 3, 3), (6, 0, 3), (7, 1, 3), (5, 0, 3)]
    player.play(["restart"])
    assert data_in(player, "/puzzles/endless/")["session"]["run"] == player.run
    player.play(SOLUTION)
    assert endless_standing(player) == (7, 0, 3)
    file = export(player)
    assert [run["level"] for run in file.json()["runs"]] == [3, 4, 5, 6, 6, 7]
    upload(importer, file.content).raise_for_status()
    assert endless_standing(importer) == (7, 0, 3)
    site.manage("verify")


@pytest.mark.parametrize(("level", "commands"), [(1, FAILURE), (LEVELS, SOLUTION)])
def test_the_level_stops_at_both_ends(friend, level, commands):
    player = friend()
    play_endless(player, 0, FAILURE)
    assert play_endless(player, 1, commands, (level, 0))[0] == level


@sampled("commands", [SOLUTION, FAILURE, HELPED, SOLUTION[:1], []], 0, 1)
@pytest.mark.parametrize("is_later", [True, False])
def test_linking_a_device_at_a_lower_level_takes_nothing_away(friend, commands, is_later):
    high, low = friend(), friend()
    steps = [lambda: climb(high, 7), lambda: play_endless(low, 99, commands)]
    for step in steps if is_later else steps[::-1]:
        step()
    link(high, low)
    assert endless_standing(low) == (7, 4, 4)
    assert "session" not in data_in(low, "/puzzles/endless/")


def test_a_stale_tab_takes_nothing_away_and_a_failure_at_the_players_own_level_does(friend):
    player = friend()
    climb(player, 14)
    assert play_endless(player, 50, SOLUTION, (9, 6)) == (14, 11, 11)
    assert play_endless(player, 51, FAILURE, (10, 7)) == (14, 11, 11)
    assert play_endless(player, 52, FAILURE) == (12, 0, 11)


def test_a_puzzle_that_is_left_open_costs_nothing_and_pruning_changes_nothing(site, friend):
    player = friend()
    climb(player, 6)
    assert play_endless(player, 50, SOLUTION[:1]) == play_endless(player, 51, []) == (6, 3, 3)
    site.skip(days=2)
    site.manage("prune")
    assert endless_standing(player) == (6, 3, 3)


def test_going_back_to_a_skipped_puzzle_changes_nothing_and_it_keeps_its_own_title(site, friend):
    player = friend()
    climb(player, 8)
    play_endless(player, 50, FAILURE)
    skipped = player.run
    assert data_in(player, f"/runs/{skipped}/")["puzzle"]["title"] == "Endless · level 8"
    assert play_endless(player, 51, FAILURE) == (4, 0, 5)
    site.skip(seconds=1)
    player.open(skipped)
    for commands in (["restart"], SOLUTION):
        player.play(commands)
        assert endless_standing(player) == (4, 0, 5)


@pytest.mark.parametrize("seed", range(3))
def test_puzzles_played_offline_count_in_the_order_of_play(friend, seed):
    played = [(3, 0, SOLUTION), (4, 1, SOLUTION), (5, 2, FAILURE), (3, 0, SOLUTION), (4, 1, HELPED)]
    player = friend()
    for number, (level, count, commands) in random.Random(seed).sample(list(enumerate(played)), len(played)):
        play_setup(player, [], numbered_setup(number), level=level, first_tries=count)
        for command in commands:
            assert player.command(command, age=60_000 * (10 - number))["type"] == "accepted"
    assert endless_standing(player) == (4, 0, 2)


def test_a_level_packed_into_a_seed_is_read_from_a_message_and_from_a_file(friend):
    player, importer = friend(), friend()
    session = play_setup(player, SOLUTION, seed=2**32 - 2**21 + 32 * 10 + 12)
    assert (session["level"], session["first_tries"], endless_standing(player)) == (13, 10, (14, 11, 11))
    file = export(player).json() | {"version": 2}
    del file["runs"][0]["level"], file["runs"][0]["first_tries"]
    for each in (importer, player):
        upload(each, json.dumps(file).encode()).raise_for_status()
        assert (endless_standing(each), len(export(each).json()["runs"])) == ((14, 11, 11), 1)


@pytest.mark.parametrize("fields", [{"level": 21, "setup": numbered_setup(0)}, {"level": 3}])
def test_a_level_that_cannot_be_is_refused(friend, fields):
    reply = friend().open(**fields)
    assert (reply["code"], "level" in reply["message"]) == ("bad_message", True)


def test_verify_names_a_level_that_cannot_be(site, friend):
    player = friend()
    play_endless(player, 0, SOLUTION)
    site.sql("UPDATE game_run SET level=99 WHERE uuid=%s", [player.run])
    verified = site.manage("verify", check=False)
    assert "endless puzzle of level 99" in verified.stdout + verified.stderr
    player.post("/data/delete/")


def history_of_one_device(dice, name):
    standing, tries, now = Standing(), [], 0
    for number in range(dice.randrange(70)):
        now += dice.randrange(1, 9)
        until = now + dice.choice([0, 0, 0, 30])
        tries.append(Try(f"{name}{number}", *standing.start, dice.choice(RESULTS), 1, now, until))
        standing = standing.after(tries[-1])
    return standing, tries


def test_both_languages_give_one_standing_for_any_order_and_joining_keeps_every_best():
    dice, shuffled, expected = random.Random(1), [], []
    for _ in range(200):
        devices = [history_of_one_device(dice, name) for name in "abc"[: dice.randint(1, 3)]]
        tries = [tried for _standing, own in devices for tried in own]
        joined = progress_from(tries).now
        assert joined.best == max(standing.best for standing, _own in devices)
        shuffled.append(dice.sample(tries, len(tries)))
        assert progress_from(shuffled[-1]).now.start == joined.start
        expected.append([*joined.start, joined.best])
    command = [require_program("node"), ROOT / "tests" / "puzzles" / "standings.js"]
    printed = subprocess.run(command, input=msgspec.json.encode(shuffled), capture_output=True, check=True)
    assert json.loads(printed.stdout) == expected

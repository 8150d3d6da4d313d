"""Reports on finished games: which games wait for one, what You makes of them, and what becomes of them."""

import copy
import json
import re

import pytest

from game.limits import reports as limits
from tests.server.forms import export, link, said, upload
from tests.support.bot import Bot
from tests.support.friend import DAILY
from tests.support.habits import diagnosis_of, model_games
from tests.support.matches import match_opening, tidy_moves
from tests.support.puzzles import code_of, numbered_setup, play_at
from tests.support.setups import SOLUTION

YOU = "/you/?edition=classic"


@pytest.fixture(scope="module")
def games():
    return model_games("classic", 1, 4, 10, "holes", "room", "lines", "scatter", "none")


def finish(player, seed=7):
    player.open(seed=seed)
    player.play(Bot(seed=seed).careless())
    return player


def waiting(player, **query):
    return player.http.get("/reports/next/", params=query).json()["game"]


def send(player, accuracy=80, **fields):
    report = {"run": player.run, "seq": player.seq, "accuracy": accuracy, "hands": 3, "habits": {}} | fields
    return player.http.post("/reports/", json=report)


def judged(player, *accuracies):
    for seed, accuracy in enumerate(accuracies):
        assert send(finish(player, seed), accuracy).status_code == 204
    return player


def with_games(player, games):
    for game in games:
        bot = Bot(seed=game["seed"])
        bot.play(*map(tuple, game["moves"]))
        bot.careless()
        player.open(seed=game["seed"])
        player.play(bot.commands)
        assert send(player, **game["report"]).status_code == 204
    return player


def accuracies(player):
    return [report["accuracy"] for report in export(player).json()["together"].get("game_reports", [])]


@pytest.mark.parametrize("habit", ["holes", "room", "lines", "scatter"])
def test_a_model_player_is_told_the_habit_that_it_was_given(games, habit):
    assert diagnosis_of(games[habit]).habit == habit


def test_no_habit_is_named_without_one_or_from_too_little(games):
    assert diagnosis_of(games["none"])[1:3] == (True, None)
    assert diagnosis_of(games["holes"][:2])[1:3] == (False, None)


def test_only_finished_games_wait_and_asking_is_no_help(friend):
    player = friend()
    assert waiting(player) is None
    play_at(player, f"/puzzles/shared/{code_of(numbered_setup(0))}/", SOLUTION)
    player.play(player.sit(DAILY).careful(6))
    assert (waiting(player), send(player).status_code) == (None, 409)
    player.send(match_opening(5))
    moves = [tuple(move) for move in tidy_moves(5, 6)]
    player.play(moves[:5])
    assert (waiting(player), send(player).status_code) == (None, 409)
    player.play(moves[5:])
    assert [command["op"] for command in waiting(player)["log"]] == ["place"] * 6
    assert waiting(player, skip=player.run) is None
    assert send(player).status_code == 204
    assert (waiting(player), player.open(player.run)["state"]["hints"]) == (None, 0)


def test_a_game_that_goes_on_after_an_undo_is_judged_again(friend):
    player = judged(friend(), 50)
    first = player.seq
    player.play(["undo"])
    assert waiting(player) is None
    player.play(["redo"])
    assert waiting(player)["seq"] == first + 2
    assert send(player, seq=first).status_code == 409
    send(player, 60)
    assert accuracies(player) == [60]


def test_only_the_latest_games_are_caught_up_and_kept(friend, monkeypatch):
    monkeypatch.setattr(limits, "GAMES_CAUGHT_UP", 1)
    monkeypatch.setattr(limits, "REPORTS_KEPT", 2)
    player = finish(finish(friend(), 8), 9)
    assert waiting(player)["seed"] == 9
    send(player)
    assert waiting(player) is None
    assert accuracies(judged(player, 10, 20, 30)) == [30, 20]


def test_you_says_how_accuracy_moves_and_when_it_cannot_name_a_habit(friend):
    assert "Accuracy" not in finish(friend()).reads(YOU)
    assert "Accuracy 65% " in (said := judged(friend(), 60, 70).reads(YOU))
    assert "Finish a few more games" in said
    assert "Accuracy 75%, up from 55%" in judged(friend(), 50, 60, 70, 80).reads(YOU)
    assert "Accuracy 55%, down from 75%" in judged(friend(), 80, 70, 60, 50).reads(YOU)


def test_a_habit_leads_through_puzzles_from_the_players_own_boards(friend, games):
    assert "No one habit stands out" in with_games(friend(), games["none"]).reads(YOU)
    player = with_games(friend(), games["lines"])
    examples = [game["report"]["habits"]["lines"]["example"] for game in games["lines"]]
    address, solved = re.search(r'data-practice href="([^"]+)"', player.http.get(YOU).text)[1], 0
    while address:
        boot = player.boot(address)
        assert boot["puzzle"]["title"] == "Missing lines"
        example = next(
            each for each in examples if each["board"] == "".join(boot["session"]["setup"]["board"])
        )
        player.open(boot["session"]["run"], edition="classic", seed=0, setup=boot["session"]["setup"])
        for move in example["better"]:
            player.command(tuple(move))
        address, solved = boot["puzzle"]["next"], solved + 1
    assert solved == len(examples)
    assert '/#again"' in player.http.get(YOU).text
    assert "link is damaged" in player.http.get("/habits/lines/x/", follow_redirects=True).text


def test_no_board_is_shown_from_a_deal_that_is_under_way(friend, games):
    player = with_games(friend(), games["holes"])
    assert "Better moves" in player.reads(YOU)
    for game in games["holes"]:
        player.send(match_opening(game["seed"]))
    assert "Walling in holes" in player.reads(YOU)
    assert "Better moves" not in player.reads(YOU)


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("accuracy", 101, "$.accuracy"),
        ("accuracy", None, "rated hands"),
        ("hands", 9000, "more hands"),
        ("habits.sulking", {}, "sulking"),
        ("habits.holes.cost", 10**6, "costs more"),
        ("habits.holes.example.board", ".", "wrong size"),
        ("habits.holes.example.board", "<" * 64, "board"),
        ("habits.holes.example.hand", ["dot", "dot", "cat"], "no piece"),
        ("habits.holes.example.better", [[0, 200, 0]], "cannot be made"),
    ],
)
@pytest.mark.wide
def test_a_faulty_report_is_refused_with_its_cause(friend, games, path, value, cause):
    player = with_games(friend(), games["holes"][:1])
    report = part = copy.deepcopy(games["holes"][0]["report"])
    *parents, key = path.split(".")
    for parent in parents:
        part = part[parent]
    part[key] = value
    response = send(player, **report)
    assert (response.status_code, cause in response.text) == (400, True), response.text


def test_nobody_else_can_report_on_a_game(friend):
    player = finish(friend())
    assert send(finish(friend()), run=player.run, seq=player.seq).status_code == 409
    assert player.http.post("/reports/", json={}, headers={"Origin": "http://a.test"}).status_code == 403


def test_reports_follow_an_import_and_a_link(friend, games):
    player, importer = with_games(friend(), games["holes"][:2]), friend()
    for _ in range(2):
        upload(importer, export(player).content).raise_for_status()
        assert accuracies(importer) == accuracies(player)
    file = export(player).json()
    file["together"]["game_reports"][0]["seq"] += 1
    assert "game_reports[0]" in said(upload(friend(), json.dumps(file).encode()))
    del file["together"]["game_reports"]
    for order in (1, -1):
        bare, whole = friend(), friend()
        upload(bare, json.dumps(file).encode()).raise_for_status()
        upload(whole, export(player).content).raise_for_status()
        link(*[bare, whole][::order])
        assert sorted(accuracies(bare)) == sorted(accuracies(player))


@pytest.mark.wide
def test_reports_are_backed_up_verified_and_deleted(site, friend, tmp_path):
    site.sql("DELETE FROM game_gamereport")
    player = judged(friend(), 70)
    site.manage("verify")
    site.manage("backup", tmp_path / "backup")
    site.sql("UPDATE game_gamereport SET accuracy=200")
    verified = site.manage("verify", check=False)
    assert "its report is faulty" in verified.stdout + verified.stderr
    site.manage("restore", tmp_path / "backup", "--force")
    assert accuracies(player) == [70]
    player.post("/data/delete/")
    assert site.sql("SELECT count(*) FROM game_gamereport") == [(0,)]

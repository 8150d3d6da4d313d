"""What depends on a player's other runs: practice, and the record."""

import json

import msgspec
import pytest

from game import clock, models
from game.rules.edition import Edition
from game.store.editions import seed_editions
from game.store.refiling import refile_editions
from tests.server.forms import export, upload
from tests.server.helpers import good_game, opening
from tests.support.bot import Bot
from tests.support.export_files import CLASSIC, export_file, saved_run
from tests.support.own_editions import write_edition
from tests.support.width import sampled

HOUR = 3_600_000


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


def record(player, edition="classic"):
    return player.boot(f"/play/{edition}/")["session"]["record"]


def import_game_of(edition, player, moves=12):
    bot = Bot(edition)
    run = saved_run(bot.careful(moves), revision=edition.revision)
    upload(
        player, export_file([run], {edition.revision: msgspec.to_builtins(edition.rules)})
    ).raise_for_status()
    player.open(run["run"])
    return bot


def generous(bonus):
    return Edition(msgspec.structs.replace(CLASSIC.rules, line_bonus=(bonus,) * 6))


def test_rules_that_the_site_never_offered_touch_no_record_of_its_own_game(site, friend):
    sender, taker = friend(), friend()
    bot = import_game_of(generous(1_000_000), sender)
    session = taker.boot(sender.share("challenge"))["session"]
    taker.open(session["run"], edition="classic", revision=session["revision"], seed=7)
    assert taker.play(bot.commands)[-1]["record"]["best"] == bot.state["score"] > 1_000_000
    assert session["edition"] != session["rules"]["id"] == "classic"
    for player in (sender, taker):
        assert (record(player)["best"], record(player)["stars"]) == (0, [])
        assert player.boot("/play/classic/")["session"]["revision"] == CLASSIC.revision
    assert "everything matches" in site.manage("verify").stdout


def test_a_best_that_such_rules_set_in_an_earlier_release_is_mended_at_start(site, friend, monkeypatch):
    player, honest = friend(), Bot(seed=8)
    player.open(seed=8)
    player.play(honest.careless())
    before = record(player)
    with monkeypatch.context() as earlier:
        earlier.setattr("game.store.editions.right_slug", lambda row: row.spec["id"])
        import_game_of(generous(999_999), player)
    assert record(player)["best"] > 999_999
    refile_editions()
    assert record(player) == before
    assert "everything matches" in site.manage("verify").stdout


def test_imported_games_count_once_the_host_offers_their_very_rules(site, friend, settings, tmp_path):
    player, edition = friend(), write_edition(tmp_path, "tiny", 6, bonus=500)
    score = import_game_of(edition, player).state["score"]
    for bonus, best in ((10, 0), (500, score)):
        write_edition(tmp_path, "tiny", 6, bonus=bonus)
        seed_editions([*settings.EDITION_FOLDERS, tmp_path])
        refile_editions()
        assert record(player, "tiny")["best"] == best
    seed_editions(settings.EDITION_FOLDERS)
    assert "everything matches" in site.manage("verify").stdout


@pytest.mark.parametrize(("rehearsed", "is_practice"), [(4, False), (5, True)])
def test_a_run_is_practice_from_the_move_that_another_had_already_made(site, friend, rehearsed, is_practice):
    player, bot = friend(), Bot()
    original = player.open()["run"]
    fresh_score = player.play(bot.careful(4))[-1]["state"]["score"]
    player.open(practice=True)
    player.play(Bot().careful(rehearsed))
    assert player.open(original)["rehearsed"] is is_practice
    reply = player.play(bot.careful(1))[-1]
    assert reply["state"]["practice"] is is_practice
    assert reply["record"]["best_fresh"] == (fresh_score if is_practice else bot.state["score"])
    importer = friend()
    upload(importer, export(player).content).raise_for_status()
    assert record(importer) == record(player)
    assert "everything matches" in site.manage("verify").stdout


def test_a_rehearsal_counts_within_one_commit_and_when_only_the_browser_knows(friend):
    player, moves = friend(), Bot().careful(3)
    player.open()
    original = player.messages(moves)
    player.open(practice=True)
    replies = player.exchange([original[0], *player.messages(moves), original[1]])
    assert [replies[0]["state"]["practice"], replies[-1]["state"]["practice"]] == [False, True]
    player.open(seed=8)
    assert player.command(Bot(seed=8).careful(1)[0], seen=True)["state"]["practice"]


@pytest.mark.parametrize("is_rescue", [False, True])
def test_playing_on_from_an_earlier_move_does_not_raise_the_no_hints_best(site, friend, is_rescue):
    player, lost, retried = friend(), Bot(mode="pure"), Bot(mode="pure")
    source = player.open(mode="pure")["run"]
    player.play(lost.careful(3) + lost.careless())
    retried.careful(3)
    player.open(fork={"run": source, "seq": 3}, **({"rewound": False} if is_rescue else {}))
    player.play(retried.careful(40))
    assert retried.state["score"] > lost.state["score"]
    importer = friend()
    upload(importer, export(player).content).raise_for_status()
    for each in (player, importer):
        assert record(each)["mode_bests"] == {"pure": (retried if is_rescue else lost).state["score"]}
    assert "everything matches" in site.manage("verify").stdout


def test_games_played_offline_have_their_own_time_and_order(friend):
    player, now = friend(), clock.now()
    hours_ago = {1: 2, 2: 24 * 40, 3: 1, 4: 3}
    for seed, hours in hours_ago.items():
        player.open(seed=seed, age=0)
        player.command(Bot(seed=seed).careful(1)[0], age=hours * HOUR)
    for run in json.loads(export(player).content)["runs"]:
        for time in (run["created"], run["commands"][0][3]):
            assert round((now - time) / HOUR) == hours_ago[run["seed"]]
    history = player.http.get("/runs/").text
    runs = models.Run.objects.filter(player__key=player.open(player.run)["player"])
    assert [run.seed for run in sorted(runs, key=lambda run: history.index(run.uuid))] == [3, 1, 4, 2]


@pytest.mark.parametrize("mode", ["standard", "pure"])
@sampled("made", [1, 4], 1)
@pytest.mark.parametrize("asked", [[], ["hint"]])
def test_a_hint_in_a_copy_makes_the_original_practice_from_its_next_move(site, friend, mode, made, asked):
    player, moves = friend(), Bot().careless()[: made + 1]
    original = player.open(mode=mode)["run"]
    player.play(moves[:made])
    player.open()
    player.play([*moves[:made], *asked])
    assert player.open(original)["rehearsed"] == bool(asked)
    assert player.command(moves[made])["state"]["practice"] == bool(asked)
    site.manage("verify")

"""A record holds only what was played by that game's rules, and as its name says."""

import json

import msgspec
import pytest

from game import clock, models
from game.rules.edition import Edition
from game.store.editions import seed_editions
from game.store.refiling import refile_editions
from tests.server.forms import export, upload
from tests.support.bot import Bot
from tests.support.export_files import CLASSIC, export_file, saved_run
from tests.support.own_editions import write_edition

HOUR = 3_600_000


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


def test_a_page_offers_a_deal_that_was_met_before_as_practice(friend):
    player = friend()
    player.finish_daily()
    assert player.boot("/daily/classic/?again")["session"]["state"]["practice"]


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

"""What the player's and the host's tools do with names, entries, links and races."""

import re

import pytest

from tests.server.forms import export, link, said, upload
from tests.support.bot import Bot
from tests.support.friend import BOARD, ranking
from tests.support.width import sampled
from tests.together.helpers import do_everything


def test_an_export_lists_it_all_without_tokens_and_an_import_takes_the_name_days_and_results(
    site, friend, today
):
    player, newcomer = friend("Tile Owl"), friend()
    _, watch = do_everything(site, player, friend())
    file = export(player)
    saved = file.json()["together"]
    result = {"day": today, "run": player.run, "score": player.state["score"]}
    result["utc_offset"] = site.now.utcoffset().total_seconds() / 60
    assert saved["dailies"] == [result | {"posted": True, "name": "Tile Owl"}]
    assert saved["links"] == [{"kind": "watch", "run": saved["races"][0]["run"], "name": "Tile Owl"}]
    assert watch.split("/")[2] not in file.text
    upload(newcomer, file.content).raise_for_status()
    assert export(newcomer).json()["together"] == {
        "name": "Tile Owl",
        "dailies": [result | {"posted": False, "name": ""}],
        "races": [],
        "links": [],
        "marks": saved["marks"],
        "days": [today],
        "challenges": [],
    }


def test_linking_brings_it_all_along_even_to_a_player_who_imported_the_same_runs(site, friend):
    player, target = friend("Tile Owl"), friend()
    do_everything(site, player, friend())
    file = export(player)
    upload(target, file.content).raise_for_status()
    target.open(player.run)
    target.play(["undo"])
    link(target, player)
    merged, saved = export(target).json()["together"], file.json()["together"]
    assert (merged["races"], merged["links"]) == (saved["races"], saved["links"])
    assert target.board() == [f"1 Tile Owl (you) {player.state['score']}"]


def test_a_link_still_works_when_an_import_lengthens_its_run(friend):
    owner, elsewhere, bot = friend(), friend(), Bot()
    owner.open()
    owner.play(bot.careful(2))
    watch = owner.share("watch")
    upload(elsewhere, export(owner).content)
    elsewhere.open(owner.run)
    elsewhere.play(bot.careful(2))
    upload(owner, export(elsewhere).content)
    assert friend().poll(watch)["data"]["seq"] == 4


@pytest.mark.parametrize("side", [1, -1])
@sampled("is_posted", [False, True], 1)
def test_of_two_linked_players_attempts_the_earlier_stands(friend, side, is_posted):
    first, second = friend(), friend()
    for player in (first, second):
        player.finish_daily()
        if is_posted:
            player.post(BOARD)
    link(*[first, second][::side])
    assert [entry["run"] for entry in export(second).json()["together"]["dailies"]] == [first.run]
    assert len(second.board()) == is_posted


def test_deleting_everything_takes_the_name_entry_links_and_place_in_a_race(site, friend):
    player, rival = friend("Soon Gone"), friend()
    race, watch = do_everything(site, player, rival)
    (won,) = [saved["score"] for saved in export(player).json()["together"]["races"]]
    player.post("/data/delete/")
    assert (rival.board(), rival.http.get(watch).status_code) == ([], 404)
    assert ranking(rival.poll(race)["parts"]["racers"]) == [
        f"1. A player who left {won} , out of room",
        "2. Player 2 (you) 0",
    ]
    assert site.sql("SELECT 1 FROM game_player WHERE name='Soon Gone'") == []


def test_the_host_can_remove_a_name_and_an_entry_for_good(site, friend):
    player = friend("Rude Word")
    score = player.finish_daily().state["score"]
    player.post(BOARD)
    entry = re.search(r"entry (\d+): .*'Rude Word'", site.manage("moderate").stdout)[1]
    site.manage("moderate", "--remove-name", "Rude Word")
    assert player.board() == [f"1 Anonymous (you) {score}"]
    site.manage("moderate", "--remove-entry", entry)
    assert (said(player.post(BOARD)), player.board()) == ("The site’s owner has removed this entry.", [])
    assert "no such name" in site.manage("moderate", "--remove-name-of", 10**20, check=False).stderr


def test_verify_holds_listed_scores_against_the_logs(site, friend):
    player = friend("Checked")
    do_everything(site, player, friend())
    ((number,),) = site.sql("SELECT id FROM game_player WHERE name='Checked'")

    def faults():
        return re.findall(rf"player {number}, .*", site.manage("verify", check=False).stdout)

    assert faults() == []
    for table in ("attempt", "racer"):
        site.sql(f"UPDATE game_{table} SET score=9999 WHERE player_id=%s", [number])
    assert ["listed score is 9999" in fault for fault in faults()] == [True, True]


def test_pruning_takes_an_abandoned_lobby_and_leaves_what_was_played(site, friend, today):
    player = friend()
    race, watch = do_everything(site, player, friend())
    lobby = friend().open_lobby(player)
    site.skip(days=2)
    site.manage("prune")
    assert [player.http.get(path).status_code for path in (lobby, race, watch)] == [404, 200, 200]
    assert len(player.board(today)) == 1

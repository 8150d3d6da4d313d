"""Rooms through export, linking, deletion, backup, pruning, `verify`, moderation and History."""

import re
from types import SimpleNamespace

import pytest

from tests.server.forms import export, link, said, upload
from tests.support.room_actions import (
    act,
    begin_round,
    labels,
    open_room,
    play_round,
    racer,
    results,
    room_at,
    score,
)

pytestmark = pytest.mark.usefixtures("verified")


@pytest.fixture
def played(site, friend):
    """A finished room of two rounds."""
    host, ana, bo = friend(), friend("Ana"), friend("Bo")
    race = open_room(host, ana, bo, rounds=2)
    first = play_round(site, host, race, {ana: 8, bo: 1})
    first_run = ana.run
    second = play_round(site, host, race, {ana: 8, bo: 1})
    table = results(host, race)
    assert [row[1:4] for row in table] == [["Ana", first[0], second[0]], ["Bo", first[1], second[1]]]
    return SimpleNamespace(host=host, ana=ana, bo=bo, race=race, table=table, runs=[first_run, ana.run])


def test_an_export_has_every_round_and_hosted_room_but_no_way_into_one(played, friend):
    file, hosts_file = export(played.ana), export(played.host)
    rounds = [
        (each["round"], each["run"], each["score"], each["name"]) for each in file.json()["together"]["races"]
    ]
    assert rounds == [
        (1, played.runs[0], played.table[0][2], "Ana"),
        (2, played.runs[1], played.table[0][3], "Ana"),
    ]
    race = room_at(played.race).row
    assert hosts_file.json()["together"]["hosted"] == [
        {"created": race.created, "game": "classic", "seats": 8, "minutes": 3, "rounds": 2}
    ]
    for saved in (file, hosts_file):
        assert race.token not in saved.text
        upload(friend(), saved.content).raise_for_status()
    assert results(played.host, played.race) == played.table


def test_a_host_runs_the_room_from_a_linked_device_whichever_way_it_was_linked(friend):
    host, phone, laptop = friend(), friend("Phone"), friend("Laptop")
    race = open_room(host, friend(), friend())
    link(host, phone)
    act(phone, race, "lock")
    link(laptop, host)
    act(laptop, race, "start")
    act(host, race, "end")


def test_two_racers_who_link_keep_both_results_until_they_delete_their_data(played):
    link(played.bo, played.ana)
    assert results(played.host, played.race) == played.table
    assert len(export(played.bo).json()["together"]["races"]) == 4
    played.bo.post("/data/delete/")
    assert results(played.host, played.race) == [
        [row[0], "A player who left", *row[2:]] for row in played.table
    ]


def test_two_who_link_in_the_lobby_or_between_rounds_go_on_as_one(site, friend):
    host, ana, bo, twin = friend(), friend("Ana"), friend("Bo"), friend("Twin")
    race = open_room(host, ana, bo, twin, rounds=2)
    link(ana, twin)
    assert labels(race) == ["Ana", "Bo"]
    first = play_round(site, host, race, {ana: 5, bo: 1})
    link(ana, bo)
    begin_round(site, host, race)
    bot = bo.sit(race)
    bo.play(bot.careless())
    site.skip(seconds=10)
    assert (room_at(race).phase, room_at(race).seated) == ("finished", 1)
    assert [row[1:4] for row in results(host, race)] == [
        ["Ana", first[0], bot.state["score"]],
        ["Bo", first[1], 0],
    ]


def test_deleting_leaves_a_nameless_row_however_old_the_room(site, played):
    for _ in range(11):
        open_room(played.ana)
    played.ana.post("/data/delete/")
    assert results(played.host, played.race) == [
        [1, "A player who left", *played.table[0][2:]],
        played.table[1],
    ]
    assert site.sql("SELECT name FROM game_racer ORDER BY id") == [("",), ("Bo",)]
    assert site.sql("SELECT count(host_id) FROM game_race") == [(1,)]


def test_a_latecomer_who_deletes_their_data_leaves_no_row_and_the_room_outlives_its_host(site, friend):
    host, ana, late = friend(), friend("Ana"), friend("Late")
    race = open_room(host, ana, friend("Bo"), rounds=2)
    play_round(site, host, race, {})
    act(late, race, "join")
    act(host, race, "lock")
    for player in (late, host):
        player.post("/data/delete/")
    act(friend("Cy"), race, "join")
    play_round(site, ana, race, {})
    assert [row[1] for row in results(ana, race)] == ["Ana", "Bo", "Cy"]


def test_a_removed_player_who_plays_on_into_the_next_round_upsets_nothing(site, friend):
    host, ana, bo = friend(), friend("Ana"), friend("Bo")
    race = open_room(host, ana, bo, rounds=2)
    begin_round(site, host, race)
    bot = bo.sit(race)
    act(host, race, "remove", racer=racer(race, "Bo"))
    ana.play(ana.sit(race).careless())
    site.skip(seconds=10)
    begin_round(site, host, race)
    bo.play(bot.careful(3))
    assert (room_at(race).race.round, labels(race)) == (2, ["Ana"])


def test_verify_holds_earlier_rounds_against_their_logs(site, played):
    site.sql("UPDATE game_pastround SET score=score+1")
    assert site.manage("verify", check=False).stdout.count("its listed score is") == 2
    site.sql("UPDATE game_pastround SET run_id=NULL")
    assert (
        len(
            re.findall(
                r"round 1: a listed score of \d+ has no run", site.manage("verify", check=False).stdout
            )
        )
        == 2
    )
    site.sql("DELETE FROM game_pastround")


def test_a_backup_brings_back_results_and_a_room_in_play(site, played, friend, tmp_path):
    race = open_room(played.host, played.ana, played.bo, rounds=2)
    play_round(site, played.host, race, {played.ana: 2})
    code, before = room_at(race).race.code, results(played.host, race)
    site.manage("backup", tmp_path / "backup")
    site.empty()
    site.manage("restore", tmp_path / "backup")
    assert (results(played.host, played.race), results(played.host, race)) == (played.table, before)
    assert friend().http.get(f"/join/{code}/").headers["location"] == race
    play_round(site, played.host, race, {played.bo: 2})
    assert room_at(race).phase == "finished"


def test_pruning_keeps_a_result_whose_host_and_racers_never_moved(site, friend):
    host, waiting = friend(), friend()
    race, lobby = open_room(host, friend("Ana"), friend("Bo")), open_room(waiting, friend())
    play_round(site, host, race, {})
    site.skip(days=30)
    site.manage("prune")
    assert results(host, race) == [[1, "Ana", 0, 0], [1, "Bo", 0, 0]]
    assert (host.http.get(lobby).status_code, site.sql("SELECT count(*) FROM game_player")) == (404, [(3,)])


def test_hosting_counts_as_activity_and_a_room_goes_with_its_last_person(site, played):
    played.host.open()
    played.host.play(["hint"])
    site.skip(days=30)
    open_room(played.host)
    site.skip(days=2)
    site.manage("prune", "--inactive-days", 10)
    site.manage("prune")
    assert [row[1] for row in results(played.host, played.race)] == ["A player who left"] * 2
    site.skip(days=30)
    site.manage("prune", "--inactive-days", 10)
    assert site.sql("SELECT count(*) FROM game_race") == [(0,)]


def test_the_sites_owner_can_remove_a_name_that_is_left_only_in_results(site, played):
    for player in (played.ana, played.bo):
        player.post("/together/", name="Nice")
    number = re.search(r"player (\d+) in room \d+: 'Bo'", site.manage("moderate").stdout)[1]
    site.manage("moderate", "--remove-name", "Ana")
    assert labels(played.race) == ["Player 1", "Bo"]
    assert export(played.ana).json()["together"]["name"] == "Nice"
    site.manage("moderate", "--remove-name-of", number)
    assert labels(played.race) == ["Player 1", "Player 2"]
    assert "has removed that name" in said(played.bo.post("/together/", name="bo"))


def test_history_leads_to_the_results_from_every_round_and_for_the_host(played, friend):
    assert played.ana.http.get("/runs/").text.count(f'href="{played.race}"') == 2
    for run in played.runs:
        assert played.ana.boot(f"/runs/{run}/")["extras"]["raceResult"] == played.race
    for _ in range(10):
        open_room(played.host)
    for viewer, page, words in (
        (played.host, 2, "You are the host · 2 players"),
        (played.bo, 1, "Place 2 of 2"),
    ):
        assert 'href="/your-races/"' in viewer.http.get("/runs/").text
        assert played.race in viewer.http.get(f"/your-races/?page={page}").text
        assert words in viewer.reads(f"/your-races/?page={page}")
    assert "/your-races/" not in friend("New").http.get("/runs/").text
    assert "No races yet" in friend().reads("/your-races/?page=x")


def test_with_playing_together_off_nothing_leads_to_a_room(site, played, settings):
    race = open_room(played.host, played.ana, played.bo)
    begin_round(site, played.host, race)
    score(played.ana, race, 1)
    settings.TOGETHER = False
    for path in ("/runs/", "/", f"/runs/{played.runs[0]}/"):
        assert not re.search(r"/race/|/your-races/", played.ana.http.get(path).raise_for_status().text)
    assert len(export(played.ana).json()["together"]["races"]) == 3

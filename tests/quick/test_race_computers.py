"""Computers in races, through a room's addresses. A bot stands in for the racer's browser."""

import json

import pytest

from game.skill.rating.standing import standing_in
from tests.server.forms import link, said
from tests.support.bot import Bot
from tests.support.class_rooms import class_room, term_rows
from tests.support.groups import make_group
from tests.support.room_actions import act, begin_round, open_room, results, room_at, score


def add(player, race, *opponents):
    for opponent in opponents:
        act(player, race, "add-computer", opponent=opponent)


def seated(race):
    return [computer.opponent for computer in room_at(race).computers]


def feed(player, race, kind="rivals"):
    return player.poll(f"/{kind}/{race.split('/')[2]}/")


def deliver(player, race):
    """Sends careless tries for every computer, and returns the score after each move."""
    player.sit(race)
    wanted, tries, scores = feed(player, race)["data"]["computers"], [], []
    for seed in wanted["seeds"]:
        moves = Bot("classic", seed, "pure").careless()[: wanted["moves"] - len(scores)]
        bot = Bot("classic", seed, "pure")
        for move in moves:
            bot.play(move)
            scores.append(bot.state["score"])
        tries += [[list(move) for move in moves]] if moves else []
    for opponent in wanted["opponents"]:
        act(player, race, "computer-game", opponent=opponent, round=wanted["round"], moves=json.dumps(tries))
    return scores


def test_a_lone_player_races_a_computer_that_moves_by_the_clock(site, friend):
    ana, watcher = friend("Ana"), friend()
    race = ana.open_lobby()
    add(ana, race, "")
    (opponent,) = seated(race)
    assert opponent == standing_in(None, "classic").next_opponent.id
    add(ana, race, opponent)
    assert seated(race) == [opponent] and 'aria-label="Computer"' in watcher.http.get(race).text
    act(ana, race, "start")
    assert "computers" not in feed(ana, race)["data"]
    site.skip(seconds=5)
    scores = deliver(ana, race)
    assert "computers" not in feed(ana, race)["data"]
    site.skip(seconds=15)
    room = room_at(race)
    elapsed = room.now - room.race.began
    assert room.computers[0].try_score in scores[(elapsed - 1000) // 3000 - 1 : (elapsed + 1000) // 3000]
    assert 0 < room.changes_at - room.now <= 5000
    for kind, part in {"rivals": "rivals", "race": "racers", "room-screen": "boards"}.items():
        assert f'data-computer="{opponent}"' in feed(ana, race, kind)["parts"][part]
    site.skip(minutes=3)
    first, second = results(ana, race)
    assert first[1].endswith(" (computer)") and first[2] in (max(scores[:59]), max(scores))
    assert second == [2, "Ana", 0, 0]
    assert ana.http.get("/data/export/").json()["together"]["races"][0]["computers"] == {opponent: first[2]}
    assert seated(act(ana, race, "rematch")) == [opponent]
    site.manage("verify")


def test_people_come_first_and_only_a_starter_changes_the_computers(site, friend):
    host, ana, bo = friend(), friend("Ana"), friend("Bo")
    race = open_room(host, seats=3, rounds=2)
    add(host, race, "fox", "owl", "duck")
    assert said(host.post(race, action="start")) == "A race needs at least 2 players."
    assert said(host.post(race, action="add-computer")) == "This room has no seat for a computer."
    assert said(host.post(race, action="add-computer", opponent="\0")) == "There is no such opponent."
    act(ana, race, "join")
    assert (seated(race), room_at(race).seated) == (["fox", "owl"], 1)
    for action in ("add-computer", "take-out-computer"):
        assert said(ana.post(race, action=action, opponent="fox")) == "Only the host can do that."
    act(host, race, "take-out-computer", opponent="fox")
    add(host, race, "crab")
    act(host, race, "options", seats=2)
    assert seated(race) == ["owl"]
    begin_round(site, host, race)
    assert host.post(race, action="take-out-computer", opponent="owl").status_code == 400
    deliver(ana, race)
    act(bo, race, "join")
    site.skip(minutes=3)
    begin_round(site, host, race)
    ana.sit(race)
    assert "computers" not in feed(ana, race)["data"]
    site.skip(minutes=3)
    _place, name, first, second, _total = results(host, race)[0]
    assert (name, first > 0, second) == ("Night Owl (computer)", True, 0)
    assert seated(act(host, race, "rematch")) == []


@pytest.mark.wide
def test_a_faulty_or_late_game_is_not_taken_and_the_computer_scores_nothing(site, friend):
    ana = friend("Ana")
    race = ana.open_lobby()
    add(ana, race, "fox")
    begin_round(site, ana, race)
    sent = {"action": "computer-game", "opponent": "fox", "round": 1}
    faults = {
        "": "not a list of tries",
        "[[[0,99,0]]]": "move 1 is illegal",
        "[[[0,-1,0]]]": "move 1 is illegal",
        "[[[0,0,0]]]": "stops before the round does",
        "[[[0,0,0]],[[0,0,0]]]": "try 2 begins while",
        json.dumps([[[0, 0, 0]] * 201]): "more than",
    }
    for moves, cause in faults.items():
        assert cause in said(ana.post(race, **sent, moves=moves))
    assert said(friend().post(race, **sent, moves="[]")) == "You are not in this race."
    points = score(ana, race, 1)
    site.skip(minutes=3)
    assert ana.post(race, **sent, moves="[[[0,0,0]]]").status_code == 302
    assert results(ana, race) == [[1, "Ana", points, points], [2, "Sly Fox (computer)", 0, 0]]


@pytest.mark.wide
def test_a_computer_stops_in_a_pause_and_when_the_host_ends_the_round(site, friend):
    host, ana = friend(), friend("Ana")
    race = open_room(host, ana, rounds=2)
    add(host, race, "fox")
    act(host, race, "teams", teams=2)
    begin_round(site, host, race)
    deliver(ana, race)
    site.skip(seconds=12)
    act(host, race, "pause")
    before = room_at(race).computers
    site.skip(minutes=5)
    assert room_at(race).computers == before and before[0].score > 0
    act(host, race, "end-round")
    act(host, race, "start")
    act(host, race, "end")
    assert results(host, race)[0] == [1, "Sly Fox (computer)", before[0].score, before[0].score, "", "", ""]
    assert [team.score for _place, team in room_at(race).team_table] == [0]
    site.manage("verify")


@pytest.mark.wide
def test_nobody_waits_for_a_computer_and_its_result_lasts_as_long_as_the_room(site, friend, tmp_path):
    site.empty()
    ana, other = friend("Ana"), friend()
    race = ana.open_lobby()
    add(ana, race, "fox")
    begin_round(site, ana, race)
    scores = deliver(ana, race)
    ana.play(ana.sit(race).careless())
    site.skip(seconds=11)
    assert room_at(race).phase == "finished"
    assert room_at(race).computers[0].score in (max(scores[:59]), max(scores))
    table = results(ana, race)
    link(other, ana)
    site.manage("backup", tmp_path / "backup")
    site.empty()
    site.manage("restore", tmp_path / "backup")
    assert results(ana, race) == table
    site.sql("UPDATE game_computergame SET score = score + 1")
    checked = site.manage("verify", check=False)
    assert "the computer fox has a listed score" in checked.stdout + checked.stderr
    site.sql("UPDATE game_computergame SET score = score - 1")
    ana.post("/data/delete/")
    site.manage("verify")
    site.skip(days=30)
    site.manage("prune")
    assert site.sql("SELECT count(*) FROM game_computergame") == [(0,)]
    assert site.sql("SELECT count(*) FROM game_computerseat") == [(0,)]


@pytest.mark.wide
def test_a_computer_that_wins_takes_no_place_in_a_term(site, friend):
    group, ana, bo = make_group(site, friend, 1, kind="class"), friend(), friend()
    group.add(ana, "Ana")
    group.add(bo, "Bo")
    race = class_room(group, ana, bo)
    add(group.leader, race, "fox")
    begin_round(site, group.leader, race)
    deliver(ana, race)
    score(ana, race, 3), score(bo, race, 1)
    site.skip(minutes=3)
    assert results(group.leader, race)[0][1] == "Sly Fox (computer)"
    assert term_rows(group.leader, group) == [("Ana", 100), ("Bo", 10)]

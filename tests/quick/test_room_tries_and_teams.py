"""Titles, starting again, pauses and teams, through a room's addresses."""

import pytest

from game.owner.service import add_word
from tests.server.forms import link, said
from tests.support.friend import start_race, words
from tests.support.room_actions import act, begin_round, open_room, play_round, racer, results, room_at, score


def run_out(player, race):
    bot = player.sit(race)
    player.play(bot.careless())
    return bot.state["score"]


def on_screen(viewer, race):
    return viewer.http.get(f"/feed/room-screen/{race.split('/')[2]}/").json()["parts"]


def test_the_best_of_five_tries_counts_and_each_is_verified(site, friend):
    host, ana, bo = friend(), friend("Ana"), friend("Bo")
    race = open_room(host, ana, bo, rounds=2)
    begin_round(site, host, race)
    scores, seeds, runs = [], [], []
    for number in range(1, 6):
        seeds.append(ana.boot(race)["session"]["seed"])
        if number == 2:
            assert score(ana, race, 0) == 0 and room_at(race).entrants[0].score == scores[0]
            assert "try 2" in on_screen(host, race)["players"]
        scores.append(run_out(ana, race))
        runs.append(ana.run)
        if number < 5:
            assert "Start again" in ana.reads(race)
            act(ana, race, "again")
            act(ana, race, "again")
    assert said(ana.post(race, action="again")) == "You have used all your tries in this round."
    assert "Start again" not in ana.reads(race) and len(set(seeds)) == len(set(runs)) == 5
    first = run_out(bo, race)
    act(bo, race, "again")
    assert bo.boot(race)["session"]["seed"] == seeds[1]
    site.skip(minutes=3)
    (second,) = play_round(site, host, race, {ana: 1})
    assert {row[1]: row[2:4] for row in results(host, race)} == {
        "Ana": [max(scores), second],
        "Bo": [first, 0],
    }
    assert ana.boot(f"/runs/{runs[0]}/")["extras"]["raceResult"] == race
    exported = ana.http.get("/data/export/").json()["together"]["races"][0]
    assert exported["earlier_tries"] == [{"run": runs[at], "score": scores[at]} for at in range(4)]
    site.manage("verify")
    ana.post("/data/delete/")
    assert max(scores) in [row[2] for row in results(host, race)]
    site.manage("verify")


@pytest.mark.wide
def test_linking_two_racers_in_a_paused_second_try_keeps_the_best_score(site, friend):
    host, ana, bo, cy = friend(), friend("Ana"), friend("Bo"), friend("Cy")
    race = open_room(host, ana, bo, cy)
    begin_round(site, host, race)
    best = run_out(ana, race)
    act(ana, race, "again")
    score(ana, race, 1)
    score(bo, race, 1)
    act(host, race, "pause")
    link(bo, ana)
    site.manage("verify")
    act(host, race, "go-on")
    site.skip(minutes=4)
    assert results(host, race)[0][2] == best
    site.manage("verify")


def test_a_quick_race_waits_for_the_last_one_out_to_start_again(site, friend):
    ana, bo = friend(), friend()
    race = start_race(site, ana, bo)
    for player in (ana, bo):
        run_out(player, race)
    site.skip(seconds=5)
    act(bo, race, "again")
    site.skip(seconds=20)
    assert room_at(race).phase == "racing"
    run_out(bo, race)
    site.skip(seconds=10)
    assert room_at(race).phase == "finished"
    act(ana, race, "again")
    assert [entrant.tries for entrant in room_at(race).entrants] == [1, 2]


def test_a_move_in_a_pause_is_kept_and_counts_only_once_the_round_goes_on(site, friend):
    host, ana, bo = friend(), friend("Ana"), friend("Bo")
    race = open_room(host, ana, bo)
    begin_round(site, host, race)
    bot = ana.sit(race)
    ana.play(bot.careful(1))
    before = bot.state["score"]
    assert said(ana.post(race, action="pause")) == "Only the host can do that."
    act(host, race, "pause")
    ana.play(bot.careful(2))
    site.skip(minutes=10)
    assert (room_at(race).phase, room_at(race).entrants[0].score) == ("racing", before)
    assert "small-board" not in host.http.get(race).text + str(on_screen(host, race))
    extras = ana.boot(race)["extras"]["race"]
    assert 170_000 < extras["left"] - extras["stillFor"] <= 180_001
    site.manage("verify")
    act(host, race, "go-on")
    site.skip(seconds=3)
    assert room_at(race).entrants[0].score == bot.state["score"] > before
    ana.play(bot.careful(1))
    act(host, race, "pause")
    ana.play(bot.careful(1))
    site.skip(minutes=18)
    assert (room_at(race).phase, results(host, race)[0][2]) == ("finished", bot.state["score"])
    site.manage("verify")


def test_teams_take_latecomers_reach_the_files_and_go_on_in_a_rematch(site, friend):
    host, ana, bo, cy = friend(), friend("Ana"), friend("Bo"), friend("Cy")
    race = open_room(host, ana, bo)
    assert said(ana.post(race, action="teams", teams=2)) == "Only the host can do that."
    assert {said(host.post(race, action="teams", teams=bad)) for bad in (1, 7, "x")} == {
        "Choose from 2 to 6 teams."
    }
    act(host, race, "teams", teams=2)
    for name in ("Ana", "Bo"):
        act(host, race, "move", racer=racer(race, name), team=1)
    act(cy, race, "join")
    assert "Triangles Your team" in cy.reads(race)
    first, second, third = play_round(site, host, race, {ana: 1, bo: 3, cy: 9})
    average = (first + second + 1) // 2
    assert {row[1]: row[4:] for row in results(host, race)} == {
        "Ana": ["Circles", 2, average],
        "Bo": ["Circles", 2, average],
        "Cy": ["Triangles", 1, third],
    }
    assert words(on_screen(host, race)["heading"]) == "The winning team: Triangles"
    rematch = [act(player, race, "rematch") for player in (host, cy, bo, ana)][-1]
    assert [(each.label, each.team) for each in room_at(rematch).entrants] == [
        ("Cy", 2),
        ("Bo", 1),
        ("Ana", 1),
    ]


def test_a_title_is_checked_and_stays_text_wherever_it_shows(site, friend):
    host, ana, title = friend(), friend("Ana"), "=Year <b>5"
    refused = host.post("/races/", edition="classic", title="x" * 41)
    assert said(refused) == "A title can have up to 40 characters."
    race = open_room(host, ana, friend(), title=f" {title}\u202e ")
    act(host, race, "options", seats=9)
    for path in (race, f"{race}screen/", "/your-races/"):
        page = ana.http.get(path).text
        assert "=Year &lt;b&gt;5" in page and title not in page
    play_round(site, host, race, {})
    assert results(host, race)[0][-1] == f"'{title}"
    assert "blockfit-year-b5-" in host.http.get(f"{race}results.xlsx").headers["content-disposition"]
    rematch = act(host, race, "rematch")
    assert room_at(rematch).race.title == title
    act(host, rematch, "options", title="")
    assert "Classic race" in host.reads(rematch)
    host.post("/data/delete/")
    assert room_at(race).race.title == ""


def test_a_lobby_says_a_players_name_once(friend):
    host, ana = friend("Hosting"), friend("Ana")
    race = open_room(host, host, ana)
    assert ana.reads(race).count("Ana") == host.reads(race).count("Hosting") == 1


@pytest.mark.parametrize("table", ["game_earliertry", "game_racer"])
def test_verify_finds_a_score_that_no_try_gives(site, friend, table):
    ana = friend()
    race = start_race(site, ana, friend())
    run_out(ana, race)
    act(ana, race, "again")
    score(ana, race, 1)
    site.sql(f"UPDATE {table} SET score=score+1 WHERE score>0")
    assert "its listed score is" in site.manage("verify", check=False).stdout


def test_a_word_that_the_owner_refuses_takes_a_title_away(friend):
    host = friend()
    race = open_room(host, title="Turnip cup")
    add_word("turnip")
    assert room_at(race).race.title == ""
    refused = host.post(race, action="options", title="TURNIP")
    assert said(refused) == "That title is not allowed on this site. Choose another."

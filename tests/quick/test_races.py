import re

from tests.server.forms import said
from tests.support.friend import start_race, words
from tests.together.helpers import standings


def test_a_race_needs_two_players_and_only_a_racer_starts_it(friend):
    host, guest = friend(), friend()
    race = host.open_lobby()
    assert said(host.post(race, action="start")) == "A race needs at least 2 players."
    assert said(guest.post(race, action="start")) == "You are not in this race."
    for _ in range(2):
        guest.post(race, action="join")
    assert standings(guest, race) == ["Player 1", "Player 2 (you)"]


def test_a_race_run_allows_no_undo_hint_or_restart_and_a_fork_of_it_does_not_count(site, friend):
    host = friend()
    race = start_race(site, host, friend())
    bot = host.sit(race)
    host.play(bot.careful(2))
    score = bot.state["score"]
    assert [host.command(op)["code"] for op in ("undo", "hint", "restart")] == ["not_allowed"] * 3
    host.open(fork={"run": host.run, "seq": 2})
    host.play(bot.careful(2))
    assert standings(host, race)[0] == f"1. Player 1 (you) {score}"


def test_a_race_ends_early_when_all_are_out_and_play_no_longer_leads_back_to_it(site, friend):
    host, guest = friend(), friend()
    race = start_race(site, host, guest)
    for player in (host, guest):
        player.play(player.sit(race).careless())
    site.skip(seconds=10)
    assert words(host.poll(race)["parts"]["phase"]) == "It is a tie."
    assert host.boot(f"/runs/{host.run}/")["extras"] == {"raceResult": race, "run": host.run}
    assert host.boot("/")["session"]["kind"] == ""


def test_a_racer_is_told_their_place_from_when_they_are_out(site, friend):
    host, twin, leader = friend(), friend(), friend()
    race = start_race(site, host, twin, leader)
    bot = host.sit(race)
    host.play(bot.careless())

    def place(player):
        return tuple(player.poll(race)["data"].get("place", {}).values())

    ahead = f"{bot.state['score']} points ahead."
    assert (place(host), place(twin)) == (
        ("1st of 3 so far", ahead, "2 racers are still playing.", False),
        (),
    )
    twin.play(twin.sit(race).careless())
    best = leader.sit(race)
    leader.play(best.careful(60))
    gap = best.state["score"] - bot.state["score"]
    site.skip(minutes=4)
    assert place(twin) == ("You came joint 2nd of 3", f"{gap} points behind first place.", "", False)
    assert place(leader) == ("You came 1st of 3", f"{gap} points ahead.", "", True)
    assert words(leader.poll(race)["parts"]["place"]) == "You came 1st of 3"


def test_a_lobby_a_race_and_its_results_can_each_be_found_again(site, friend):
    host, guest = friend(), friend()
    lobby = host.open_lobby()
    race = start_race(site, host, guest)
    host.play(host.sit(race).careful(1))
    assert "/your-races/" in host.http.get("/together/").text
    page = host.http.get("/your-races/").text
    assert lobby in page and race in page
    assert re.search("Racing now.*Waiting to start", words(page))
    site.skip(minutes=3)
    assert ["Place 1 of 2" in host.reads("/your-races/"), "Place 2 of 2" in guest.reads("/your-races/")] == [
        True
    ] * 2
    assert host.boot(f"/runs/{host.run}/")["extras"]["raceResult"] == race


def test_points_that_came_too_late_are_explained_to_their_player_only(site, friend):
    host, guest = friend(), friend()
    race = start_race(site, host, guest)
    bot = host.sit(race)
    site.skip(minutes=3)
    host.play(bot.careful(3))
    assert f"{bot.state['score']} of your points reached the server after the end" in host.reads(race)
    assert "after the end" not in guest.reads(race)


def test_a_rematch_that_has_begun_is_not_offered_as_one_to_join(site, friend):
    host, guest, slow = friend(), friend(), friend()
    race = start_race(site, host, guest, slow)
    site.skip(minutes=3)
    rematch = [each.post(race, action="rematch").headers["location"] for each in (host, guest)][-1]
    assert "Join the rematch" in slow.reads(race)
    host.post(rematch, action="start")
    assert "Join the rematch" not in slow.reads(race)
    assert slow.post(race, action="rematch").headers["location"] == rematch
    assert "begun without you" in slow.reads(rematch)
    assert "Get ready" in guest.reads(rematch)


def test_one_who_deletes_their_data_leaves_a_lobby_altogether(friend):
    host, guest = friend(), friend("Soon Gone")
    lobby = host.open_lobby(guest)
    guest.post("/data/delete/")
    assert "Waiting for a second player" in host.reads(lobby)
    assert "who left" not in host.reads(lobby)

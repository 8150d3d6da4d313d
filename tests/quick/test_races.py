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

    ahead = f"{bot.state['score']} points ahead. 2 racers are still playing."
    assert (place(host), place(twin)) == (("1st of 3 so far", ahead, False), ())
    twin.play(twin.sit(race).careless())
    best = leader.sit(race)
    leader.play(best.careful(60))
    gap = best.state["score"] - bot.state["score"]
    site.skip(minutes=4)
    assert place(twin) == ("You came joint 2nd of 3", f"{gap} points behind first place.", False)
    assert place(leader) == ("You came 1st of 3", f"{gap} points ahead.", True)
    assert words(leader.poll(race)["parts"]["place"]) == "You came 1st of 3"

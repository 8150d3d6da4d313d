from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.server.forms import said
from tests.support.friend import Feed, ranking, start_race
from tests.support.room_actions import begin_round, open_room
from tests.together.helpers import standings


@pytest.mark.storage
def test_of_ten_who_join_at_once_seven_get_the_free_places(friend):
    host, guests = friend(), [friend() for _ in range(10)]
    race = host.open_lobby()
    with ThreadPoolExecutor(10) as pool:
        answers = sorted(pool.map(lambda guest: guest.post(race, action="join").status_code, guests))
    assert (answers, len(standings(host, race))) == ([302] * 7 + [400] * 3, 8)


def test_the_seed_is_hidden_until_the_countdown_ends_and_is_then_the_same_for_all(site, friend):
    host, guest = friend(), friend()
    race = host.open_lobby(guest)
    feed = guest.follow(race)
    host.post(race, action="start")
    # However slow this machine is, the countdown is still on.
    site.skip(minutes=-1)
    ((seed,),) = site.sql("SELECT seed FROM game_race WHERE token=%s", [race.split("/")[2]])
    feed.until(lambda feed: feed.data["phase"] == "countdown")
    assert str(seed) not in feed.heard + guest.http.get(race).text + guest.http.get("/data/export/").text
    site.skip(seconds=65)
    sessions = [player.boot(race)["session"] for player in (host, guest)]
    assert {(each["seed"], each["mode"], each["kind"]) for each in sessions} == {(seed, "pure", "race")}
    assert feed.until(lambda feed: feed.data["phase"] == "racing").data["plays"]


def test_a_latecomer_watches_and_cannot_join_or_ask_for_a_rematch(site, friend):
    host, latecomer = friend(), friend()
    race = start_race(site, host, friend())
    assert "has started" in said(latecomer.post(race, action="join"))
    feed, bot = latecomer.follow(race), host.sit(race)
    host.play(bot.careful(2))
    feed.until_it_says("racers", f"Player 1 {bot.state['score']}")
    assert not feed.data["plays"]
    assert host.run not in feed.heard + latecomer.http.get(race).text
    site.skip(minutes=3)
    assert latecomer.post(race, action="rematch").status_code == 400


def test_a_race_survives_its_host_leaving_and_the_server_being_killed(site, friend):
    host, one, other = friend(), friend("Stayer"), friend()
    race = host.open_lobby(one, other)
    host.post(race, action="leave")
    other.post(race, action="start")
    site.skip(seconds=5)
    bot = one.sit(race)
    one.play(bot.careful(2))
    ends = one.poll(race)["data"]["until"]
    site.kill()
    site.start()
    assert (one.boot(race)["session"]["state"], one.poll(race)["data"]["until"]) == (bot.state, ends)
    one.play(bot.careful(2))
    assert standings(host, race) == [f"1. Stayer {bot.state['score']}", "2. Player 3 0"]


@pytest.mark.storage
def test_everyone_who_asks_for_a_rematch_meets_in_one_new_lobby(site, friend):
    players = [friend(), friend(), friend()]
    race = start_race(site, *players)
    assert said(players[0].post(race, action="rematch")) == "This race has not finished."
    site.skip(minutes=3)
    with ThreadPoolExecutor(3) as pool:
        (lobby,) = set(pool.map(lambda each: each.post(race, action="rematch").headers["location"], players))
    assert (players[0].poll(lobby)["data"]["phase"], len(standings(players[0], lobby))) == ("lobby", 3)


@pytest.mark.storage
def test_every_socket_of_a_large_room_follows_it_on_any_worker_and_after_a_restart(site, friend):
    host, players = friend(), [friend() for _ in range(9)]
    race = open_room(host, *players, seats=9)
    begin_round(site, host, race)
    bot = players[0].sit(race)
    for is_restarted in (False, True):
        if is_restarted:
            site.kill()
            site.start()
        sockets = [each.open_socket(f"/ws/feed/rivals/{race.split('/')[2]}/") for each in players[:2] * 3]
        phones = [Feed(socket) for socket in sockets]
        players[0].play(bot.careful(2))
        for phone in phones:
            phone.until(lambda phone: ranking(phone.parts["rivals"])[0].endswith(f" {bot.state['score']}"))

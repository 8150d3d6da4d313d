"""A room's feeds: what a racer is shown, and that the work grows no faster than the players."""

import asyncio
import cProfile
import threading
import time
from itertools import pairwise

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game import models
from game.limits import allowances, pacing
from game.live.hub import fanout
from game.store.players import PlayerRef
from game.together.feeds import consumer, readings
from game.together.race.pages import feed as feeds
from tests.support.friend import Feed, Friend, ranking
from tests.support.process import PATIENCE, wait_until
from tests.support.room_actions import begin_round, open_room


def started_room(site, host, players, **options):
    race = open_room(host, *players, seats=100, **options)
    begin_round(site, host, race)
    return race


def rivals(race):
    return race.replace("/race/", "/rivals/")


@pytest.fixture
def reads(monkeypatch):
    """Every reading of a room that is taken."""
    taken, read = [], readings.Source.read

    def noted(source, subject):
        taken.append(read(source, subject))
        return taken[-1]

    monkeypatch.setattr(readings.Source, "read", noted)
    return taken


def test_a_racer_sees_their_place_between_the_nearest_rivals(site, friend):
    players = [friend(name) for name in "ABCDEFGHI"]
    race = started_room(site, players[0], players)
    site.sql(
        "UPDATE game_racer SET score=1000-10*(SELECT count(*) FROM game_racer r WHERE r.id>game_racer.id)"
    )
    first, middle, last = (players[index].poll(rivals(race))["parts"]["rivals"] for index in (8, 4, 0))
    assert ranking(first) == ["1st of 9 (you) 1,000", "2. H 990", "3. G 980"]
    assert ranking(middle) == ["4. F 970", "5th of 9 (you) 960", "6. D 950"]
    assert ranking(last) == ["7. C 940", "8. B 930", "9th of 9 (you) 920"]
    assert [f"{race}?controls" in part for part in (first, middle, last)] == [False, False, True]
    assert players[4].boot(race)["extras"]["race"]["isCrowded"]
    assert friend().poll(rivals(race))["parts"] == {"rivals": ""}


def test_a_racer_is_told_of_rounds_and_of_being_removed_and_a_latecomer_has_no_place(site, friend):
    host, stayer, removed, latecomer = friend(), friend("Stayer"), friend("Removed"), friend()
    race = started_room(site, host, [stayer, friend(), removed], rounds=2)
    latecomer.post(race, action="join")
    host.post(race, action="remove", racer=models.Racer.objects.get(name="Removed").pk)
    host.post(race, action="end-round")
    site.skip(seconds=3)
    between = {"phase": "between", "until": 0, "round": 1, "rounds": 2, "plays": False}
    place = {"headline": "Joint 1st of 2 so far", "detail": "", "others": "", "isWin": False}
    told = [player.poll(rivals(race))["data"] for player in (stayer, removed, latecomer)]
    assert told == [between | {"place": place}, between | {"removed": True}, between]
    begin_round(site, host, race)
    assert latecomer.boot(race)["extras"]["race"].items() >= {"round": 2, "isCrowded": False}.items()
    assert [each.poll(rivals(race))["data"]["plays"] for each in (stayer, removed)] == [True, False]


def test_ten_times_the_players_are_at_most_ten_times_the_work(site, friend):
    def calls_for_one_tick(players):
        race = started_room(site, friend(), [friend(), friend()])
        row = models.Race.objects.get(token=race.split("/")[2])
        for number in range(players - 2):
            row.racers.create(player=models.Player.objects.create(key=f"{players}-{number}"), score=number)
        viewers = [PlayerRef(*each) for each in row.racers.values_list("player_id", "player__key")]
        counts = []
        for feed in (feeds.rivals_feed, feeds.race_feed, feeds.screen_feed):
            feed.update_from(feed.source.renew(row.token), viewers[0])  # Loads the templates.
            with cProfile.Profile() as profile:
                reading = feed.source.renew(row.token)
                with CaptureQueriesContext(connection) as queries:
                    updates = [feed.update_from(reading, viewer) for viewer in viewers]
            assert (len(queries), len(updates), updates[0].data["phase"]) == (0, players, "racing")
            counts.append(sum(entry.callcount for entry in profile.getstats()))
        return counts

    growth = [many / few for few, many in zip(calls_for_one_tick(10), calls_for_one_tick(100), strict=True)]
    assert max(growth) <= 11, growth


def test_a_crowd_of_sockets_shares_one_subscription_and_one_reading_a_tick(site, friend, reads):
    players = [friend() for _ in range(12)]
    race = started_room(site, friend(), players)
    bot = players[0].sit(race)
    sockets = [player.open_socket(f"/ws/feed{rivals(race)}") for player in players]
    phones = [Feed(socket) for socket in sockets]
    (topic,) = (each for each in reads[-1].snapshot.topics if each.endswith(players[0].run))
    assert len(fanout._listeners[topic]) == 1
    reads.clear()
    for _ in range(2):
        players[0].play(bot.careful(1))
        for phone in phones[:2]:
            phone.until_it_says("rivals", f" {bot.state['score']} ")
    for phone in phones[1:]:
        phone.until_it_says("rivals", "2nd of 12")
    assert (
        min(later.began - earlier.began for earlier, later in pairwise(reads)) > readings.TICK_SECONDS * 0.9
    )


def test_sockets_that_queue_behind_a_slow_reading_share_it(site, friend, reads, monkeypatch):
    players = [friend() for _ in range(8)]
    race = started_room(site, friend(), players)
    look_up, all_queued = feeds._Rooms.look_up, threading.Event()

    def slowly(source, subject):
        began = time.monotonic()
        assert all_queued.wait(PATIENCE)
        wait_until(lambda: time.monotonic() > began + readings.TICK_SECONDS, "a tick to pass")
        return look_up(source, subject)

    monkeypatch.setattr(feeds._Rooms, "look_up", slowly)
    monkeypatch.setattr(consumer, "_stretched", lambda pace, size: 3600)
    monkeypatch.setattr(consumer, "_HEARTBEAT_SECONDS", 3600)
    reads.clear()
    sockets = [player.open_socket(f"/ws/feed{rivals(race)}") for player in players]
    all_queued.set()
    assert all(Feed(socket).data["plays"] for socket in sockets)
    assert len(reads) <= 3  # The first began before the others opened, and the last may be late to queue.


def test_a_slowly_paced_phone_skips_moves_but_hears_of_an_early_end_at_once(site, friend, monkeypatch):
    monkeypatch.setattr(feeds, "_PHONE_PACE_SECONDS", 3600)
    monkeypatch.setattr(consumer, "_HEARTBEAT_SECONDS", 3600)
    host, players = friend(), [friend() for _ in range(9)]
    race = started_room(site, host, players)
    bot = players[0].sit(race)
    phone, screen = players[1].follow(rivals(race)), host.follow(race.replace("/race/", "/room-screen/"))
    players[0].play(bot.careful(1))
    screen.until(lambda screen: f'data-points="{bot.state["score"]}"' in screen.parts["summary"])
    host.post(race, action="end")
    ends = phone.data["until"]
    phone.until(lambda phone: phone.data["until"] != ends)
    assert phone.heard.count('"phase"') == 2


def test_the_last_socket_to_close_ends_the_subscriptions(site, friend):
    player = friend()
    race = started_room(site, friend(), [player, friend()])
    topic = f"race:{models.Race.objects.get(token=race.split('/')[2]).pk}"
    with Friend(site) as visitor:
        visitor.follow(race)
        assert topic in fanout.topics()
    wait_until(lambda: topic not in fanout.topics(), "the subscription to end")


def test_polls_read_afresh_until_there_are_too_many_and_then_share(site, friend, reads, monkeypatch):
    player = friend()
    race = started_room(site, friend(), [player, friend()])
    monkeypatch.setattr(readings, "TICK_SECONDS", 3600)
    monkeypatch.setattr(allowances, "polled_rows", allowances.Allowance(6, 3600))
    reads.clear()
    assert {player.poll(race)["data"]["phase"] for _ in range(20)} == {"racing"}
    assert len(reads) == 4
    site.skip(minutes=3)
    assert player.poll(race)["data"]["phase"] == "finished"
    monkeypatch.setattr(allowances, "shared_updates", allowances.Allowance(1, 3600))
    assert [player.http.get(f"/feed{race}").status_code for _ in range(2)] == [200, 429]


def test_phones_hold_up_neither_their_screen_nor_another_address(monkeypatch):
    monkeypatch.setattr(allowances, "shared_updates", allowances.Allowance(4, 3600))
    drawn = []

    async def draw(address, kind):
        async with pacing.shared_update_turn(address, kind):
            await asyncio.sleep(0)
            drawn.append((address, kind))

    async def crowd_then_others():
        crowd = [asyncio.create_task(draw("school", "rivals")) for _ in range(100)]
        await asyncio.gather(draw("school", "room-screen"), draw("other", "rivals"), *crowd[:3])
        assert not any(task.done() for task in crowd[3:])

    asyncio.run(crowd_then_others())
    assert drawn[1:3] == [("school", "room-screen"), ("other", "rivals")]


def test_a_large_room_spreads_its_polls_but_not_during_the_countdown(site, friend):
    host, players = friend(), [friend() for _ in range(9)]
    race = started_room(site, host, players, rounds=2)
    assert players[0].poll(rivals(race))["data"]["pollAfter"] == 9 * 30
    site.skip(minutes=3)
    host.post(race, action="start")
    assert "pollAfter" not in players[0].poll(race)["data"]

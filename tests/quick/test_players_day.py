"""With no zone set by the host, a day is the player's own."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.support.friend import BOARD, DAILY
from tests.support.width import sampled

LOS_ANGELES, LONDON, TOKYO, SYDNEY = "America/Los_Angeles", "Europe/London", "Asia/Tokyo", "Australia/Sydney"


@pytest.fixture
def go(site, today, settings):
    """`go(player, zone, day, hour)` puts a player there, at that hour of the test's day 0, 1, 2…"""
    settings.DAILY_ZONE = None
    first = date.fromisoformat(today) + timedelta(days=2)

    def move(player, zone, day, hour):
        player.cookie = f"{player.cookie.partition(';')[0]}; blockfit_zone={zone}"
        player.http.headers["Cookie"] = player.cookie
        site.set_time(datetime.combine(first + timedelta(days=day), time(hour), ZoneInfo(zone)))
        return str(first + timedelta(days=day))

    return move


def status(player):
    return player.http.get(f"{DAILY}status/").json()


def play(player):
    player.play(player.sit(DAILY).careful(1))


def test_three_afternoons_in_los_angeles_are_three_days_in_a_row(friend, go):
    player = friend()
    for day, hour in enumerate((15, 17, 15)):
        expected = go(player, LOS_ANGELES, day, hour)
        assert (status(player)["day"], status(player)["isOpen"]) == (expected, True)
        assert abs(status(player)["endsIn"] - (24 - hour) * 3_600_000) < 60_000
        player.finish_daily()
    assert status(player)["daysInARow"] == 3


def test_one_date_is_one_deal_and_one_ranking_and_opens_nowhere_early(friend, go):
    east, west = friend(), friend()
    day = go(east, TOKYO, 1, 1)
    seed = east.finish_daily().run.seed
    east.post(BOARD)
    go(west, LOS_ANGELES, 0, 12)
    assert [west.http.get(path, params={"day": day}).status_code for path in (DAILY, BOARD)] == [404, 404]
    go(west, LOS_ANGELES, 1, 23)
    assert west.finish_daily().run.seed == seed
    west.post(BOARD)
    assert len(west.board()) == 2


@sampled(
    ("stops", "in_a_row"),
    [
        ([(LOS_ANGELES, 0, 20), (SYDNEY, 2, 9)], 2),
        ([(LONDON, 0, 10), (TOKYO, 2, 7)], 2),
        ([(TOKYO, -1, 9), (TOKYO, 1, 1), (LOS_ANGELES, 0, 20)], 3),
        ([(LONDON, 0, 10), (TOKYO, 2, 20)], 1),
        ([(LONDON, 0, 23), (LONDON, 2, 0)], 1),
        ([(TOKYO, 0, 9), (LOS_ANGELES, 2, 9)], 1),
    ],
    0,
    2,
    3,
    ids=["date line", "east", "west", "east and a day off", "a day off", "west and a day off"],
)
def test_travel_costs_no_streak_and_a_missed_day_still_does(friend, go, stops, in_a_row):
    player = friend()
    for stop in stops:
        go(player, *stop)
        before = status(player)["daysInARow"]
        play(player)
    assert status(player)["daysInARow"] == in_a_row
    assert before >= in_a_row - 1


def test_the_host_s_zone_holds_for_everyone_and_an_unknown_one_is_utc(site, friend, go, settings):
    player = friend()
    day = date.fromisoformat(go(player, LOS_ANGELES, 0, 20))
    for unknown in ("Mars/Olympus", "../../etc/passwd", ""):
        asked = player.http.get(f"{DAILY}status/", headers={"Cookie": f"blockfit_zone={unknown}"})
        assert asked.json()["day"] == str(day + timedelta(days=1))
    settings.DAILY_ZONE = ZoneInfo(TOKYO)
    assert status(player)["day"] == str(day + timedelta(days=1))

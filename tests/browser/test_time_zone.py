from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.support.bot import Bot


def test_a_first_visit_straight_to_the_daily_gets_the_player_s_own_date(open_game, sqlite_server):
    # At any hour, one of these is on another date than UTC.
    zone = "Pacific/Kiritimati" if datetime.now(UTC).hour >= 11 else "Etc/GMT+12"
    game = open_game("/daily/classic/", timezone_id=zone)
    day = str(datetime.now(ZoneInfo(zone)).date())
    expect(game.page).to_have_url(f"{sqlite_server.url}/daily/classic/?day={day}")
    seed = game.page.evaluate("JSON.parse(document.querySelector('#boot').textContent).session.seed")
    game.play(Bot(seed=seed).careful(1))
    game.expect_save()
    status = game.page.evaluate("fetch('/daily/classic/status/').then((answer) => answer.json())")
    assert (status["day"], status["daysInARow"]) == (day, 1)

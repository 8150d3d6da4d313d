import re
from datetime import datetime

import pytest

from tests.server.forms import export, said, upload
from tests.server.helpers import new_id
from tests.support.bot import Bot
from tests.support.friend import BOARD, DAILY


def seed_at(player, path=DAILY):
    return player.boot(path)["session"]["seed"]


def test_everyone_gets_one_deal_a_day_in_each_edition_and_tomorrows_does_not_exist(site, friend):
    one, other = friend(), friend()
    seed = seed_at(one)
    assert seed == seed_at(other) != seed_at(one, "/daily/grand/")
    assert one.boot(DAILY)["session"]["run"] == one.boot(DAILY)["session"]["run"]
    for day in ("2999-01-01", "1999-01-01", "soon", "\0"):
        assert one.http.get(DAILY, params={"day": day}).status_code == 404
    assert one.http.get("/daily/no-such-game/").status_code == 404
    site.next_day()
    assert seed_at(one) != seed


@pytest.mark.parametrize("help_taken", ["undo", "hint", "restart"])
def test_an_attempt_with_help_stays_off_the_board(friend, help_taken):
    player = friend()
    bot = player.sit(DAILY)
    player.play(bot.careful(2) + bot.play(help_taken) + bot.careless())
    assert "Only a first try" in said(player.post(BOARD))
    assert player.board() == []
    assert "1 day in a row" in player.reads(BOARD)


def test_only_the_first_ending_counts_and_later_tries_are_practice(friend):
    player = friend()
    bot = player.finish_daily()
    first, attempt = bot.state["score"], player.run
    player.play(bot.play("undo", "undo", "undo") + bot.careful(12) + bot.careless())
    assert player.boot(f"{DAILY}?again")["session"]["state"]["practice"]
    again = player.sit(f"{DAILY}?again")
    player.play(again.careful(3))
    assert (again.run.seed, player.state["practice"]) == (bot.run.seed, True)
    assert player.run != attempt
    player.post(BOARD)
    assert player.board() == [f"1 Anonymous (you) {first}"]


def test_a_deal_tried_beforehand_in_another_run_does_not_rank(friend):
    player, seed = friend(), seed_at(friend())
    player.open(seed=seed)
    player.play(Bot(seed=seed).careful(2))
    player.finish_daily()
    assert player.post(BOARD).status_code == 400


def test_forked_imported_and_self_made_runs_never_rank(friend):
    forker, finisher, importer, maker = friend(), friend(), friend(), friend()
    bot = forker.sit(DAILY)
    forker.play(bot.careful(2))
    assert forker.open(fork={"run": forker.run, "seq": 2})["kind"] == ""
    forker.play(bot.careless())
    finisher.finish_daily()
    upload(importer, export(finisher).content).raise_for_status()
    assert maker.open(new_id(), edition="classic", seed=bot.run.seed, kind="daily")["kind"] == ""
    maker.play(Bot(seed=bot.run.seed).careless())
    assert [player.post(BOARD).status_code for player in (forker, importer, maker)] == [400] * 3


def test_a_run_survives_midnight_and_goes_on_the_board_of_its_own_day(site, friend):
    player, eve = friend(), site.next_day(23, 58)
    bot = player.sit(DAILY)
    player.play(bot.careful(3))
    address = player.boot(DAILY)["extras"]["address"]
    site.skip(minutes=3)
    assert player.boot(address)["session"]["run"] == player.run
    player.play(bot.careless())
    assert f'method="post" action="{BOARD}?day={eve}"' in player.http.get(BOARD, params={"day": eve}).text
    player.post(f"{BOARD}?day={eve}")
    assert (len(player.board(eve)), player.board()) == (1, [])


def test_days_in_a_row_last_until_a_whole_day_is_missed_and_earlier_days_are_listed(site, friend, today):
    player = friend()
    score = player.finish_daily().state["score"]
    player.post(BOARD)
    first = f"{site.now:%a} {site.now.day} {site.now:%b}"
    site.next_day()
    player.play(player.sit("/daily/grand/").careful(1))
    site.next_day()
    assert "2 days in a row" in player.reads(BOARD)
    assert f"{first} {score} {score}" in player.reads(BOARD)
    assert "days in a row" not in player.reads(f"{BOARD}?day={today}")
    site.next_day()
    assert "in a row" not in player.reads("/daily/")


def test_an_earlier_deal_can_be_played_but_not_posted(site, friend, today):
    seed, latecomer = seed_at(friend()), friend()
    site.next_day()
    bot = latecomer.sit(f"{DAILY}?day={today}")
    latecomer.play(bot.careless())
    assert (bot.run.seed, latecomer.post(f"{BOARD}?day={today}").status_code) == (seed, 400)


@pytest.mark.parametrize(
    "moments",
    [
        ("2031-03-29T22:58Z", "2031-03-29T23:00Z", "2031-03-30T21:58Z", "2031-03-30T22:00Z"),
        ("2031-10-25T21:58Z", "2031-10-25T22:00Z", "2031-10-26T22:58Z", "2031-10-26T23:00Z"),
    ],
    ids=["23 hours", "25 hours"],
)
def test_the_day_of_a_clock_change_has_one_deal_from_midnight_to_midnight(site, friend, moments):
    player, seeds, present = friend(), [], site.now
    for moment in moments:
        site.set_time(datetime.fromisoformat(moment))
        seeds.append(seed_at(player))
        if seeds.count(seeds[-1]) == 1:
            player.play(player.sit(DAILY).careful(1))
    page = player.reads(BOARD)
    site.set_time(present)
    assert [seeds.index(seed) for seed in seeds] == [0, 1, 1, 3]
    assert "3 days in a row" in page


def test_a_daily_knows_when_its_day_is_over(site, friend, today):
    player = friend()
    player.finish_daily()
    dated = f"/daily/classic/?day={today}"
    assert 11 < player.boot(dated)["extras"]["nextDaily"]["in"] / 3_600_000 <= 13
    day = f"{site.now.day} {site.now:%B}"
    site.next_day()
    assert player.boot(dated)["extras"]["nextDaily"] == {
        "address": "/daily/classic/",
        "in": 0,
        "news": f"This is the daily game of {day}. There is a new one today.",
    }


def test_a_ranking_s_feed_says_when_the_page_around_it_is_out_of_date(site, friend):
    player = friend()
    bot = player.sit("/daily/classic/")
    feed = re.search(r'data-feed="/feed([^"]+)"', player.http.get(BOARD).text)[1]
    seen = []
    for change in (
        lambda: player.play(bot.careful(1)),
        lambda: player.play(bot.careless()),
        lambda: player.post(BOARD),
    ):
        seen.append(player.poll(feed)["data"]["page"])
        assert f'data-page="{seen[-1]}"' in player.http.get(BOARD).text
        change()
    seen.append(player.poll(feed)["data"]["page"])
    assert len(set(seen)) == 4


def test_the_ending_posts_and_withdraws_without_leaving_its_page(site, friend):
    player, summary = friend("Tile Owl"), "/daily/classic/summary/"
    assert player.post(summary).json() == {"problem": "Finish this day’s game first."}
    score = player.finish_daily().state["score"]
    offered = player.http.get(summary)
    offer = offered.json()
    assert (offer["isPosted"], offer["name"], offer["whyUnranked"]) == (False, "Tile Owl", "")
    assert offer["rank"].startswith("Would rank")
    assert "up to 24" in player.post(summary, name="x" * 25).json()["problem"]
    form = {"csrfmiddlewaretoken": offer["csrf"], "name": "Owl"}
    assert player.http.post(summary, data=form).status_code == 403
    cookies = f"{player.cookie}; blockfit_csrf={offered.cookies['blockfit_csrf']}"
    posted = player.http.post(summary, data=form, headers={"Cookie": cookies}).json()
    assert (posted["isPosted"], posted["name"], posted["rank"]) == (True, "Owl", "Ranked 1 of 1")
    assert player.board() == [f"1 Owl (you) {score}"]
    assert not player.post(summary, action="withdraw").json()["isPosted"]
    assert player.board() == []


def featured(player):
    return re.search(r"<h1>.*?</span>(\w+)", player.http.get("/daily/").text)[1]


def test_daily_features_the_game_that_the_player_plays(site, friend):
    player = friend()
    assert featured(player) == "Classic"
    player.play(player.sit("/play/boxes/").careful(1))
    assert featured(player) == "Boxes"
    for _ in range(2):
        player.play(player.sit("/daily/burst/").careful(1))
        site.next_day()
    player.sit("/daily/grand/")
    assert featured(player) == "Burst"
    assert player.http.get("/daily/status.json").json()["isOpen"]
    player.play(player.sit("/daily/grand/").careless())
    assert featured(player) == "Grand"
    assert not player.http.get("/daily/status.json").json()["isOpen"]
    site.next_day()
    assert featured(player) == "Burst"


def test_a_daily_s_page_leads_to_its_game_and_to_each_other_daily(friend):
    player = friend()
    page = player.http.get("/daily/boxes/board/").text
    assert re.findall(r'class="button primary" href="(.*?)"', page) == ["/daily/boxes/"]
    others = set(re.findall(r'href="/daily/(\w+)/board/"', page))
    assert others == {"classic", "burst", "streak", "grand"}

"""A daily game's marks, its result, the week's ranking and the status on the game page."""

import html
import re
from datetime import date, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game import models
from game.store.players import PlayerRef
from game.together.daily import deals
from game.together.daily import marks as model_players
from game.together.daily.marks import Marks, model_game, work_out_marks
from game.together.daily.result import picture
from game.together.daily.week import week_ranking
from tests.quick.test_ranking import DAILY, enter
from tests.server.forms import export, link, submit
from tests.support.bot import Bot
from tests.support.editions import EDITIONS
from tests.support.friend import BOARD, words
from tests.support.width import sampled


def set_marks(site, bronze, silver, gold):
    newest = "SELECT max(id) FROM game_daily"
    site.sql(
        f"UPDATE game_daily SET bronze=%s, silver=%s, gold=%s WHERE id=({newest})", [bronze, silver, gold]
    )


def week(player, day=""):
    part = player.http.get(BOARD, params={"day": day}).text.partition('data-part="week"')[2]
    return [words(row) for row in re.findall(r'<div role="row".*?</b>', part, re.DOTALL)]


def status(player):
    answer = player.http.get(f"{DAILY}status/").json()
    return answer["isOpen"], answer["daysInARow"]


def go_to_monday(site):
    while date.fromisoformat(day := site.next_day()).weekday():
        pass
    return day


def test_verify_works_the_marks_out_again(site, friend, today):
    marks = friend().boot(DAILY)["extras"]["daily"]["marks"]
    assert today not in site.manage("verify", check=False).stdout
    set_marks(site, 1, 2, 3)
    found = site.manage("verify", check=False).stdout
    assert f"{today}: its marks are [1, 2, 3], but the model players give {marks}" in found


def test_a_deal_has_the_same_marks_on_every_server():
    assert {name: work_out_marks(edition, 7) for name, edition in EDITIONS.items()} == {
        "boxes": (320, 640, 1840),
        "burst": (1130, 2080, 4040),
        "classic": (270, 380, 640),
        "grand": (530, 840, 1750),
        "streak": (570, 890, 1740),
    }


@sampled("name", EDITIONS)
def test_the_marks_rise_and_legal_moves_reach_gold(name):
    for seed in (0, 2**32 - 1, 20_401):
        bronze, silver, gold = work_out_marks(EDITIONS[name], seed)
        assert 0 < bronze < silver < gold
        games = (model_game(EDITIONS[name], seed, player) for player in reversed(range(15)))
        placements = next(placements for placements, score in games if score >= gold)
        bot = Bot(name, seed)
        bot.play(*((move.slot, move.row, move.col) for move in placements))
        assert bot.state["score"] >= gold


def test_the_work_is_bounded_and_the_marks_rise_even_if_every_player_scores_alike(monkeypatch):
    monkeypatch.setattr(model_players, "_MOST_SPOTS", 1)
    assert len(model_game(EDITIONS["grand"], 7, 0)[0]) == 1
    assert work_out_marks(EDITIONS["grand"], 7) == (10, 20, 30)


def test_marks_are_worked_out_once_and_a_deal_from_before_them_gets_them_when_opened(
    site, friend, today, monkeypatch
):
    calls = []
    monkeypatch.setattr(deals, "work_out_marks", lambda *deal: calls.append(deal) or work_out_marks(*deal))
    player = friend()
    marks = player.boot(DAILY)["extras"]["daily"]["marks"]
    assert friend().boot(DAILY)["extras"]["daily"]["marks"] == marks
    assert "Bronze {:,} Silver {:,} Gold {:,}".format(*marks) in player.reads(BOARD)
    assert len(calls) == 1
    player.finish_daily()
    set_marks(site, 0, 0, 0)
    site.next_day()
    assert player.boot(f"/runs/{player.run}/")["extras"]["daily"]["marks"] == marks
    assert player.http.get(f"{DAILY}summary/?day={today}").json()["marks"] == marks
    assert export(player).json()["together"]["marks"] == {player.run: marks}


@pytest.mark.parametrize(
    ("score", "medal", "rows"),
    [
        (0, "", ["⬜⬜⬜⬜⬜"] * 3),
        (99, "", ["🟧🟧🟧🟧⬜", "⬜⬜⬜⬜⬜", "⬜⬜⬜⬜⬜"]),
        (100, "bronze", ["🟧🟧🟧🟧🟧🥉", "⬜⬜⬜⬜⬜", "⬜⬜⬜⬜⬜"]),
        (500, "silver", ["🟧🟧🟧🟧🟧🥉", "🟦🟦🟦🟦🟦🥈", "🟨🟨⬜⬜⬜"]),
        (9000, "gold", ["🟧🟧🟧🟧🟧🥉", "🟦🟦🟦🟦🟦🥈", "🟨🟨🟨🟨🟨🥇"]),
    ],
)
def test_the_picture_shows_how_far_the_score_got(score, medal, rows):
    marks = Marks(100, 300, 800)
    assert (marks.medal_for(score), picture(marks, score)) == (medal, rows)


def test_the_result_has_the_medal_the_rank_the_days_and_the_text_to_share(site, friend, today):
    player = friend()
    player.play(player.sit(DAILY).careful(1))
    assert player.http.get(f"{DAILY}summary/").status_code == 404
    yesterday = site.now
    site.next_day()
    enter(site, friend(), 9000, 1)
    score = player.finish_daily().state["score"]
    set_marks(site, 1, score, score + 1)
    summary, page = player.http.get(f"{DAILY}summary/").json(), player.http.get(BOARD).text
    assert summary["text"].splitlines() == [
        f"Block Fit daily Classic, {site.now.day} {site.now:%b %Y}",
        f"{score} points",
        *("🟧🟧🟧🟧🟧🥉", "🟦🟦🟦🟦🟦🥈", "⬜⬜⬜⬜⬜"),
        "🔥 2 days in a row",
        site.url + DAILY,
    ]
    assert summary["text"] in html.unescape(page)
    assert f"Silver medal {score} points 1 point short of gold" in words(page)
    assert f"{yesterday.day} {yesterday:%B}: Played" in words(page)
    for markup in (summary["html"], page):
        assert "Would rank 2 of 2" in markup
        assert f"{site.now.day} {site.now:%B}: Silver" in words(markup)
        assert 10 < int(re.search(r'data-next-daily="(\d+)"', markup)[1]) / 3_600_000 <= 13
    player.post(BOARD)
    assert "Ranked 2 of 2" in player.reads(BOARD)


def test_a_result_with_help_says_so_and_has_no_rank(friend):
    player = friend()
    bot = player.sit(DAILY)
    player.play(bot.play("hint") + bot.careless())
    summary = player.http.get(f"{DAILY}summary/").json()
    assert "points (undo, hints or practice)" in summary["text"]
    assert "rank" not in summary["html"].lower()


def test_the_status_follows_the_game_and_the_day_and_stores_nothing(site, friend, today):
    player = friend()
    assert status(player) == (True, 0)
    assert not models.Daily.objects.filter(day=today).exists()
    bot = player.sit(DAILY)
    player.play(bot.careful(1))
    assert status(player) == (True, 1)
    player.play(bot.careless())
    assert status(player) == (False, 1)
    site.next_day()
    assert status(player) == (True, 1)
    site.next_day()
    assert status(player) == (True, 0)
    assert player.http.get("/daily/no-such-game/status/").status_code == 404


def test_a_week_adds_up_posted_scores_from_monday_to_sunday(site, friend):
    steady, lucky, shy, late = friend("Steady"), friend("<Lucky>"), friend("Shy"), friend("Late")
    monday = go_to_monday(site)
    enter(site, steady, 300, 1, name="Steady")
    enter(site, lucky, 500, 2, name="<Lucky>")
    enter(site, shy, 900, 3, posted=False)
    site.skip(days=6)
    enter(site, steady, 200, 4, name="Steady")
    enter(site, late, 100, 5, name="Late")
    listed = ["1 <Lucky> 1 day 500", "1 Steady (you) 2 days 500", "3 Late 1 day 100"]
    assert week(steady) == listed
    assert "No scores yet" in steady.reads("/daily/grand/board/")
    assert "Nobody has posted" in steady.reads("/daily/grand/board/")
    site.next_day()
    assert (week(steady), week(steady, monday)) == ([], listed)
    link(steady, late)
    submit(lucky, "/data/delete/")
    assert [row.split(" (you) ")[1] for row in week(steady, monday)] == ["2 days 500"]


def test_a_place_below_the_first_ten_is_listed_and_the_week_takes_four_queries(site, friend):
    monday = date.fromisoformat(go_to_monday(site))
    players = [enter(site, friend(), score, 1) for score in (*range(900, 890, -1), 500, 500, 400)]
    assert week(players[11])[9:] == ["10 Anonymous 1 day 891", "11 Anonymous (you) 1 day 500"]
    assert week(players[12])[10:] == ["13 Anonymous (you) 1 day 400"]
    daily = models.Daily.objects.get(day__range=(monday, monday + timedelta(days=6)))
    last = daily.attempts.get(score=400).player
    with CaptureQueriesContext(connection) as queries:
        week_ranking(daily, PlayerRef(last.id, last.key))
    assert len(queries) == 4

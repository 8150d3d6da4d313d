"""Places on the daily board and in a race, and what may earn one."""

import pytest

from game import clock
from tests.server.forms import said
from tests.server.helpers import differences, row_id
from tests.support.bot import Bot
from tests.support.friend import BOARD, DAILY, start_race
from tests.together.helpers import standings


def enter(site, player, score, ended, *, posted=True, name=""):
    player.sit(DAILY)
    statement = (
        "UPDATE game_attempt SET score=%s, ended=%s, is_clean=true, posted=%s, name=%s WHERE run_id=%s"
    )
    site.sql(statement, [score, ended, posted, name, row_id(site, player.run)])
    return player


def test_a_rank_is_one_more_than_the_higher_scores_in_the_first_50_and_below_them(site, friend):
    scores = [900, 900, *range(800, 754, -1), 500, 500, 500, 400, 400, 300]
    ranks = [1, 1, *range(3, 49), 49, 49, 49, 52, 52, 54]
    enter(site, friend(), 1000, 1, posted=False)
    players = [enter(site, friend(), score, ended) for ended, score in enumerate(scores, 1)]
    listed = [f"{rank} Anonymous {score}" for rank, score in zip(ranks[:50], scores, strict=False)]
    assert friend().board() == listed
    assert players[49].board() == [*listed[:49], "49 Anonymous (you) 500"]
    for player, rank, score in zip(players[50:], ranks[50:], scores[50:], strict=True):
        assert player.board() == [*listed, f"{rank} Anonymous (you) {score}"]


@pytest.mark.storage
def test_of_equal_scores_the_one_that_ended_first_is_listed_first(site, friend):
    enter(site, friend(), 50, ended=2, name="Began First")
    enter(site, friend(), 50, ended=1, name="Ended First")
    assert friend().board() == ["1 Ended First 50", "1 Began First 50"]


def test_an_attempt_does_not_rank_if_its_deal_was_finished_meanwhile_in_another_run(friend):
    player = friend()
    bot, attempt = player.sit(DAILY), player.run
    player.play(bot.careful(1))
    player.open(seed=bot.run.seed)
    player.play(Bot(seed=bot.run.seed).careless())
    player.open(attempt)
    player.play(bot.careless())
    assert player.state["practice"]
    assert "Only a first try" in said(player.post(BOARD))


def test_a_day_counts_toward_the_row_only_once_a_piece_is_placed(site, friend):
    player = friend()
    player.sit(DAILY)
    for _ in range(2):
        site.next_day()
        player.play(player.sit(DAILY).careful(1))
    assert "2 days in a row" in player.reads(BOARD)


@pytest.mark.parametrize("seconds", [-60, 0, 180], ids=["countdown", "racing", "finished"])
def test_a_racer_can_leave_the_lobby_but_not_the_race(site, friend, seconds):
    host, stayer, leaver = friend("Host"), friend("Stayer"), friend("Leaver")
    race = host.open_lobby(stayer, leaver)
    leaver.post(race, action="leave")
    assert standings(host, race) == ["Host (you)", "Stayer"]
    host.post(race, action="start")
    site.skip(seconds=5 + seconds)
    before = standings(host, race)
    stayer.post(race, action="leave")
    assert (standings(host, race), len(before)) == (before, 2)


@pytest.mark.storage
def test_racers_with_equal_scores_share_a_place_and_the_next_place_is_skipped(site, friend):
    last, one, other = friend("Last"), friend("One"), friend("Other")
    race = start_race(site, last, one, other)
    for player in (one, other):
        player.play(player.sit(race).careful(2))
    score = one.state["score"]
    assert standings(last, race) == ["3. Last (you) 0", f"1. One {score}", f"1. Other {score}"]


def test_a_move_counts_until_the_last_millisecond_of_a_race_and_verify_agrees(site, friend, monkeypatch):
    host = friend("Host")
    race = start_race(site, host, friend())
    bot, ends = host.sit(race), host.poll(race)["data"]["until"]
    monkeypatch.setattr(clock, "now", lambda: ends - 1)
    host.play(bot.careful(1))
    in_time = bot.state["score"]
    assert host.poll(race)["data"]["phase"] == "racing"
    monkeypatch.setattr(clock, "now", lambda: ends)
    host.play(bot.careful(1))
    assert host.poll(race)["data"]["phase"] == "finished"
    assert standings(host, race)[0] == f"1. Host (you) {in_time}"
    assert differences(site, host.open(host.run)) == []

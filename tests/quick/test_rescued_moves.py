"""Moves that lost a conflict between linked devices keep what they earned."""

import pytest

from tests.server.forms import export, link, upload
from tests.support.bot import Bot
from tests.support.friend import BOARD
from tests.support.puzzles import endless_standing
from tests.support.setups import FAILURE, SOLUTION, play_setup

HOUR = 3_600_000


def rescue(player, seq, commands, made=HOUR):
    player.open(fork={"run": player.run, "seq": seq, "rescued": True}, age=2**31 - 1)
    replies = player.exchange([each | {"age": 2**31 - 1, "made": made} for each in player.messages(commands)])
    return replies[-1]["state"]


def score_of_day(player):
    return player.http.get("/daily/classic/summary/").raise_for_status().json()["score"]


@pytest.mark.parametrize("shared", [0, 2, 3], ids=["no move shared", "a short copy", "a long copy"])
def test_a_daily_finished_offline_stands_over_a_later_move_elsewhere(site, friend, monkeypatch, shared):
    monkeypatch.setattr("game.play.new_runs.COMMANDS_PER_STEP", 2)
    site.unused_day()
    player = friend()
    bot = player.sit("/daily/classic/")
    player.play(bot.careful(shared))
    site.skip(hours=2)
    player.play(["hint"])
    assert not rescue(player, shared, bot.careless())["practice"]
    player.post(BOARD)
    assert player.board() == [f"1 Anonymous (you) {bot.state['score']}"]
    assert player.boot("/daily/classic/")["session"]["run"] == player.run
    assert "everything matches" in site.manage("verify").stdout


def test_a_rescue_made_after_the_source_went_further_is_practice(site, friend):
    player = friend()
    bot = player.sit("/daily/classic/")
    player.play(Bot(seed=bot.run.seed).careful(5))
    assert rescue(player, 0, bot.careless(), made=0)["practice"]
    assert (score_of_day(player), player.post(BOARD).status_code) == (bot.state["score"], 400)


@pytest.mark.parametrize(("elsewhere", "is_fresh"), [(1, True), (6, False)])
def test_an_unfinished_game_goes_on_for_a_best_unless_its_next_pieces_were_seen(
    site, friend, elsewhere, is_fresh
):
    player, bot = friend(), Bot()
    player.open()
    site.skip(hours=2)
    player.play(Bot().careful(elsewhere))
    assert not rescue(player, 0, bot.careful(4))["practice"]
    assert player.play(bot.careful(8))[-1]["state"]["practice"] != is_fresh
    assert (player.open(player.run)["record"]["best_fresh"] == bot.state["score"]) == is_fresh


def test_an_endless_puzzle_solved_offline_raises_the_level_whatever_moved_elsewhere(friend):
    player = friend()
    play_setup(player, FAILURE[:1], level=6, first_tries=3)
    rescue(player, 0, SOLUTION)
    assert endless_standing(player) == (7, 4, 4)


def test_a_link_in_the_middle_of_the_daily_opens_the_try_that_has_gone_furthest(friend):
    laptop, phone = friend(), friend()
    laptop.play(laptop.sit("/daily/classic/").careful(1))
    bot = phone.sit("/daily/classic/")
    phone.play(bot.careful(8))
    link(laptop, phone)
    assert laptop.boot("/daily/classic/")["session"]["run"] == phone.run
    phone.play(bot.careless())
    assert phone.post(BOARD).status_code == 302


def test_a_daily_imported_before_its_ending_is_finished_as_that_day_s(site, friend):
    first, second = friend(), friend()
    bot = first.sit("/daily/classic/")
    first.play(bot.careful(3))
    upload(second, export(first).content).raise_for_status()
    boot = second.boot("/daily/classic/")
    assert (boot["session"]["run"], "daily" in boot["extras"]) == (first.run, True)
    second.open(first.run)
    second.play(bot.careless())
    assert (score_of_day(second), second.post(BOARD).status_code) == (bot.state["score"], 400)
    assert "everything matches" in site.manage("verify").stdout


def test_an_import_of_an_earlier_try_decides_the_medal_and_leaves_the_ranking_alone(site, friend):
    earlier, later = friend(), friend()
    first = earlier.finish_daily().state["score"]
    site.skip(minutes=10)
    bot = later.sit("/daily/classic/")
    later.play(bot.careful(9) + bot.careless())
    later.post(BOARD)
    upload(later, export(earlier).content).raise_for_status()
    assert (score_of_day(later), later.board()) == (first, [f"1 Anonymous (you) {bot.state['score']}"])
    assert "Take it off" in later.reads(BOARD)
    later.post(BOARD, action="withdraw")
    assert (score_of_day(later), later.board()) == (first, [])


def test_a_real_try_stands_over_its_own_imported_copy(friend):
    phone, laptop = friend(), friend()
    phone.finish_daily()
    upload(laptop, export(phone).content).raise_for_status()
    laptop.open(phone.run)
    laptop.play(["undo"])
    link(laptop, phone)
    assert phone.post(BOARD).status_code == 302


def test_a_challenge_from_a_second_device_s_try_carries_the_first_result(site, friend):
    first, second, bot = friend(), friend(), Bot()
    first.open()
    lost = first.play(Bot().careless())[-1]["state"]["score"]
    site.skip(minutes=1)
    second.open()
    second.play(bot.careful(30) + bot.careless())
    link(first, second)
    assert friend().boot(second.share("challenge"))["extras"]["terms"]["first"]["score"] == lost

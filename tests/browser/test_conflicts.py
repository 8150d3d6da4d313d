"""Two histories of one run: from two tabs, two devices, or a server that has gone back in time."""

import contextlib
import sqlite3

import pytest
from playwright.sync_api import expect

from tests.browser.around import figures, played
from tests.browser.faults import (
    come_online,
    expect_saved,
    forked_run,
    new_game,
    notice,
    on_server,
    place_anywhere,
    play_saved,
    player_of,
    stored_keys,
)
from tests.browser.situations import placements
from tests.support.bot import Bot
from tests.support.process import wait_until


def parting_ways(count):
    """Two bots that share one command. The first makes one more, and the second `count` different ones."""
    short, long = played(1), played(1 + count)
    short.play(next(move for move in placements(short) if move != long.commands[1]))
    return short, long


def test_two_devices_converge_and_the_placements_that_lost_become_a_fork(open_game, proxy, sqlite_server):
    winner, loser = parting_ways(7)
    phone = open_game(server=proxy)
    play_saved(phone, loser.commands[:1])
    with player_of(phone, sqlite_server) as player:
        laptop = open_game(player=player)
    proxy.go_down()
    phone.play(loser.commands[1:])
    best, stars = figures(phone)["Best"], phone.page.locator(".star-count").text_content()
    play_saved(laptop, winner.commands[1:])

    proxy.mend()
    come_online(phone)
    expect(notice(phone)).to_contain_text("Your 7 other moves went into a copy")
    expect_saved(phone, sqlite_server, winner)
    fork = on_server(phone, sqlite_server, forked_run(phone))
    assert fork["state"] == loser.state
    assert (figures(phone)["Best"], phone.page.locator(".star-count").text_content()) == (best, stars)

    laptop.play(winner.careful(1))
    phone.expect_state(winner.state)
    laptop.visit(sqlite_server.url).expect_state(winner.state)
    notice(phone).get_by_role("link", name="Open it").click()
    phone.page.wait_for_url("**/runs/*/")
    phone.expect_state(loser.state)


def test_two_offline_tabs_follow_each_other_into_one_history(open_game, proxy, bot):
    one = open_game(server=proxy)
    other = one.another_tab()
    proxy.go_down()
    for tab in (one, other, one, other):
        tab.expect_state(bot.state)
        tab.play(bot.careful(1))
        tab.expect_save("local")
    proxy.mend()
    for tab in (one, other):
        come_online(tab)
        expect_saved(tab, proxy.server, bot)
        expect(notice(tab)).to_be_hidden()


def test_two_tabs_that_disagree_keep_both_outboxes_and_make_one_fork(open_game, start_proxy):
    bots, proxy = parting_ways(2), start_proxy()
    one = open_game(server=proxy)
    play_saved(one, bots[0].commands[:1])
    other = one.another_tab()
    wait_until(lambda: proxy.sockets_opened == 2)
    play_saved(other, ["undo", "redo"])
    one.expect_state(played(1).state)
    proxy.black_hole()  # Each tab trusts its socket, so neither follows the other's stored moves.
    one.play(bots[0].commands[1:])
    other.play(bots[1].commands[1:])
    assert len(stored_keys(other, "move:")) == 3

    proxy.cut()
    wait_until(lambda: not stored_keys(one, "move:") and one.state == other.state, "the tabs to agree")
    told = next(tab for tab in (one, other) if notice(tab).is_visible())
    with player_of(one, proxy.server) as player:
        assert len(player.http.get("/data/export/").json()["runs"]) == 2
    boards = [on_server(one, proxy.server, run)["state"]["board"] for run in (one.run, forked_run(told))]
    assert sorted(boards) == sorted(bot.state["board"] for bot in bots)


def copy_database(source, target):
    with (
        contextlib.closing(sqlite3.connect(source)) as old,
        contextlib.closing(sqlite3.connect(target)) as new,
    ):
        old.backup(new)


@pytest.mark.wide
def test_a_server_restored_from_an_older_copy_is_sent_what_it_lacks(start_server, open_game, tmp_path):
    bot, server = Bot(), start_server()
    database, backup = server.data_dir / "blockfit.sqlite3", tmp_path / "backup.sqlite3"
    game = open_game(server=server)
    play_saved(game, bot.careful(2))
    copy_database(database, backup)
    play_saved(game, bot.careful(3))
    first = game.run
    new_game(game)
    place_anywhere(game)
    game.expect_save()
    state = game.state

    server.stop()
    copy_database(backup, database)
    assert server.sql("SELECT seq FROM game_run") == [(2,)]
    server.start()
    come_online(game)
    wait_until(lambda: on_server(game, server).get("seq") == 1, "the current run")
    wait_until(lambda: on_server(game, server, first)["state"] == bot.state, "the run before it", 20)
    game.expect_save()
    assert game.state == state
    expect(notice(game)).to_be_hidden()

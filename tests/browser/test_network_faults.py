"""Connections that break, hang or cannot be made, and a database that is down."""

import pytest
from playwright.sync_api import expect

from tests.browser.around import figures
from tests.browser.faults import (
    SEED_7,
    expect_saved,
    new_game,
    notice,
    on_server,
    place_anywhere,
    play_saved,
    queue_commands,
    reopen,
    stored_keys,
)
from tests.support.bot import Bot
from tests.support.process import wait_until

ADVICE = "Websockets do not reach this server"


@pytest.fixture
def game(open_game, proxy, bot):
    game = open_game(server=proxy)
    play_saved(game, bot.careful(1))
    return game


@pytest.mark.parametrize(("fault", "logged"), [("drop_requests", 1), ("drop_replies", 2)])
def test_a_move_lands_once_when_the_socket_is_cut_before_the_send_or_the_reply(
    game, proxy, bot, fault, logged
):
    getattr(proxy, fault)()
    game.play(bot.careful(1))
    wait_until(lambda: proxy.swallowed and on_server(game, proxy.server)["seq"] == logged)
    game.expect_save("saving")
    proxy.cut()
    expect_saved(game, proxy.server, bot)
    wait_until(lambda: proxy.sockets_opened > 1, "a new socket")


@pytest.mark.wide
def test_a_half_open_socket_is_given_up_and_the_moves_land_once(game, proxy, bot):
    proxy.black_hole()
    game.play(bot.careful(2))
    game.expect_save("saving")
    expect_saved(game, proxy.server, bot)
    assert proxy.sockets_opened > 1


def test_with_no_server_play_goes_on_and_every_run_is_sent_after_the_tab_has_closed(game, proxy, bot):
    proxy.go_down()
    game.play(bot.careful(7) + bot.play("undo"))
    game.expect_state(bot.state)
    game.expect_save("local")
    stars, first = game.page.locator(".star-count").text_content(), game.run
    assert int(stars[0]) > 1
    new_game(game)
    place_anywhere(game)
    second, state = game.run, game.state

    game.page.goto("about:blank")
    proxy.mend()
    game = reopen(game, proxy.url)
    game.expect_save()
    assert (game.run, game.state) == (second, state)
    assert on_server(game, proxy.server)["seq"] == 1
    session = on_server(game, proxy.server, first)
    assert session["state"] == bot.state
    assert f"{len(session['record']['stars'])} / 8" == stars
    assert stored_keys(game, "move:") == []


@pytest.mark.wide
def test_two_thousand_queued_commands_catch_up_with_rate_limits_on(game, proxy, bot):
    assert "BLOCKFIT_RATE_LIMITS" not in proxy.server.env
    queue_commands(game, bot.careful(2000))
    assert len(stored_keys(game, "move:")) == 2000
    game = reopen(game, proxy.url + SEED_7)
    expect_saved(game, proxy.server, bot)
    assert stored_keys(game, "move:") == []


@pytest.mark.wide
def test_where_websockets_are_blocked_play_goes_on_and_the_log_says_once_how_to_fix_it(
    start_server, start_proxy, open_game
):
    server = start_server()
    for treatment in ("refuse", "strip", "hang"):
        bot, proxy = Bot(), start_proxy(server, websockets=treatment)
        game = open_game(server=proxy)
        game.play(bot.careful(2))
        expect_saved(game, server, bot)
        # A refused handshake never reaches the server, so it is the browser that reports it.
        wait_until(lambda: ADVICE in server.log, "the advice")
        game.page.close()
    assert server.log.count(ADVICE) == 1


@pytest.mark.wide
def test_while_the_database_is_down_the_browser_keeps_its_moves(start_server, postgres, open_game, bot):
    server = start_server("postgres", postgres=postgres, redis=False)
    game = open_game(server=server)
    play_saved(game, bot.careful(1))
    postgres.stop()
    game.play(bot.careful(3))
    game.expect_save("local")
    game.expect_state(bot.state)
    assert len(stored_keys(game, "move:")) == 3
    best = figures(game)["Best"]
    postgres.start()
    expect_saved(game, server, bot)
    assert figures(game)["Best"] == best
    expect(notice(game)).to_be_hidden()

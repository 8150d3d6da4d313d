"""The page shows what is true now."""

from playwright.sync_api import expect

from tests.browser.around import cut_off, figures, open_panel, played, store
from tests.browser.faults import (
    come_online,
    expect_saved,
    notice,
    on_server,
    play_saved,
    player_of,
    stored_keys,
)
from tests.browser.situations import before_the_end
from tests.support.bot import Bot
from tests.support.process import wait_until


def test_a_pause_survives_a_reload_and_so_does_resuming(resume_game):
    game = resume_game(played(2))
    game.press("p")
    game.page.reload()
    expect(game.page.get_by_role("heading", name="Paused")).to_be_visible()
    expect(game.board).to_be_hidden()
    game.press("p")
    game.reload()


def test_only_a_run_that_raised_the_best_is_the_best_yet(resume_game):
    bot, last = before_the_end()
    game = resume_game(bot)
    ending = game.page.get_by_role("region", name="Game over")
    play_saved(game, [last])
    game.reload()
    expect(ending).to_contain_text("New best!")
    game.visit(f"{game.player.url}/runs/{store(game.player, bot)}/")
    game.play([last])
    expect(ending).to_contain_text("fits")
    expect(ending.locator(".ending-headline")).to_have_text("You tied your best")


def test_best_and_stars_follow_data_that_arrives_beside_the_run(open_game, sqlite_server):
    game = open_game()
    game.expect_save()
    best = game.page.locator("[data-stat=best] dd")
    with player_of(game, sqlite_server) as player:
        store(player, bot := played(3, seed=1))
        game.page.evaluate("document.dispatchEvent(new Event('blockfit:data-changed'))")
        expect(best).to_have_text(str(bot.state["score"]))
        # As on the device that made a link, which sends no form when the other one joins.
        store(player, bot := played(12, seed=2))
        game.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(best).to_have_text(str(bot.state["score"]))
        stars = len(player.open(player.run)["record"]["stars"])
    expect(game.page.locator(".star-count")).to_have_text(f"{stars} / 8")
    game.play(Bot().careful(1))
    game.wait_for_words()
    expect(game.page.locator(".message")).not_to_contain_text("New star")


def test_a_page_with_no_game_sends_waiting_moves_and_then_shows_them(open_game, sqlite_server):
    game, bot = open_game(), played(2)
    mend, run = cut_off(game), game.run
    game.play(bot.commands)
    game.page.goto(f"{sqlite_server.url}/runs/")
    expect(game.page.get_by_text("No games yet")).to_be_visible()
    mend()
    expect(game.page.locator(".run-score")).to_have_text(str(bot.state["score"]))
    assert (stored_keys(game, "move:"), on_server(game, sqlite_server, run)["state"]) == ([], bot.state)
    assert not game.page.evaluate("performance.getEntries().some(({ name }) => name.includes('outbox'))")


def test_an_open_panel_shows_waiting_moves_once_they_arrive(open_game):
    game, bot = open_game(), played(2)
    mend = cut_off(game)
    game.play(bot.commands)
    panel = open_panel(game, "History")
    expect(panel).to_contain_text("No games yet")
    tab = panel.get_by_role("link", name="Stats")
    tab.focus()
    mend()
    expect(panel.locator(".run-score")).to_have_text(str(bot.state["score"]))
    expect(tab).to_be_focused()


def test_offline_placements_stay_in_the_run_when_another_device_only_took_a_hint(open_game, start_proxy):
    proxy, bot = start_proxy(), played(1)
    game = open_game(server=proxy)
    play_saved(game, bot.commands)
    proxy.go_down()
    with player_of(game, proxy.server) as other:
        other.open(game.run)
        other.play(bot.play("hint"))
    game.play(bot.careful(4))
    proxy.mend()
    come_online(game)
    expect_saved(game, proxy.server, bot)
    expect(notice(game)).to_be_hidden()


def test_after_a_cleared_cookie_a_copys_address_opens_it_and_shared_moves_count_once(
    resume_game, sqlite_server
):
    game = resume_game(bot := played(6))
    wait_until(lambda: stored_keys(game, "log:"), "the run's log")
    game.player.open(fork={"run": game.run, "seq": 6})
    game.player.play(bot.careful(2))
    game.visit(f"{sqlite_server.url}/runs/{game.player.run}/")
    wait_until(lambda: len(stored_keys(game, "log:")) == 2, "the copy's log")
    game.page.context.clear_cookies()
    game.reload()
    assert game.run == game.player.run
    game.expect_save()
    assert on_server(game, sqlite_server)["state"] == bot.state | {"practice": True}
    best, shown = figures(game)["Best"], open_panel(game, "Statistics").locator(".figures")
    expect(shown).to_contain_text(
        f"Best in Standard{best} Best first try, no undo or hints{played(6).state['score']}"
    )
    expect(shown).to_contain_text("Moves8")

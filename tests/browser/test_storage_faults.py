"""Storage that is blocked, full or damaged, and cookies that are blocked or cleared."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.around import figures, open_panel, played
from tests.browser.faults import (
    SEED_7,
    come_online,
    expect_saved,
    new_game,
    notice,
    on_server,
    place_anywhere,
    play_saved,
    stored_keys,
)
from tests.browser.game_page import GamePage
from tests.support.bot import Bot
from tests.support.process import wait_until
from tests.support.width import sampled

BLOCK = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Access is denied", "SecurityError") } })"""
FILL = """for (let size = 2 ** 22, count = 0; size >= 1; ) {
  try { localStorage.setItem(count++, "x".repeat(size)) } catch { size = Math.floor(size / 2) }
}"""
DAMAGE = """(names) => names.forEach((name, index) => {
  const text = localStorage[name];
  const altered = text.replace(/\\d(?=\\D*$)/, (digit) => (+digit + 1) % 10);
  localStorage[name] = [altered, text.slice(0, 9), "null"][index % 3];
})"""


@sampled("script", [BLOCK, FILL], ids=["blocked", "full"])
def test_without_storage_the_game_plays_and_says_truly_what_is_saved(new_device, start_proxy, script):
    bot, proxy, page = Bot(), start_proxy(), new_device().new_page()
    page.add_init_script(script)
    game = GamePage(page).visit(proxy.url + SEED_7)
    play_saved(game, bot.careful(1))
    proxy.go_down()
    game.play(bot.careful(2))
    game.expect_save("unavailable")
    proxy.mend()
    come_online(game)
    game.expect_save()
    game.reload()
    expect_saved(game, proxy.server, bot)


def test_damaged_storage_is_replaced_from_the_server(open_game, sqlite_server):
    bot, game = Bot(), open_game()
    play_saved(game, bot.careful(2))
    names = stored_keys(game)
    game.page.goto(f"{sqlite_server.url}/help/")
    game.page.evaluate(DAMAGE, names)
    game.visit(sqlite_server.url).play(bot.careful(1))
    expect_saved(game, sqlite_server, bot)
    expect(notice(game)).to_be_hidden()


@pytest.mark.wide
def test_a_log_damaged_in_the_middle_is_fetched_again_for_a_review(resume_game):
    bot = played(110, to_the_end=True)
    game = resume_game(bot)
    wait_until(lambda: len(stored_keys(game, "log:")) > 1, "the whole log")
    game.page.evaluate(DAMAGE, stored_keys(game, "log:")[:1])
    game.page.get_by_role("link", name="Review", exact=True).click()
    expect(game.page.locator(".replay")).to_be_visible()


def test_a_damaged_move_in_the_outbox_is_reported_and_those_before_it_are_kept(open_game, proxy):
    game = open_game(server=proxy)
    proxy.go_down()
    game.play(Bot().careful(3))
    game.page.evaluate(DAMAGE, stored_keys(game, "move:")[1:2])
    game.page.goto("about:blank")
    proxy.mend()
    game.visit(proxy.url)
    expect(notice(game)).to_contain_text("latest moves were lost")
    expect_saved(game, proxy.server, played(1))


def test_with_cookies_blocked_the_runs_stay_in_the_browser_and_the_player_is_told(new_device, sqlite_server):
    bot, page = Bot(), new_device().new_page()

    # Chromium has no switch for this. A blocked cookie is one that is gone whenever it would be sent.
    def without_cookies(route):
        response = route.fetch()
        page.context.clear_cookies()
        headers = {name: value for name, value in response.headers.items() if name != "set-cookie"}
        route.fulfill(response=response, headers=headers)

    page.route(re.compile(r":\d+/(play/.*)?$"), without_cookies)
    game = GamePage(page).visit(sqlite_server.url + SEED_7)
    game.play(bot.careful(2))
    expect(notice(game)).to_contain_text("Cookies are blocked")
    game.expect_save("local")
    game.reload()
    game.expect_state(bot.state)
    game.expect_save("local")


@sampled("is_reloaded", [True, False], ids=["then a reload", "in mid-play"])
def test_after_a_cleared_cookie_the_new_identity_adopts_what_the_browser_holds(
    open_game, proxy, bot, is_reloaded
):
    game = open_game(server=proxy, reduced_motion="reduce")
    play_saved(game, bot.careful(5))
    first, old = game.run, on_server(game, proxy.server)
    proxy.go_down()
    game.play(bot.play("undo"))
    new_game(game)
    place_anywhere(game)
    shown = (game.run, game.state, figures(game)["Best"], game.page.locator(".star-count").text_content())

    game.page.context.clear_cookies()
    proxy.mend()
    game.visit(proxy.url) if is_reloaded else come_online(game)
    game.expect_save()
    adopted = on_server(game, proxy.server, first)
    assert adopted["player"] != old["player"]
    assert (adopted["state"], adopted["record"]) == (bot.state, old["record"])
    assert on_server(game, proxy.server)["seq"] == 1
    assert (
        game.run,
        game.state,
        figures(game)["Best"],
        game.page.locator(".star-count").text_content(),
    ) == shown
    expect(notice(game)).to_be_hidden()


def test_a_run_is_not_called_saved_until_the_new_identity_has_its_moves(open_game, start_proxy):
    bot, proxy = Bot(), start_proxy(websockets="refuse")
    game = open_game(server=proxy)
    play_saved(game, bot.careful(2))
    game.page.context.clear_cookies()
    game.page.route(
        "**/api/play/*",
        lambda route: route.abort() if '"since"' in route.request.post_data else route.continue_(),
    )
    game.reload()
    game.expect_save("local")
    game.page.unroute_all()
    come_online(game)
    expect_saved(game, proxy.server, bot)


@pytest.mark.wide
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
    best, shown = figures(game)["Best"], open_panel(game, "Statistics")
    expect(shown.locator("[data-best]")).to_have_text(best)
    expect(shown).to_contain_text(f"Best first try, no undo or hints{played(6).state['score']}")
    expect(shown).to_contain_text("Moves8")

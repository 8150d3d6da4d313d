"""Chromium, standing in for browsers that lack something or behave otherwise."""

from playwright.sync_api import expect

from tests.browser.faults import SEED_7, expect_saved, play_saved
from tests.browser.game_page import GamePage
from tests.support.bot import Bot
from tests.support.width import sampled


def test_moves_save_over_http_with_no_abort_signal_timeout(new_device, start_proxy):
    bot, device, proxy = Bot(), new_device(), start_proxy(websockets="refuse")
    device.add_init_script("delete AbortSignal.timeout")
    game = GamePage(device.new_page()).visit(proxy.url + SEED_7)
    assert not game.page.evaluate("'timeout' in AbortSignal")
    game.play(bot.careful(2))
    expect_saved(game, proxy.server, bot)


@sampled("path", [SEED_7, "/help/"])
def test_only_a_browser_below_the_floor_is_told_so_and_that_needs_no_script(new_device, sqlite_server, path):
    def forget_dvh(route):
        response = route.fetch()
        route.fulfill(response=response, body=response.text().replace("dvh", "unknown"))

    current, old = (new_device((320, 568)).new_page() for _ in range(2))
    old.route("**/*.js", lambda route: route.abort())
    old.route("**/*.css", forget_dvh)
    for page in (current, old):
        page.goto(sqlite_server.url + path)
    expect(current.get_by_text("This browser is too old")).to_be_hidden()
    expect(old.get_by_text("This browser is too old")).to_be_in_viewport(ratio=1)


@sampled(("product", "times"), [("Safari/605.1.15", 1), ("Firefox/140.0", 0)])
def test_waiting_moves_ask_once_for_lasting_storage_where_that_prompts_nobody(
    new_device, start_proxy, product, times
):
    bot, device, proxy = Bot(), new_device(user_agent=f"Mozilla/5.0 {product}"), start_proxy()
    game = GamePage(device.new_page()).visit(proxy.url + SEED_7)
    game.page.evaluate("() => { window.asked = 0; navigator.storage.persist = async () => ++asked < 0 }")
    play_saved(game, bot.careful(1))
    assert game.page.evaluate("asked") == 0
    proxy.go_down()
    for _ in range(2):
        game.play(bot.careful(1))
        game.expect_save("local")
    assert game.page.evaluate("asked") == times

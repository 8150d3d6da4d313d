"""Chromium, less what Safari 15.4 or an older browser lacks."""

from tests.browser.faults import SEED_7, expect_saved
from tests.browser.game_page import GamePage
from tests.support.bot import Bot


def test_moves_save_over_http_with_no_abort_signal_timeout(new_device, start_proxy):
    bot, device, proxy = Bot(), new_device(), start_proxy(websockets="refuse")
    device.add_init_script("delete AbortSignal.timeout")
    game = GamePage(device.new_page()).visit(proxy.url + SEED_7)
    assert not game.page.evaluate("'timeout' in AbortSignal")
    game.play(bot.careful(2))
    expect_saved(game, proxy.server, bot)

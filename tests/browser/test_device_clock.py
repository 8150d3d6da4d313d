"""A device whose clock is set two days ahead, and then back."""

import pytest

from tests.browser.faults import SEED_7, install, on_server, play_saved

_SETTABLE_CLOCK = "{ const { now } = Date; Date.now = () => now() + Number(localStorage.clockError ?? 0) }"
DAY_MS = 86_400_000


@pytest.mark.wide
@pytest.mark.parametrize("is_offline", [False, True])
def test_the_run_chosen_last_is_resumed_and_the_jump_is_no_active_time(
    installable, open_game, bot, is_offline
):
    installing, proxy = installable
    game = installing if is_offline else open_game(server=proxy)
    game.page.add_init_script(_SETTABLE_CLOCK)
    play_saved(game.visit(proxy.url + SEED_7), bot.careful(1))
    stale = game.run
    if is_offline:
        install(game)
        proxy.go_down()
    game.page.evaluate(f"localStorage.clockError = {2 * DAY_MS}")
    game.play(bot.careful(1))
    game.reload()
    game.page.evaluate("localStorage.clockError = 0")

    chosen = game.visit(f"{proxy.url}/play/grand/").run
    assert game.visit(proxy.url).run == chosen
    proxy.mend()
    game.reload()
    game.expect_save()
    assert game.run == chosen
    session = on_server(game, proxy.server, stale)
    assert session["state"] == bot.state
    assert session["ms"] < DAY_MS / 24
    game.page.evaluate("localStorage.clear()")
    assert game.visit(proxy.url).run == chosen

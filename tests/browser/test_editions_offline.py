"""Burst and Boxes play to their end with no server, which later agrees with every hand."""

import pytest
from playwright.sync_api import expect

from tests.browser.faults import come_online, install, on_server
from tests.support.bot import Bot
from tests.support.replaced_hands import with_a_replaced_hand


@pytest.mark.wide
@pytest.mark.parametrize("name", ["burst", "boxes"])
def test_a_game_begun_offline_ends_as_the_server_replays_it(installable, name):
    if name == "burst":
        bot, _ = with_a_replaced_hand()
    else:
        (bot := Bot(name)).careless()
    game, proxy = installable
    install(game.visit(proxy.url))
    proxy.go_down()
    game.visit(f"{proxy.url}/play/{name}/?seed={bot.run.seed}").play(bot.commands, by="tap")
    game.expect_state(bot.state)
    if name == "burst":
        expect(game.page.get_by_role("button", name="Find the way out")).to_be_visible()
    proxy.mend()
    come_online(game)
    game.expect_save()
    assert on_server(game, proxy.server, game.run)["state"] == bot.state

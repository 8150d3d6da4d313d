"""Setups dealt from a seed on the game page, which has the rules for things only once it needs them."""

import pytest
from playwright.sync_api import expect

from tests.browser.faults import player_of
from tests.browser.game_page import GamePage
from tests.support.process import wait_until
from tests.support.setups import gem_setup, play_setup


def test_an_ordinary_game_page_sends_the_moves_that_a_stage_left(new_device, start_proxy, sqlite_server):
    proxy, game = start_proxy(), GamePage(new_device().new_page())
    stage = game.visit(f"{proxy.url}/adventure/apple/").run
    game.expect_save()
    proxy.go_down()
    game.page.locator("[data-slot]").first.click()
    game.press("Enter")
    assert game.page.evaluate("Object.keys(localStorage).some((key) => key.includes('move:'))")
    game.page.goto("about:blank")
    proxy.mend()

    game.visit(f"{proxy.url}/play/classic/")
    with player_of(game, sqlite_server) as player:
        wait_until(lambda: player.open(stage)["state"]["placements"] == 1, "the stage's move")


@pytest.mark.wide
def test_a_dealt_setup_with_another_goal_is_hinted_played_and_reviewed(open_game, sqlite_server):
    game = open_game()
    game.expect_save()
    setup = {"board": gem_setup()["board"], "goal": {"kind": "lines", "lines": 9}}
    with player_of(game, sqlite_server) as player:
        play_setup(player, [], setup, edition="burst", seed=5)
        address = f"{sqlite_server.url}/runs/{player.run}/"
    game.visit(address)
    expect(game.page.locator(".goal h2")).to_have_text("Clear 9 lines")
    game.button("Hint").click()
    expect(game.page.locator('[data-slot][aria-pressed="true"]')).to_have_count(1)
    game.press("Enter")
    expect(game.page.locator("[data-slot][data-piece]")).to_have_count(2)
    game.expect_save()
    game.open_menu()
    expect(game.button("Send this puzzle")).to_be_hidden()
    game.page.goto(f"{address}review/")
    game.button("Review as a hint").click()
    expect(game.page.locator(".review-subject")).to_contain_text("Clear 9 lines · 1 move")
    expect(game.page.locator(".analysis")).to_have_attribute("data-done", "")
    game.button("Try again").click()
    expect(game.page.locator(".goal h2")).to_have_text("Clear 9 lines")
    expect(game.page.locator("[data-slot][data-piece]")).to_have_count(3)

"""The game page has the rules for a stage's things only once it needs them, and loses no move for that."""

from tests.browser.faults import player_of
from tests.browser.game_page import GamePage
from tests.support.process import wait_until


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

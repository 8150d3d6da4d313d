"""Back closes the top thing, and otherwise leaves the page."""

import pytest
from playwright.sync_api import expect

from tests.browser.around import choose_game, open_panel
from tests.browser.game_page import PHONE


def back(game):
    game.page.evaluate("history.back()")


def from_help(open_game, server, **options):
    game = open_game(**options)
    game.page.goto(f"{server.url}/help/")
    return game.visit(f"{server.url}/play/classic/?seed=7")


def test_back_closes_a_question_then_the_game_view_then_leaves(open_game, sqlite_server):
    game = from_help(open_game, sqlite_server, size=PHONE)
    view, question = game.page.locator("html.game-view"), game.page.get_by_role("dialog")
    game.press("1", "Enter", "n")
    expect(question).to_be_visible()
    back(game)
    expect(question).to_have_count(0)
    expect(view).to_have_count(1)
    back(game)
    expect(view).to_have_count(0)
    back(game)
    expect(game.page).to_have_url(f"{sqlite_server.url}/help/")


@pytest.mark.wide
def test_panels_that_were_closed_or_left_by_a_link_cost_no_extra_back(open_game, sqlite_server):
    game = from_help(open_game, sqlite_server)
    address, entries = game.page.url, game.page.evaluate("history.length")
    for title in ("Stars", "Settings"):
        open_panel(game, title)
        game.press("Escape")
    choose_game(game, "grand")
    game.page.wait_for_url("**/play/grand/*")
    assert game.page.evaluate("history.length") == entries + 2
    game.page.go_back()
    expect(game.page).to_have_url(address)
    expect(game.board).to_be_visible()
    back(game)
    expect(game.page).to_have_url(f"{sqlite_server.url}/help/")


@pytest.mark.wide
def test_back_does_not_bring_back_the_address_of_a_run_that_was_left(open_game):
    game = open_game(size=PHONE)
    game.press("1", "Enter", "n")
    game.page.get_by_role("dialog").get_by_role("button", name="New game").click()
    run = game.run
    back(game)
    expect(game.page.locator("html.game-view")).to_have_count(0)
    game.expect_save()
    game.reload()
    assert game.run == run

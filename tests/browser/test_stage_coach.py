"""Hints and reviews on a stage."""

import pytest
from playwright.sync_api import expect

from tests.browser.stages import a_try, first_of_world, store_stage


def test_a_hint_speaks_of_the_last_gem(open_game, connect, sqlite_server):
    player, stage = connect(sqlite_server), first_of_world(2)
    seed, moves = a_try(stage, "solved")
    page = open_game(store_stage(player, stage, seed, moves[:-1]), player=player).page
    page.locator(".game [data-action=hint]").click()
    expect(page.locator("[data-hint]")).to_have_text("This gets the last gem that you need!")


@pytest.mark.wide
def test_a_lost_stage_is_reviewed_and_tried_again_with_other_pieces(open_game, connect, sqlite_server):
    player, stage = connect(sqlite_server), first_of_world(2)
    game = open_game(store_stage(player, stage, *a_try(stage, "failed")), player=player)
    page, lost = game.page, game.run
    page.goto(f"{sqlite_server.url}/runs/{lost}/review/")
    expect(page.locator(".accuracy b")).to_contain_text("%")
    expect(page.locator(".verdict h2")).to_be_visible()
    expect(page.locator("[data-study]")).to_be_hidden()
    page.locator("[data-try-again]").click()
    page.locator("[data-board][data-run]").wait_for()
    assert game.run != lost

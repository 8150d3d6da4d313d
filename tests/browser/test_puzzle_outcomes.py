"""What a puzzle's outcome shows, and what it leaves in place."""

import pytest
from playwright.sync_api import expect

from tests.browser.audits import axe_faults, layout_faults
from tests.browser.game_page import DESKTOP, PHONE
from tests.support.puzzles import PUZZLES, address_of, code_of, play_at, solution_of
from tests.support.width import sampled

SETUP = {
    "board": [*["." * 10] * 9, "bbbbbbbbb."],
    "pieces": ["dot"],
    "goal": {"kind": "lines", "lines": 1},
}


@sampled("size", [(320, 568), (568, 320), PHONE, DESKTOP])
def test_the_toolbar_stays_put_through_a_failure_that_is_shown_and_a_success(open_game, size):
    game = open_game(f"/puzzles/shared/{code_of(SETUP)}/", size=size)
    page, tools = game.page, game.page.locator(".tools > :visible")
    expect(tools).to_have_text(["Undo", "Restart", "Hint"])
    places = []
    for moves, headline, marks in (([(0, 4, 4)], "1 line short", 1), (["undo", (0, 9, 9)], "Solved!", 0)):
        game.play(moves, by="key")
        expect(page.locator(".result h2")).to_have_text(headline)
        expect(page.locator("#announcer")).to_contain_text(headline)
        expect(page.locator(".shortfall")).to_have_count(marks)
        assert size == DESKTOP or len(game.controls) <= 6
        places.append([tool.bounding_box() for tool in tools.all()])
    game.button("Restart").click()
    expect(page.locator(".result")).to_be_hidden()
    expect(game.board).to_be_focused()
    assert places == [[tool.bounding_box() for tool in tools.all()]] * 2


@pytest.mark.wide
def test_a_chapter_is_celebrated_once_by_whichever_puzzle_is_solved_last(open_game, connect, sqlite_server):
    player, (other, last) = connect(sqlite_server), (PUZZLES[11], PUZZLES[4])
    for puzzle in PUZZLES[:13]:
        if puzzle not in (other, last):
            play_at(player, address_of(puzzle), solution_of(puzzle))
    game = open_game(address_of(other), player=player)
    page, headline = game.page, game.page.locator(".result h2")
    game.play(solution_of(other), by="key")
    expect(headline).to_have_text("Solved!")

    game.visit(sqlite_server.url + address_of(last)).play(solution_of(last), by="key")
    expect(headline).to_have_text("Chapter complete!")
    expect(page.locator(".plaque-tiles .tile")).to_have_count(12)
    expect(page.get_by_role("link", name="Next chapter")).to_have_attribute("href", address_of(PUZZLES[13]))
    expect(game.board).to_be_focused()
    assert axe_faults(page) + layout_faults(page) == []

    game.play(["undo", solution_of(last)[-1]], by="key")
    expect(headline).to_have_text("Solved!")
    game.expect_save()
    page.evaluate("localStorage.clear()")
    game.reload()
    expect(headline).to_have_text("Solved!")
    expect(page.locator(".plaque")).to_have_count(0)

"""A first visit shows the first drag."""

import pytest
from playwright.sync_api import expect

from tests.browser.fingers import Fingers
from tests.browser.game_page import PHONE
from tests.browser.situations import piece_in, squares_of
from tests.support.bot import Bot

LESSON = "To play, choose one of your three pieces"


def squares_under(game, tiles):
    board = game.board.bounding_box()
    unit = board["width"] / len(game.state["board"])
    corners = [tile.bounding_box() for tile in tiles.all()]
    return {(round((box["y"] - board["y"]) / unit), round((box["x"] - board["x"]) / unit)) for box in corners}


@pytest.mark.motion
def test_a_hand_carries_a_tray_piece_to_the_board_and_a_touch_goes_through_it(open_game):
    game, bot = open_game(size=PHONE, touch=True), Bot()
    guide, ghost = game.page.locator(".first-drag"), game.page.locator(".first-drag .ghost")
    game.page.wait_for_function("document.querySelector('.first-drag .ghost').getAnimations().length > 0")

    def stop_at(share):
        guide.evaluate(
            """(guide, share) => guide.getAnimations({ subtree: true }).forEach((motion) => {
              const { delay, duration } = motion.effect.getTiming();
              motion.pause();
              motion.currentTime = delay + duration * share;
            })""",
            share,
        )

    stop_at(0.7)
    squares = squares_under(game, ghost.locator(".tile"))
    row, col = (min(along) for along in zip(*squares, strict=True))
    assert squares == squares_of(piece_in(bot, 1), row, col)
    stop_at(0.2)
    assert game.centre_of(ghost) == pytest.approx(game.centre_of(game.slot(1)), abs=1)

    Fingers(game).drag(1, row, col)
    bot.play((1, row, col))
    game.expect_state(bot.state)
    expect(guide).to_have_count(0)


def test_it_is_still_under_reduced_motion_ends_at_a_key_and_never_returns_after_a_move(open_game):
    game = open_game()
    guide, lesson = game.page.locator(".first-drag"), game.page.get_by_text(LESSON)
    expect(guide.locator(".trail")).to_be_visible()
    expect(guide.locator(".finger")).to_have_css("opacity", "1")
    assert game.page.evaluate("document.getAnimations().length") == 0
    game.press("Tab")
    expect(guide).to_have_count(0)
    assert LESSON in game.page.get_by_role("main").aria_snapshot()

    game.play(Bot().careful(1), by="key")
    expect(lesson).to_have_count(0)
    game.visit(game.page.url.replace("classic", "grand"))
    assert (len(game.state["board"]), guide.count(), lesson.count()) == (12, 0, 0)

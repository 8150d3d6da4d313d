import pytest
from playwright.sync_api import expect

from tests.browser import situations
from tests.browser.game_page import PHONE, visible_part
from tests.browser.situations import piece_in, squares_of
from tests.support.bot import Bot
from tests.support.width import sampled

ARROWS = {"Move up": (-1, 0), "Move left": (0, -1), "Move down": (1, 0), "Move right": (0, 1)}


@sampled("touch", [True, False], ids=["tap", "click"])
@pytest.mark.motion
def test_a_held_piece_is_centred_on_the_chosen_square_and_placed_only_if_it_fits(resume_game, touch):
    bot = situations.dealt("bar4-h", "square3")
    game = resume_game(bot, size=PHONE, touch=touch)
    press = game.page.touchscreen.tap if touch else game.page.mouse.click

    press(*game.centre_of(game.slot(0)))
    assert game.held == 0
    press(*game.centre_of(game.square(4, 4)))
    bot.play((0, 4, 3))
    game.expect_state(bot.state)

    press(*game.centre_of(game.slot(1)))
    press(*game.centre_of(game.square(5, 5)))
    expect(game.square(6, 6)).to_have_attribute("data-preview", "blocked")
    assert game.preview("blocked") == squares_of(piece_in(bot, 1), 4, 4)
    assert (game.state, game.held) == (visible_part(bot.state), 1)

    press(*game.centre_of(game.square(9, 0)))
    bot.play((1, 7, 0))
    game.expect_state(bot.state)


def test_a_mouse_previews_on_hover_puts_a_piece_back_and_at_rest_yields_to_the_keys(resume_game):
    bot = situations.dealt("square2")
    game = resume_game(bot)
    game.slot(0).click()
    for square, spot in {(3, 6): (3, 6), (9, 9): (8, 8), (0, 0): (0, 0)}.items():
        game.page.mouse.move(*game.centre_of(game.square(*square)))
        assert game.preview("fits") == squares_of(piece_in(bot, 0), *spot)
    game.slot(0).click()
    assert (game.state, game.held, game.preview()) == (visible_part(bot.state), None, set())

    x, y = game.centre_of(game.square(7, 5))
    game.page.mouse.move(x, y)
    game.press("1", "ArrowUp")
    steered = game.preview()
    # WebKit sends this by itself, a moment after the page has scrolled or changed under the mouse.
    game.page.mouse.move(x, y)
    assert game.preview() == steered
    game.page.mouse.move(x + 1, y)
    assert game.preview() == squares_of(piece_in(bot, 0), 7, 5) != steered


def test_large_arrows_move_the_preview_by_a_square_and_place_commits_it(resume_game):
    bot = situations.dealt("square2")
    game = resume_game(bot, size=PHONE, touch=True)
    boxes = game.board.bounding_box(), game.slot(0).bounding_box()
    expect(game.button("Place")).to_be_hidden()
    game.slot(0).tap()
    expect(game.button("Place")).to_be_visible()
    assert (game.board.bounding_box(), game.slot(0).bounding_box()) == boxes
    row, col = min(game.preview())
    for name, (down, right) in [*ARROWS.items(), ("Move up", (-1, 0))]:
        box = game.button(name).bounding_box()
        assert min(box["width"], box["height"]) >= 44
        game.page.touchscreen.tap(*game.centre_of(game.button(name)))
        row, col = row + down, col + right
        assert game.preview("fits") == squares_of(piece_in(bot, 0), row, col)
    game.button("Place").tap()
    bot.play((0, row, col))
    game.expect_state(bot.state)
    expect(game.button("Place")).to_be_hidden()


def test_each_button_acts_and_is_disabled_when_it_cannot(open_game):
    game, bot = open_game(), Bot()
    always = {"Hint", "Pause", "New game", "Sound"}

    def enabled():
        buttons = game.page.locator(".controls button:enabled:visible, .menu [data-action]:enabled")
        names = buttons.evaluate_all("all => all.map((one) => one.ariaLabel ?? one.textContent)")
        return {name.removesuffix("More") for name in names}  # The hint's badge.

    assert enabled() == always
    game.play(bot.play((0, 0, 0)))
    assert enabled() == always | {"Undo", "Restart"}
    game.button("Undo").click()
    assert game.state == visible_part(Bot().state)
    assert enabled() == always | {"Redo", "Restart"}
    game.act("redo")
    assert game.state == visible_part(bot.state)

    game.button("Hint").click()
    expect(game.button("Place")).to_be_enabled()
    assert enabled() == always | {"Undo", "Restart", "Place"}
    game.page.mouse.move(*game.point(0.5, 0.5))
    game.press("2", *["ArrowUp", "ArrowLeft"] * 6)
    assert game.preview("blocked")
    assert enabled() == always | {"Undo", "Restart", *ARROWS}

    game.act("pause")
    assert enabled() == {"Resume", "Restart", "New game", "Sound"}
    game.button("Resume").first.click()
    game.act("sound")
    expect(game.page.locator("[data-action=sound]")).to_have_attribute("aria-pressed", "true")

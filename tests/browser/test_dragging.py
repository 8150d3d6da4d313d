from itertools import product

import pytest
from playwright.sync_api import expect

from tests.browser import situations
from tests.browser.game_page import visible_part
from tests.browser.situations import piece_in, squares_of
from tests.support.width import sampled

pytestmark = pytest.mark.motion


def test_a_mouse_drags_a_full_size_piece_from_anywhere_in_its_slot_and_release_places_it(resume_game):
    bot = situations.dealt("square3")
    game, piece = resume_game(bot), piece_in(bot, 0)
    slot, mouse = game.slot(0).bounding_box(), game.page.mouse
    game.press("Shift")  # Ends the showing of the first drag.
    game.wait_for_animations()
    unit = game.square(0, 0).bounding_box()["width"]
    assert game.slot(0).locator(".piece").bounding_box()["width"] < 3 * unit

    mouse.move(slot["x"] + 8, slot["y"] + slot["height"] - 8)
    mouse.down()
    mouse.move(*game.point(3.5, 5.5), steps=2)
    game.next_frame()
    game.wait_for_animations()
    floating = game.page.locator(".floating .piece").bounding_box()
    assert (floating["x"], floating["y"]) == pytest.approx(game.point(2, 4), abs=1)
    assert floating["width"] == pytest.approx(3 * unit, abs=1)
    assert game.preview("fits") == squares_of(piece, 2, 4)
    assert game.page.locator(".pad button:enabled").count() == 0, "the pad would flash with every drag"

    mouse.up()
    bot.play((0, 2, 4))
    assert game.state == visible_part(bot.state)
    assert (game.held, game.preview()) == (None, set())
    expect(game.page.locator(".floating")).to_have_count(0)

    game.press("u")
    with game.dragging(0, 4, 4):
        for row, col in product((0, 1), repeat=2):
            game.page.mouse.move(*game.point(0.1 + 9.8 * row, 0.1 + 9.8 * col))
            game.next_frame()
            assert game.preview("fits") == squares_of(piece, 7 * row, 7 * col), "it is clamped to the grid"
    bot.play("undo", (0, 7, 7))
    assert game.state == visible_part(bot.state)


def test_a_drop_near_the_only_spot_lands_and_one_that_is_striped_or_off_the_board_returns(resume_game):
    bot, (slot, row, col) = situations.with_one_inner_spot()
    game, before = resume_game(bot), visible_part(bot.state)

    # Just past the three quarters of a square that a drag forgives.
    with game.dragging(slot, row, col + 0.8):
        assert game.preview("blocked") == squares_of(piece_in(bot, slot), row, col + 1)
        stripes = game.board.locator("[data-preview]").evaluate_all(
            "all => all.map((square) => getComputedStyle(square.firstChild).backgroundImage)"
        )
        assert all("repeating-linear-gradient" in image for image in stripes)
    assert (game.state, game.held, game.preview()) == (before, None, set())

    with game.dragging(slot, row, col + 0.7):
        assert game.preview("fits") == squares_of(piece_in(bot, slot), row, col)
        game.page.mouse.move(*game.point(row, -1))
        game.next_frame()
        assert game.preview() == set()
    assert (game.state, game.held) == (before, None)
    expect(game.page.locator(".floating")).to_have_count(0)
    expect(game.slot(slot).locator(".piece")).to_have_css("opacity", "1")

    game.page.emulate_media(reduced_motion="reduce")
    bot.play((slot, row, col))
    for down, right in ((0.6, 0), (-0.6, 0), (0, 0.6), (0, -0.6)):
        game.drag(slot, row + down, col + right)
        assert game.state == visible_part(bot.state)
        game.press("u")


@pytest.mark.wide
def test_keys_pressed_during_a_drag_never_land_a_piece_away_from_its_preview(resume_game):
    bot = situations.dealt("square3")
    bot.play((1, 0, 0))
    game = resume_game(bot)
    for key in ("n", "Escape"):
        with game.dragging(0, 6, 6):
            game.press(key)
            assert (game.held, game.preview()) == (None, set())
        game.press("Escape")
        assert (game.state, game.held) == (visible_part(bot.state), None)

    with game.dragging(0, 6, 6):
        game.press("ArrowUp", "f")
        assert game.preview() == squares_of(piece_in(bot, 0), 6, 6)
    bot.play((0, 6, 6))
    assert game.state == visible_part(bot.state)


@pytest.mark.wide
def test_a_piece_that_fits_only_in_the_bottom_right_corner_is_not_shaded(resume_game):
    bot, placement = situations.with_room_only_at_the_bottom_right()
    game = resume_game(bot)
    expect(game.slot(placement[0]).locator(".piece")).to_have_css("opacity", "1")
    assert game.slot(placement[0]).get_attribute("data-stuck") is None
    game.play(bot.play(placement), by="drag")
    assert game.state == visible_part(bot.state)


@sampled("hand", [("square2", "bar4-h"), ("bar4-v", "square2")], ids=" and ".join)
def test_an_even_sized_piece_is_drawn_over_its_preview_and_lands_on_it(resume_game, hand):
    bot = situations.dealt(*hand)
    game = resume_game(bot, reduced_motion="reduce")
    for slot, corner, offset in ((0, 1, 0.4), (1, 6, -0.4)):
        with game.dragging(slot, corner + offset, corner + offset):
            floating = game.page.locator(".floating .piece").bounding_box()
            wanted = game.point(corner + offset, corner + offset)
            assert (floating["x"], floating["y"]) == pytest.approx(wanted, abs=1)
            assert game.preview("fits") == squares_of(piece_in(bot, slot), corner, corner)
        bot.play((slot, corner, corner))
        assert game.state == visible_part(bot.state)

"""What players complain of in other games of this kind."""

import pytest
from playwright.sync_api import expect

from tests.browser import situations
from tests.browser.fingers import SMALL_PHONE, Fingers
from tests.browser.game_page import PHONE, visible_part
from tests.browser.situations import lines_of, piece_in, squares_of
from tests.support.bot import Bot

pytestmark = pytest.mark.motion


def test_the_game_goes_on_when_the_moves_own_clear_makes_room(resume_game):
    bot, placement = situations.before_a_rescue()
    game = resume_game(bot)
    game.play(bot.play(placement))
    expect(game.page.get_by_role("heading", name="Game over")).to_be_hidden()
    game.play(bot.careful(1))
    assert game.state == visible_part(bot.state)


def test_a_piece_that_fits_only_in_the_bottom_right_corner_is_not_shaded(resume_game):
    bot, placement = situations.with_room_only_at_the_bottom_right()
    game = resume_game(bot)
    expect(game.slot(placement[0]).locator(".piece")).to_have_css("opacity", "1")
    assert game.slot(placement[0]).get_attribute("data-stuck") is None
    game.play(bot.play(placement), by="drag")
    assert game.state == visible_part(bot.state)


def test_a_drop_six_tenths_of_a_square_from_the_only_legal_spot_lands_on_it(resume_game):
    bot, (slot, row, col) = situations.with_one_inner_spot()
    game = resume_game(bot, reduced_motion="reduce")
    bot.play((slot, row, col))
    for down, right in ((0.6, 0), (-0.6, 0), (0, 0.6), (0, -0.6)):
        game.drag(slot, row + down, col + right)
        assert game.state == visible_part(bot.state)
        game.press("u")


def test_the_whole_slot_picks_up_the_single_square_on_the_smallest_screen(resume_game):
    game = resume_game(situations.dealt("dot"), size=SMALL_PHONE, touch=True)
    fingers, box = Fingers(game), game.slot(0).bounding_box()
    assert min(box["width"], box["height"]) >= 44
    for x in (box["x"] + 5, box["x"] + box["width"] - 5):
        for y in (box["y"] + 5, box["y"] + box["height"] - 5):
            fingers.swipe((x, y), game.point(5, 5), steps=1)
            assert (game.held, len(game.preview("fits"))) == (0, 1)
            fingers.cancel()


@pytest.mark.parametrize("hand", [("square2", "bar4-h"), ("bar4-v", "square2")], ids=" and ".join)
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


def test_a_crossing_clear_removes_exactly_its_lines_and_leaves_nothing_drawn(resume_game):
    bot, placement = situations.before_a_cross()
    game = resume_game(bot)
    with game.dragging(*placement):
        assert game.clearing == lines_of(bot, placement)
    bot.play(placement)
    expect(game.page.locator(".effects > *, .floating")).to_have_count(0)
    assert game.drawn_squares == visible_part(bot.state)["board"]


def test_dragging_downward_is_never_handed_to_the_browser_to_reload_the_page(open_game):
    game = open_game(size=PHONE, touch=True)
    fingers = Fingers(game)
    # A browser cancels the pointer when it takes a gesture for itself, as it does to pull and refresh.
    game.page.evaluate(
        "() => { window.taken = 0; addEventListener('pointercancel', () => { window.taken += 1 }) }"
    )
    x, y = game.centre_of(game.slot(1))
    fingers.swipe((x, y), (x, PHONE[1] - 5))
    assert (game.held, game.page.evaluate("taken")) == (1, 0)
    fingers.up()
    expect(game.page.locator("html")).to_have_css("overscroll-behavior-y", "none")


def test_no_stray_key_wipes_a_long_run_even_when_enter_follows_it(resume_game):
    bot = Bot()
    bot.careful(60)
    game = resume_game(bot, reduced_motion="reduce")
    run = game.run
    for key in "nr":
        game.press(key, "Enter", key, "Space", key, key, "Escape")
    game.press(*"abcdefgijklmoqstvwxz0123456789", "Backspace", "Delete", "Escape")
    assert (game.run, game.state) == (run, visible_part(bot.state))


def test_an_ending_is_plain_to_see_and_a_stray_key_does_not_wipe_it(resume_game):
    bot, last = situations.before_the_end()
    game = resume_game(bot, size=SMALL_PHONE, touch=True)
    heading = game.page.get_by_role("heading", name="Game over")
    expect(heading).to_be_hidden()
    Fingers(game).drag(*last)
    bot.play(last)
    expect(heading).to_be_in_viewport(ratio=1)
    expect(game.page.get_by_role("region", name="Game over")).to_contain_text("fits")
    expect(game.page.locator("#announcer")).to_contain_text("Game over")

    game.press("r", "Enter")
    assert game.state == visible_part(bot.state)

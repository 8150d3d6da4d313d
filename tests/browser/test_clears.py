import pytest
from playwright.sync_api import expect

from tests.browser import situations
from tests.browser.fingers import Fingers
from tests.browser.game_page import visible_part
from tests.browser.situations import lines_of, piece_in
from tests.support.width import sampled

pytestmark = pytest.mark.motion


@sampled("edition", ["classic", "streak", "grand"], 1)
def test_every_way_of_placing_highlights_the_lines_and_then_clears_them(resume_game, edition):
    bot, (slot, row, col) = situations.before_a_clear(edition)
    game, piece = resume_game(bot, touch=True, reduced_motion="reduce"), piece_in(bot, slot)
    fingers, mouse, lines = Fingers(game), game.page.mouse, lines_of(bot, (slot, row, col))
    before = visible_part(bot.state)
    bot.play((slot, row, col))

    def by_mouse():
        with game.dragging(slot, row, col):
            yield

    def by_finger():
        fingers.pick_up(slot)
        fingers.carry_to(row, col)
        yield
        fingers.up()

    def by_hover():
        mouse.click(*game.centre_of(game.slot(slot)))
        centre = game.centre_of(game.square(row + (piece.height - 1) // 2, col + (piece.width - 1) // 2))
        mouse.move(*centre)
        yield
        mouse.click(*centre)

    def by_taps_and_buttons():
        game.page.touchscreen.tap(*game.centre_of(game.slot(slot)))
        game.steer(row, col, lambda direction: game.button(f"Move {direction}").tap(force=True))
        yield
        game.button("Place").tap(force=True)

    def by_keys():
        game.press(str(slot + 1))
        game.steer(row, col)
        yield
        game.press("Enter")

    for method in (by_mouse, by_finger, by_hover, by_taps_and_buttons, by_keys):
        for _ in method():
            assert game.clearing == lines, method.__name__
        assert (game.state, game.clearing) == (visible_part(bot.state), set()), method.__name__
        game.press("u")
        assert game.state == before


def test_a_piece_that_fits_nowhere_is_shaded_until_a_clear_makes_room_and_play_goes_on(resume_game):
    bot, placement = situations.before_a_rescue()
    game = resume_game(bot)
    stuck = [slot for slot, piece in enumerate(bot.state["hand"]) if piece and slot != placement[0]]
    expect(game.slot(placement[0]).locator(".piece")).to_have_css("opacity", "1")
    for slot in stuck:
        expect(game.slot(slot).locator(".piece")).not_to_have_css("opacity", "1")
    game.play(bot.play(placement))
    for slot in stuck:
        expect(game.slot(slot).locator(".piece")).to_have_css("opacity", "1")
    expect(game.page.get_by_role("heading", name="Game over")).to_be_hidden()
    game.play(bot.careful(1))
    assert game.state == visible_part(bot.state)


def test_a_clear_is_covered_in_its_first_frame_and_an_undo_within_that_frame_leaves_no_effect(resume_game):
    bot, (slot, row, col) = situations.before_a_cross()
    game, before = resume_game(bot), visible_part(bot.state)
    game.press(str(slot + 1))
    game.steer(row, col)
    game.page.context.new_cdp_session(game.page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    beams = game.page.evaluate(
        """() => {
          document.querySelector("[data-action=place]").click();
          const beams = document.querySelectorAll(".effects > .beam").length;
          document.querySelector("[data-action=undo]").click();
          return beams;
        }"""
    )
    game.wait_for_words()
    assert beams == 2
    assert (game.state, game.page.locator(".effects > *").count()) == (before, 0)
    expect(game.page.locator(".score")).to_have_text(f"{before['score']:,}")


def test_input_works_in_the_middle_of_a_clear_and_undo_draws_the_right_board(resume_game):
    bot, placement = situations.before_a_clear()
    game, before = resume_game(bot), visible_part(bot.state)
    effects = game.page.locator(".effects > *")
    game.wait_for_animations()
    # With the animation clock stopped, the clear stays under way however slow the machine is.
    game.page.context.new_cdp_session(game.page).send("Animation.setPlaybackRate", {"playbackRate": 0})

    game.play(bot.play(placement))
    assert effects.count() > 0
    game.play(bot.play("undo"))
    assert (game.state, game.drawn_squares, effects.count()) == (before, before["board"], 0)

    game.play(bot.play("redo"))
    for method in ("drag", "tap", "key"):
        assert effects.count() > 0
        game.play(bot.careful(1), by=method)
        assert game.state == visible_part(bot.state)


def test_a_crossing_clear_removes_exactly_its_lines_and_leaves_nothing_drawn(resume_game):
    bot, placement = situations.before_a_cross()
    game = resume_game(bot)
    with game.dragging(*placement):
        assert game.clearing == lines_of(bot, placement)
    bot.play(placement)
    expect(game.page.locator(".effects > *, .floating")).to_have_count(0)
    assert game.drawn_squares == visible_part(bot.state)["board"]

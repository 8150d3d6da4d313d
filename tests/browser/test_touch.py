import pytest
from playwright.sync_api import expect

from tests.browser import situations
from tests.browser.fingers import PHONE_ON_ITS_SIDE, SMALL_PHONE, Fingers
from tests.browser.game_page import PHONE, visible_part
from tests.browser.situations import piece_in, squares_of
from tests.support.bot import Bot

pytestmark = pytest.mark.motion

TABLET = (768, 1024)


def test_the_piece_and_its_preview_float_above_the_finger_and_land_where_the_piece_is(resume_game):
    bot = situations.dealt("square3")
    game = resume_game(bot, size=PHONE, touch=True)
    fingers = Fingers(game)
    fingers.pick_up(0)
    _, finger_y = fingers.carry_to(2, 4)
    game.wait_for_animations()
    floating = game.page.locator(".floating .piece").bounding_box()
    assert (floating["x"], floating["y"]) == pytest.approx(game.point(2, 4), abs=1)
    assert floating["y"] + floating["height"] < finger_y - 30
    assert game.preview("fits") == squares_of(piece_in(bot, 0), 2, 4)
    fingers.up()
    bot.play((0, 2, 4))
    assert game.state == visible_part(bot.state)


@pytest.mark.wide
@pytest.mark.parametrize("size", [SMALL_PHONE, PHONE_ON_ITS_SIDE], ids=["upright", "on its side"])
@pytest.mark.parametrize("edition", ["classic", "grand"])
def test_every_piece_can_reach_every_corner(resume_game, edition, size):
    def kind_of(piece):
        # Only a piece's box bears on its reach, so one of each stands for Grand's many pieces.
        return piece.id if edition == "classic" else (piece.height, piece.width)

    bot = Bot(edition)
    game = resume_game(bot, size=size, touch=True, reduced_motion="reduce")
    fingers, untried = Fingers(game), {kind_of(piece) for piece in bot.edition.pieces.values()}
    while untried:
        for slot in range(3):
            if bot.run.over or not bot.run.position.hand[slot]:
                continue
            if kind_of(piece := piece_in(bot, slot)) not in untried:
                continue
            untried.remove(kind_of(piece))
            game.player.play(bot.commands[game.player.seq :])
            game.expect_state(bot.state)
            fingers.pick_up(slot)
            bottom, right = bot.edition.size - piece.height, bot.edition.size - piece.width
            for corner in ((0, 0), (0, right), (bottom, 0), (bottom, right)):
                fingers.carry_to(*corner)
                assert game.preview() == squares_of(piece, *corner), piece.id
            fingers.cancel()
        bot.careful(1)


@pytest.mark.wide
def test_a_tall_piece_brought_back_to_the_tray_is_not_placed(resume_game):
    bot = situations.dealt("bar5-v")
    game = resume_game(bot, size=SMALL_PHONE, touch=True)
    fingers = Fingers(game)
    fingers.pick_up(0)
    fingers.carry_to(2, 2)
    fingers.move(*game.centre_of(game.slot(0)))
    assert game.preview() == set()
    fingers.up()
    assert (game.state, game.held) == (visible_part(bot.state), None)

    fingers.drag(0, 5, 0)
    bot.play((0, 5, 0))
    assert game.state == visible_part(bot.state)


def test_a_drag_never_scrolls_zooms_or_selects_but_the_rest_of_the_page_scrolls(open_game):
    game = open_game(size=TABLET, touch=True)
    fingers, page = Fingers(game), game.page
    page.evaluate("document.body.style.minHeight = '200vh'")  # As large text can make it.
    fingers.swipe(game.centre_of(game.slot(1)), game.point(4, 5))
    # A second finger spreads away from the first, as in a pinch.
    fingers.down(*game.point(3, 5), finger=1)
    for row in (2, 1, 0):
        fingers.move(*game.point(row, 5), finger=1)
    assert game.preview()
    assert page.evaluate("[scrollY, visualViewport.scale, `${getSelection()}`]") == [0, 1, ""]
    expect(game.slot(1)).to_have_css("user-select", "none")
    fingers.cancel()

    fingers.swipe(game.point(8, 5), game.point(2, 5))
    fingers.up()
    page.wait_for_function("() => scrollY > 0")


def test_a_second_finger_changes_nothing(resume_game):
    bot = situations.dealt("square3")
    bot.play((1, 0, 0))
    game = resume_game(bot, size=PHONE, touch=True)
    fingers, before = Fingers(game), (visible_part(bot.state), 0, squares_of(piece_in(bot, 0), 6, 6))
    fingers.pick_up(0)
    fingers.carry_to(6, 6)
    for target in (game.slot(2), game.square(5, 1), game.button("Undo")):
        fingers.down(*game.centre_of(target), finger=1)
        fingers.up(finger=1)
        assert (game.state, game.held, game.preview()) == before
    fingers.down(*game.centre_of(game.slot(2)), finger=1)
    fingers.move(*game.point(5, 1), finger=1)
    assert (game.state, game.held, game.preview()) == before

    fingers.up()
    fingers.up(finger=1)
    bot.play((0, 6, 6))
    assert (game.state, game.held) == (visible_part(bot.state), None)


def test_a_cancelled_touch_lost_focus_or_a_rotation_returns_the_piece_and_the_next_drag_works(open_game):
    game, bot = open_game(size=PHONE, touch=True), Bot()
    fingers = Fingers(game)

    def lose_focus():
        # A headless window never loses the focus by itself.
        game.page.evaluate("dispatchEvent(new Event('blur'))")

    def rotate():
        game.page.set_viewport_size({"width": PHONE[1], "height": PHONE[0]})

    for interrupt in (fingers.cancel, lose_focus, rotate):
        before = visible_part(bot.state)
        (placement,) = bot.careful(1)
        fingers.pick_up(placement[0])
        fingers.carry_to(*placement[1:])
        assert game.preview("fits")
        interrupt()
        expect(game.page.locator(".floating")).to_have_count(0)
        if interrupt != fingers.cancel:
            fingers.up()
        assert (game.state, game.held, game.preview()) == (before, None, set())

        fingers.drag(*placement)
        assert game.state == visible_part(bot.state)


@pytest.mark.wide
def test_the_whole_slot_picks_up_the_single_square_on_the_smallest_screen(resume_game):
    game = resume_game(situations.dealt("dot"), size=SMALL_PHONE, touch=True)
    fingers, box = Fingers(game), game.slot(0).bounding_box()
    assert min(box["width"], box["height"]) >= 44
    for x in (box["x"] + 5, box["x"] + box["width"] - 5):
        for y in (box["y"] + 5, box["y"] + box["height"] - 5):
            fingers.swipe((x, y), game.point(5, 5), steps=1)
            assert (game.held, len(game.preview("fits"))) == (0, 1)
            fingers.cancel()


@pytest.mark.wide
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

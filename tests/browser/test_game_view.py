import msgspec
import pytest
from playwright.sync_api import expect

from game.rules.edition import Edition
from tests.browser.around import played
from tests.browser.faults import notice
from tests.browser.fingers import PHONE_ON_ITS_SIDE, SMALL_PHONE, Fingers
from tests.browser.game_page import PHONE, visible_part
from tests.browser.situations import before_the_end
from tests.server.forms import upload
from tests.support.bot import Bot
from tests.support.editions import EDITIONS
from tests.support.export_files import export_file, saved_run
from tests.support.width import sampled

pytestmark = pytest.mark.motion


@sampled("size", [SMALL_PHONE, PHONE_ON_ITS_SIDE], ids=["upright", "on its side"])
def test_a_drag_opens_a_view_that_fills_a_small_screen_and_moves_nothing(open_game, size):
    game, bot = open_game(size=size, touch=True), Bot()
    fingers, back, board = Fingers(game), game.button("Back to page"), game.board.bounding_box()
    expect(back).to_be_hidden()
    fingers.pick_up(0)
    expect(back).to_be_visible()
    assert game.board.bounding_box() == board
    fingers.carry_to(2, 3)
    fingers.up()
    bot.play((0, 2, 3))
    assert game.state == visible_part(bot.state)

    for part in ("[data-score]", "[data-board]", ".tray", ".tools", ".pad", ".sections"):
        expect(game.page.locator(part)).to_be_in_viewport(ratio=0.99)
    fingers.swipe(game.point(8, 5), game.point(1, 5))
    fingers.up()
    assert game.page.evaluate("[scrollY, document.documentElement.scrollHeight]") == [0, size[1]]

    back.tap()
    expect(back).to_be_hidden()
    expect(game.page.get_by_role("contentinfo")).to_be_visible()


def test_a_view_too_short_for_the_game_scrolls_to_place_and_to_the_ending(resume_game):
    bot, last = before_the_end()
    game = resume_game(bot, size=(320, 400), touch=True, reduced_motion="reduce")
    fingers = Fingers(game)
    game.press(str(last[0] + 1))
    expect(game.button("Back to page")).to_be_visible()
    expect(game.button("Place")).not_to_be_in_viewport(ratio=1)
    fingers.swipe(game.point(9, 5), game.point(1, 5))
    fingers.up()
    expect(game.button("Place")).to_be_in_viewport(ratio=1)

    game.key(*last)
    expect(game.page.locator(".ending")).to_be_in_viewport(ratio=0.99)


def test_a_split_screen_shows_an_ending_that_is_opened_and_then_the_next_board_with_its_message(resume_game):
    game = resume_game(played(to_the_end=True), size=(360, 360), touch=True, reduced_motion="reduce")
    expect(game.page.locator(".ending")).to_be_in_viewport(ratio=0.99)
    game.page.locator(".ending").get_by_role("button", name="New game").tap()
    for part in (".stats", "[data-board]", ".tray"):
        expect(game.page.locator(part)).to_be_in_viewport(ratio=0.99)
    game.page.evaluate("scrollTo(0, 0)")
    expect(game.page.locator(".message")).to_be_in_viewport(ratio=0.99)


def test_a_scrolled_page_stays_still_until_the_drag_that_opens_the_view_is_over(open_game):
    game, bot = open_game(size=PHONE, touch=True), Bot()
    fingers = Fingers(game)
    game.page.evaluate("scrollTo(0, 120)")
    board = game.board.bounding_box()
    fingers.pick_up(0)
    fingers.carry_to(4, 3)
    assert game.board.bounding_box() == board
    fingers.up()
    bot.play((0, 4, 3))
    assert game.state == visible_part(bot.state)
    expect(game.button("Back to page")).to_be_visible()
    assert game.page.evaluate("scrollY") == 0


def test_placing_opens_the_view_and_escape_backs_out_one_step_at_a_time(open_game):
    game = open_game(size=PHONE)
    back, dialog = game.button("Back to page"), game.page.get_by_role("dialog")
    game.press("1")
    back.click()
    expect(back).to_be_hidden()
    game.press("Enter")
    expect(back).to_be_visible()
    placed = game.state

    game.press("2", "n", "Escape")
    expect(dialog).to_have_count(0)
    assert game.held == 1
    game.press("Escape")
    assert (game.held, back.is_visible()) == (None, True)
    with game.dragging(1, 0, 0):
        game.press("Escape")
    assert (game.state, game.held, back.is_visible()) == (placed, None, True)
    game.press("Escape")
    expect(back).to_be_hidden()

    game.page.set_viewport_size({"width": 1366, "height": 768})
    game.press("2")
    assert (game.held, back.is_visible()) == (1, False), "a large screen needs no game view"


def test_rules_from_a_file_are_called_so_and_new_game_leaves_them(open_game, site, friend):
    player, other = (
        friend(),
        Edition(msgspec.structs.replace(EDITIONS["classic"].rules, line_bonus=(999,) * 6)),
    )
    run = saved_run(Bot().careful(1), revision=other.revision)
    upload(player, export_file([run], {other.revision: msgspec.to_builtins(other.rules)})).raise_for_status()
    game = open_game(f"/runs/{run['run']}/", server=site, player=player)
    title = game.page.locator("h1 .edition-title")
    expect(title).to_have_text("Classic (other rules)")
    expect(notice(game)).to_contain_text("differ from this site")
    game.press("n")
    game.page.get_by_role("dialog").get_by_role("button", name="New game").click()
    expect(title).to_have_text("Classic")
    expect(game.page.locator(".placed")).to_have_text("0 moves")

import msgspec
import pytest
from playwright.sync_api import expect

from game.rules.edition import Edition
from tests.browser.around import played, store
from tests.browser.audits import layout_faults_at
from tests.browser.faults import notice
from tests.browser.fingers import PHONE_ON_ITS_SIDE, SMALL_PHONE, Fingers
from tests.browser.game_page import PHONE, visible_part
from tests.browser.situations import before_the_end
from tests.browser.together import game_on, page_of
from tests.server.forms import upload
from tests.support.bot import Bot
from tests.support.editions import EDITIONS
from tests.support.export_files import export_file, saved_run
from tests.support.puzzles import PUZZLES, address_of
from tests.support.room_actions import begin_round, open_room
from tests.support.width import sampled

MOST_CONTROLS = 6
PAD = ["Move left", "Move up", "Move down", "Move right", "Place"]
LINKS = ["Play", "Puzzles", "Daily", "Friends", "You"]


@sampled("size", [SMALL_PHONE, PHONE_ON_ITS_SIDE], ids=["upright", "on its side"])
@pytest.mark.motion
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

    for part in ("[data-score]", "[data-board]", ".tray", ".tools", ".game-name"):
        expect(game.page.locator(part)).to_be_in_viewport(ratio=0.99)
    fingers.swipe(game.point(8, 5), game.point(1, 5))
    fingers.up()
    assert game.page.evaluate("[scrollY, document.documentElement.scrollHeight]") == [0, size[1]]

    back.tap()
    expect(back).to_be_hidden()
    expect(game.page.get_by_role("navigation", name="Main")).to_be_in_viewport(ratio=0.99)


@pytest.mark.wide
def test_a_view_too_short_for_the_game_scrolls_to_place_and_to_the_ending(resume_game):
    bot, last = before_the_end()
    game = resume_game(bot, size=(320, 400), touch=True)
    fingers = Fingers(game)
    game.press(str(last[0] + 1))
    expect(game.button("Place")).not_to_be_in_viewport(ratio=1)
    fingers.swipe(game.point(9, 5), game.point(1, 5))
    fingers.up()
    expect(game.button("Place")).to_be_in_viewport(ratio=1)

    game.key(*last)
    expect(game.page.locator(".ending")).to_be_in_viewport(ratio=0.99)


@pytest.mark.wide
def test_a_split_screen_shows_an_ending_that_is_opened_and_then_the_next_board_with_its_message(resume_game):
    game = resume_game(played(to_the_end=True), size=(360, 360), touch=True)
    # The page scrolls as each late part of the card comes, and a tap on what moves meanwhile is dropped.
    for late_part in ("no way out", "Also try"):
        expect(game.page.locator(".ending")).to_contain_text(late_part)
    game.expect_save()
    game.wait_for_words()
    expect(game.page.locator(".ending")).to_be_in_viewport(ratio=0.99)
    game.page.locator(".ending").get_by_role("button", name="New game").tap()
    for part in (".stats", "[data-board]", ".tray"):
        expect(game.page.locator(part)).to_be_in_viewport(ratio=0.99)
    game.page.evaluate("scrollTo(0, 0)")
    expect(game.page.locator(".message")).to_be_in_viewport(ratio=0.99)


def test_the_links_give_way_to_five_controls_and_a_tapped_piece_has_the_arrows_in_place_of_the_tools(
    resume_game,
):
    bot, last = before_the_end()
    game = resume_game(bot, size=PHONE, touch=True)
    title, tools = game.page.locator(".edition-title"), game.page.locator(".tools").bounding_box()
    assert game.controls == ["Classic", *LINKS, "Menu", "Undo", "Hint"]
    game.slot(last[0]).tap()
    assert game.controls == ["Menu", *PAD]
    assert game.page.locator(".pad").bounding_box() == tools
    expect(title).to_be_visible()
    game.slot(last[0]).tap()
    assert game.controls == ["Back to page", "Classic", "Menu", "Undo", "Hint"]

    title.tap()
    expect(game.page.get_by_role("dialog", name="Choose a game")).to_be_visible()
    game.press("Escape")
    game.key(*last)
    expect(game.page.get_by_role("navigation", name="Main")).to_be_in_viewport(ratio=0.99)


@sampled("size", [SMALL_PHONE, PHONE, PHONE_ON_ITS_SIDE], 0)
@sampled("path", [address_of(PUZZLES[-1]), "/daily/classic/", "/play/burst/?mode=hunt", "/#afresh"], 3)
def test_no_kind_of_game_shows_more_than_six_controls(open_game, path, size):
    game = open_game(path, size=size, touch=True)
    expect(game.page.locator(".message")).not_to_be_empty()
    for keys in (["f"], ["Enter"], ["p"]):
        game.press(*keys)
        assert len(game.controls) <= MOST_CONTROLS
    with game.agreeing_to("Undo"):
        game.press("p", "u")
    assert len(game.controls) <= MOST_CONTROLS
    game.press("h")
    expect(game.page.locator("[data-hinted], [data-held=hinted]").first).to_be_visible()
    game.press("h")
    expect(game.button("Place")).to_be_visible()
    assert len(game.controls) <= MOST_CONTROLS


@pytest.mark.wide
def test_a_race_opens_in_the_view_and_its_host_has_at_most_six_controls(site, friend, new_device):
    host = friend()
    race = open_room(host, host, friend())
    begin_round(site, host, race)
    game = game_on(page_of(host, new_device(PHONE), race))
    expect(game.page.get_by_role("link", name="Host")).to_be_visible()
    assert game.controls == ["Back to page", "Classic · Race", "Menu", "Host"]
    game.slot(0).click()
    assert game.controls == ["Menu", *PAD]


@pytest.mark.wide
def test_a_challenge_has_at_most_six_controls(friend, new_device):
    maker = friend()
    store(maker, played(to_the_end=True))
    game = game_on(page_of(friend(), new_device(PHONE), maker.share("challenge")))
    expect(game.page.locator("[data-rival-score]")).to_be_visible()
    for key in ("f", "Enter", "f"):
        game.press(key)
        assert len(game.controls) <= MOST_CONTROLS
    expect(game.button("Place")).to_be_visible()
    assert len(game.controls) <= MOST_CONTROLS


def test_a_first_game_of_boxes_says_what_clears_and_shows_no_best_until_it_differs(open_game):
    game, bot = open_game("/play/boxes/?seed=7", size=PHONE), Bot("boxes")
    echo = game.page.locator("[data-stat=best][data-echo]")
    expect(game.page.locator(".message")).to_have_text("Fill a line or a box to clear it.")
    game.play(bot.careful(2))
    game.wait_for_words()
    expect(echo).to_have_count(1)
    game.play(["undo"])
    expect(echo).to_have_count(0)


@pytest.mark.motion
def test_placing_opens_the_view_and_escape_backs_out_one_step_at_a_time(open_game):
    game = open_game(size=PHONE)
    view, dialog = game.page.locator("html.game-view"), game.page.get_by_role("dialog")
    game.press("1", "Escape")
    game.act("back")
    expect(view).to_have_count(0)
    game.press("1", "Enter")
    expect(view).to_have_count(1)
    placed = game.state

    game.press("2", "n", "Escape")
    expect(dialog).to_have_count(0)
    assert game.held == 1
    game.press("Escape")
    assert (game.held, view.is_visible()) == (None, True)
    with game.dragging(1, 0, 0):
        game.press("Escape")
    assert (game.state, game.held, view.is_visible()) == (placed, None, True)
    game.press("Escape")
    expect(view).to_have_count(0)

    game.page.set_viewport_size({"width": 1366, "height": 768})
    game.press("2")
    assert (game.held, view.is_visible()) == (1, False), "a large screen needs no game view"


@pytest.mark.wide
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


@pytest.mark.wide
def test_no_link_is_cut_short_beside_the_board_on_the_smallest_phone(open_game, sqlite_server):
    game = open_game(size=(568, 320))
    # Widths are rounded, so a label that is a fraction too wide shows only in its text's own box.
    cut_short = """(labels) => labels.flatMap((label) => {
      const text = new Range()
      text.selectNodeContents(label)
      const [needed, given] = [text, label].map((each) => each.getBoundingClientRect().width)
      return needed > given + 0.02 ? `${label.textContent} needs ${needed}` : []
    })"""
    for language in ("en", "ar", "de", "es", "fr", "ja", "pt-br", "ru", "zh-hans"):
        game.page.context.add_cookies(
            [{"name": "blockfit_language", "value": language, "url": sqlite_server.url}]
        )
        game.reload()
        assert game.page.locator(".sections .label").evaluate_all(cut_short) == []
        assert layout_faults_at(game.page, [(568, 320)]) == []

"""The first drag, the chooser, How to play, and the dialog that holds the panels."""

import pytest
from playwright.sync_api import expect

from tests.browser.around import choose_game, open_panel, played, show_document
from tests.browser.audits import resize
from tests.browser.fingers import Fingers
from tests.browser.game_page import PHONE
from tests.browser.situations import piece_in, squares_of
from tests.support.bot import Bot
from tests.support.editions import EDITIONS
from tests.support.width import sampled

LESSON = "To play, choose one of your three pieces"
FRAMES = sampled("frame", ["dialog", "page"])


@FRAMES
def test_the_chooser_has_each_editions_picture_and_best_and_then_its_modes(resume_game, frame):
    bot = played(3)
    panel = show_document(resume_game(bot), "Choose a game", frame)
    expect(panel.locator("label")).to_contain_text(["Classic", "Burst", "Boxes", "Streak", "Grand"])
    expect(panel.get_by_role("link")).to_have_text(["Play alone", "Play an opponent"])
    expect(panel.locator("[data-best]:visible")).to_have_text([str(bot.state["score"])])
    for size in ((320, 568), (568, 320), PHONE):
        resize(panel.page, size)
        for edition in EDITIONS:
            expect(panel.locator(f"[data-record={edition}] label")).to_be_in_viewport(ratio=0.99)
        expect(panel.get_by_role("link", name="Play an opponent")).to_be_in_viewport(ratio=0.99)
    panel.locator("summary").click()
    expect(panel.get_by_role("link", name="Zen")).to_have_count(len(EDITIONS))
    expect(panel.get_by_role("link", name="Combo hunt, Classic")).to_have_count(0)
    panel.get_by_role("link", name="Combo hunt, Grand").click()
    expect(panel.page).to_have_title("Grand · Combo hunt · Block Fit")


@pytest.mark.wide
def test_each_edition_keeps_its_own_run(resume_game):
    game, kept = resume_game(played(3)), {}
    kept["Classic"] = game.run, game.state
    for title in ("Grand", "Classic", "Grand"):
        choose_game(game, title.lower())
        expect(game.page).to_have_title(f"{title} · Block Fit")
        expect(game.board).to_be_visible()
        if title not in kept:
            game.press("1", "Enter")
        assert (game.run, game.state) == kept.setdefault(title, (game.run, game.state))
    assert kept["Grand"][1]["score"] > 0


@FRAMES
def test_how_to_play_covers_every_topic_and_each_editions_own_numbers(open_game, frame):
    panel = show_document(open_game(), "How to play", frame)
    for words in (
        *("Drag", "Tap", "Keyboard", "First try, practice and undo", "What is saved, and where"),
        *("Golomb", "polyominoes", "1950s", "1980s", "phone games"),
    ):
        expect(panel).to_contain_text(words)
    tips = ["edges", "Finish lines", "lone holes", "whole hand", "Keep a combo going", "Clear a cross"]
    expect(panel.locator(".tips li:has(svg[role=img])")).to_contain_text(tips)
    for spec in (EDITIONS[name].rules for name in ("grand", "classic")):
        panel.get_by_role("link", name=spec.title, exact=True).click()
        expect(panel.get_by_role("heading", name=f"Scoring in {spec.title}")).to_be_in_viewport()
        expect(panel.locator(".bonuses dd")).to_have_text([str(bonus) for bonus in spec.line_bonus])
        expect(panel.get_by_text("It multiplies the bonus")).to_have_count(int(spec.streak_cap > 1))
        totals = [sum(weights) for weights in zip(*(piece.weights for piece in spec.pieces), strict=True)]
        odds = [
            100 * weight / totals[tier] for piece in spec.pieces for tier, weight in enumerate(piece.weights)
        ]
        shown = [float(text.rstrip("%")) for text in panel.locator(".odds td").all_text_contents()]
        assert shown == pytest.approx(odds, abs=0.051)


def test_you_leads_to_other_panels_and_back_and_closing_gives_the_focus_back(open_game):
    game = open_game()
    address, opener = game.page.url, game.page.get_by_role("link", name="You", exact=True)
    opener.click()
    panel = game.page.locator("dialog.panel")
    back, title = panel.get_by_role("button", name="Back"), panel.locator("#panel-title")
    for way in (["You", "History"], ["You", "How to play"], ["You", "Settings", "Your data"]):
        expect(back).to_be_hidden()
        for name in way[1:]:
            panel.get_by_role("link", name=name).click()
            expect(title).to_have_text(name)
            expect(title).to_be_focused()
        back.click()
        expect(title).to_have_text(way[-2])
    game.button("Close").click()
    expect(opener).to_be_focused()
    assert game.page.url == address


def test_a_link_pressed_the_moment_that_its_panel_appears_opens_in_the_panel(open_game):
    page = open_game().page
    page.evaluate("""() => new MutationObserver((_, observer) => {
      const link = document.querySelector("dialog.panel .ways-on [href*=settings]");
      if (!link) return;
      observer.disconnect();
      link.click();
    }).observe(document.body, { childList: true, subtree: true })""")
    page.get_by_role("link", name="You", exact=True).click()
    expect(page.get_by_role("heading", name="Settings", exact=True)).to_be_visible()
    assert page.locator("dialog.panel[open]").count() == 1


def test_a_panel_that_cannot_load_says_so_and_opens_once_it_can(open_game):
    game = open_game()
    game.page.route("**/help/*", lambda route: route.abort(), times=1)
    game.button("Menu").click()
    game.page.get_by_role("dialog").get_by_role("link", name="How to play").click()
    expect(game.page.locator(".message")).to_contain_text("out of reach")
    expect(open_panel(game, "How to play")).to_contain_text("Golomb")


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


def test_the_guide_is_one_line_is_still_under_reduced_motion_ends_at_a_key_and_never_returns(open_game):
    game = open_game(size=(320, 568))
    guidance = game.page.get_by_text("Drag a piece in")
    expect(guidance).to_be_in_viewport()
    assert guidance.bounding_box()["height"] < 20
    expect(game.page.get_by_role("dialog")).to_have_count(0)
    guide, lesson = game.page.locator(".first-drag"), game.page.get_by_text(LESSON)
    expect(guide.locator(".trail")).to_be_visible()
    expect(guide.locator(".finger")).to_have_css("opacity", "1")
    assert game.page.evaluate("document.getAnimations().length") == 0
    game.press("Tab")
    expect(guide).to_have_count(0)
    assert LESSON in game.page.get_by_role("main").aria_snapshot()

    game.play(Bot().careful(1), by="key")
    expect(lesson).to_have_count(0)
    game.reload()
    expect(guidance).to_have_count(0)
    game.visit(game.page.url.replace("classic", "grand"))
    assert (len(game.state["board"]), guide.count(), lesson.count()) == (12, 0, 0)

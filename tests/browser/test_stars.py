import pytest
from playwright.sync_api import expect

from tests.browser.around import just_before, open_panel, played, show_document
from tests.browser.game_page import DESKTOP

pytestmark = pytest.mark.motion


def test_the_stars_panel_counts_them_explains_each_and_shows_progress_to_three_runs(resume_game):
    game = resume_game(played(20, to_the_end=True))
    earned = game.player.open(game.player.run)["record"]["stars"]
    expect(game.page.locator(".star-count")).to_have_text(f"{len(earned)} / 8")
    for frame in ("dialog", "page"):
        panel = show_document(game, "Stars", frame)
        expect(panel).to_contain_text(f"{len(earned)} / 8")
        expect(panel.get_by_role("listitem").locator("p")).to_have_count(8)
        expect(panel.locator("[data-star=cross]")).to_contain_text("a row and a column with one piece")
        shown = panel.locator("[data-earned]").evaluate_all("all => all.map((star) => star.dataset.star)")
        assert sorted(shown) == earned
        expect(panel.get_by_role("progressbar", name="1 of 3")).to_have_attribute("value", "1")


def test_a_star_is_celebrated_clear_of_the_board_and_tray_and_takes_no_focus(resume_game):
    bot, clearing = just_before(lambda _, after: after["lines"] > 0)
    for size in ((320, 568), DESKTOP):
        game = resume_game(bot, size=size)
        game.key(*clearing)
        cheer = game.page.locator(".message")
        expect(cheer).to_contain_text("New star: First line")
        expect(game.board).to_be_focused()
        expect(game.page.get_by_role("dialog")).to_have_count(0)
        game.wait_for_animations()
        words = cheer.locator("span").bounding_box()
        for box in (game.board.bounding_box(), game.page.locator(".tray").bounding_box()):
            assert any(
                words[start] >= box[start] + box[length] or box[start] >= words[start] + words[length]
                for start, length in (("x", "width"), ("y", "height"))
            )
    expect(open_panel(game, "Stars").locator("[data-star=first-line]")).to_have_attribute("data-earned", "")

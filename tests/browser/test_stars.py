import pytest
from playwright.sync_api import expect

from tests.browser.around import just_before, open_panel, played, show_document, store
from tests.browser.faults import player_of
from tests.browser.game_page import DESKTOP
from tests.support.bot import Bot


def test_the_stars_panel_counts_them_explains_each_and_shows_progress_to_three_runs(resume_game):
    game = resume_game(played(20, to_the_end=True))
    earned = game.player.open(game.player.run)["record"]["stars"]
    expect(game.page.locator(".star-count")).to_have_text(f"{len(earned)} / 8")
    for frame in ("dialog", "page"):
        panel = show_document(game, "Stars", frame)
        expect(panel).to_contain_text(f"{len(earned)} / 8")
        expect(panel.locator("[data-star] p:visible")).to_have_count(8)
        expect(panel.locator("[data-star=cross]")).to_contain_text("a row and a column with one piece")
        shown = panel.locator("[data-star][data-earned]").evaluate_all(
            "all => all.map((star) => star.dataset.star)"
        )
        assert sorted(shown) == earned
        expect(panel.get_by_role("progressbar", name="1 of 3")).to_have_attribute("value", "1")


@pytest.mark.wide
@pytest.mark.motion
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


def test_best_and_stars_follow_data_that_arrives_beside_the_run(open_game, sqlite_server):
    game = open_game()
    game.expect_save()
    best = game.page.locator("[data-stat=best] dd")
    with player_of(game, sqlite_server) as player:
        store(player, bot := played(3, seed=1))
        game.page.evaluate("document.dispatchEvent(new Event('blockfit:data-changed'))")
        expect(best).to_have_text(str(bot.state["score"]))
        # As on the device that made a link, which sends no form when the other one joins.
        store(player, bot := played(12, seed=2))
        game.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(best).to_have_text(str(bot.state["score"]))
        stars = len(player.open(player.run)["record"]["stars"])
    expect(game.page.locator(".star-count")).to_have_text(f"{stars} / 8")
    game.play(Bot().careful(1))
    game.wait_for_words()
    expect(game.page.locator(".message")).not_to_contain_text("New star")

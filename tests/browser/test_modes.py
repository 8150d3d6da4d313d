from playwright.sync_api import expect

from tests.browser.around import figures, just_before, played
from tests.browser.fingers import SMALL_PHONE


def test_zen_hides_score_and_clock_and_shows_how_empty_the_board_is(resume_game):
    bot = played(2, mode="zen")
    game = resume_game(bot)
    game.play(bot.careful(1))
    empty = "".join(bot.state["board"]).count(".")
    assert figures(game) == {"Empty": f"{empty}%", "Calm moves": "3", "Best": "3"}
    menu = game.open_menu()
    expect(menu.locator(".placed")).to_be_visible()
    expect(menu.locator(".clock")).to_be_hidden()
    game.press("Escape")
    expect(game.page.get_by_role("status")).not_to_contain_text("point")
    expect(game.page).to_have_title("Classic · Zen · Block Fit")
    game.press("u")
    assert (figures(game)["Calm moves"], figures(game)["Best"]) == ("2", "3")


def test_streak_hunt_leads_with_the_streak_and_how_long_the_top_multiplier_has_been_held(resume_game):
    bot, fifth = just_before(lambda _, after: after["streak"] == 5, edition="streak", mode="hunt", seed=58)
    game = resume_game(bot, size=SMALL_PHONE)
    assert (figures(game)["Combo"], figures(game)["Moves at ×5"]) == ("4", "0")
    game.play([fifth])
    assert [figures(game)[name] for name in ("Combo", "Moves at ×5", "Best")] == ["5", "1", "5"]
    streak, score = (game.page.locator(f"[data-stat={name}] dd").bounding_box() for name in ("run", "score"))
    assert streak["height"] > 1.5 * score["height"]

"""What a page fetches after its first paint is asked for again if it fails."""

import pytest
from playwright.sync_api import expect

from tests.browser.around import played
from tests.support.width import sampled


@sampled("name", ["game-page.css", "*.game-page.js", "*.shared.*.js", "*.game-page.json"])
def test_a_daily_gets_its_additions_after_a_failed_request(new_device, sqlite_server, name):
    page = new_device(locale="de").new_page()
    page.route(f"**/{name}", lambda route: route.abort(), times=1)
    with page.expect_event("requestfailed"):
        page.goto(f"{sqlite_server.url}/daily/classic/")
    expect(page.locator(".message")).to_contain_text("Bronze ab")
    assert page.evaluate("performance.getEntriesByType('navigation')[0].type") == "navigate"


def test_a_hint_that_could_not_load_says_so_and_comes_when_it_is_asked_for_again(open_game):
    game = open_game()
    game.page.route("**/*input.hint*", lambda route: route.abort())
    game.press("h")
    expect(game.page.locator(".message")).to_have_text("The coach could not be loaded.")
    with game.page.expect_response("**/*input.hint*"):
        game.page.unroute_all()
    game.wait_for_words()
    assert game.held is None
    game.press("h")
    expect(game.page.locator('[data-slot][aria-pressed="true"]')).to_have_count(1)


@pytest.mark.wide
def test_the_menu_works_without_its_late_files(resume_game):
    game = resume_game(played(1, "undo"))
    game.page.route("**/static/**", lambda route: route.abort())
    game.act("redo")
    game.expect_state(played(1).state)


@pytest.mark.wide
def test_a_run_from_another_device_is_saved_once_the_code_that_fetches_its_log_has_come(resume_game):
    bot = played(3)
    game = resume_game(bot)
    game.page.route("**/*reconcile*", lambda route: route.abort())
    game.page.add_init_script("localStorage.clear()")
    game.reload()
    game.play(bot.careful(1))
    game.expect_save("local")
    game.page.unroute_all()
    game.expect_save()
    assert game.player.open(game.run)["state"] == bot.state


@sampled("name", ["main.js", "game.css"])
def test_a_page_whose_own_file_fails_loads_again(new_device, sqlite_server, name):
    page = new_device().new_page()
    page.route(f"**/{name}", lambda route: route.abort(), times=1)
    page.goto(sqlite_server.url)
    expect(page.locator("[data-board]")).to_be_visible()
    expect(page.get_by_role("heading", name="Game over")).to_be_hidden()

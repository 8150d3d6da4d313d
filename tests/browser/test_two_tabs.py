"""Each tab keeps its own game, and they share one clock and one set of settings."""

from playwright.sync_api import expect

from tests.browser.around import open_panel, played
from tests.browser.situations import before_the_end


def test_a_reload_keeps_the_tab_s_own_game(open_game, sqlite_server):
    zen = open_game("/play/streak/?mode=zen")
    zen.press("n")
    zen.expect_save()
    own = zen.run
    other = zen.another_tab(f"{sqlite_server.url}/play/streak/?seed=7")
    other.play(played(1, edition="streak").commands, by="key")
    other.expect_save()
    zen.reload()
    assert zen.run == own


def test_an_ending_outlasts_a_reload_and_play_leads_on_from_it(resume_game, sqlite_server):
    bot, last = before_the_end()
    game = resume_game(bot).visit(f"{sqlite_server.url}/play/")
    ended = game.run
    game.play([last], by="key")
    game.expect_save()
    game.reload()
    assert game.run == ended
    game.page.locator(".sections").get_by_role("link", name="Play").click()
    expect(game.page.locator(".placed")).to_have_text("0 moves")


def test_a_pause_stops_the_clock_and_a_theme_applies_in_every_tab(resume_game, sqlite_server):
    one = resume_game(played(2))
    other = one.another_tab()
    one.press("p")
    expect(other.page.get_by_role("heading", name="Paused")).to_be_visible()
    one.page.wait_for_function(
        "(time) => document.querySelector('.clock').textContent >= time",
        arg=other.page.locator(".clock").text_content(),
    )
    other.press("p")
    expect(one.board).to_be_visible()

    other.page.goto(f"{sqlite_server.url}/puzzles/")
    open_panel(one, "Settings").get_by_text("Dark").click()
    expect(other.page.locator("html")).to_have_attribute("data-theme", "dark")

"""Each tab keeps its own game, and they share one clock."""

import pytest
from playwright.sync_api import expect

from tests.browser.around import played
from tests.browser.situations import before_the_end


@pytest.mark.wide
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


def test_a_pause_stops_the_clock_in_every_tab(resume_game):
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

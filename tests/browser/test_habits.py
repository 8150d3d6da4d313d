"""Games are judged with no visit to Review, and You shows what was found."""

import pytest
from playwright.sync_api import expect

from tests.browser.around import played, store
from tests.browser.audits import axe_faults, layout_faults
from tests.browser.game_page import PHONE
from tests.browser.together import become
from tests.server.forms import export
from tests.support.bot import Bot
from tests.support.process import wait_until


def reports(player):
    return export(player).json()["together"].get("game_reports", [])


def test_an_offline_ending_is_judged_in_the_background_and_agrees_with_its_review(resume_game):
    *commands, before, last = Bot().careless()
    game = resume_game(played(0, *commands[:4], "hint", *commands[4:]))
    game.play([before])
    game.page.locator("link[href*=ending-story]").wait_for(state="attached")
    game.page.context.set_offline(True)
    game.play([last])
    game.page.context.set_offline(False)
    wait_until(lambda: reports(game.player), "a report")
    (report,) = reports(game.player)
    game.page.goto(f"{game.player.url}/runs/{report['run']}/review/")
    expect(game.page.locator("[data-accuracy]")).to_have_attribute("data-accuracy", str(report["accuracy"]))


@pytest.mark.wide
def test_you_catches_up_on_games_from_elsewhere_and_leads_to_a_puzzle(connect, sqlite_server, new_device):
    player = connect(sqlite_server)
    for seed in range(6):
        bot = Bot(seed=seed)
        bot.careless()
        store(player, bot)
    page = become(player, new_device(PHONE)).new_page()
    page.goto(f"{player.url}/you/")
    expect(page.locator(".habit-boards svg")).to_have_count(2)
    page.locator("[data-accuracy-card] summary").click()
    expect(page.locator("[data-accuracy-card] circle")).to_have_count(6)
    assert (layout_faults(page), axe_faults(page)) == ([], [])
    name = page.locator(".habit h2").inner_text()
    page.get_by_role("link", name="Train with puzzles").click()
    expect(page.locator(".game-name")).to_contain_text(name)

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.around import PANELS, open_panel
from tests.browser.game_page import GamePage
from tests.support.bot import Bot
from tests.support.width import by_width

pytestmark = pytest.mark.motion


def test_a_whole_run_and_every_panel_log_no_error_and_ask_no_other_host(new_device, sqlite_server):
    device, complaints, addresses = new_device(), [], []
    device.on("console", lambda message: message.type == "error" and complaints.append(message.text))
    device.on("request", lambda request: addresses.append(request.url))
    device.on("response", lambda response: response.status >= 400 and complaints.append(response.url))
    page = device.new_page()
    page.on("websocket", lambda socket: addresses.append(socket.url))
    policy = page.goto(f"{sqlite_server.url}/play/classic/?seed=7").headers["content-security-policy"]
    assert "default-src 'self'" in policy and "unsafe" not in policy

    game, bot = GamePage(page), Bot()
    game.act("sound")
    game.button("Hint").click()
    expect(page.locator(".run-flags")).to_contain_text("hints")
    game.press("p", "p")
    for number, command in enumerate(bot.careful(by_width(1, 9)) + bot.play("undo", "redo") + bot.careless()):
        game.play([command], by=("drag", "tap")[number % 2])
    game.expect_state(bot.state)
    game.expect_save()
    titles = by_width(["You", "Settings"], PANELS)
    for title in titles:
        open_panel(game, title)
        game.press("Escape")
    page.evaluate(
        "Promise.all([...document.querySelectorAll('link[rel*=icon]')].map((link) => fetch(link.href)))"
    )
    for title in titles:
        page.goto(sqlite_server.url + PANELS[title])

    assert complaints == []
    assert {urlsplit(address).netloc for address in addresses} == {urlsplit(sqlite_server.url).netloc}

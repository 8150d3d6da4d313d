"""The ways that a host puts the game in front of players."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.around import open_panel
from tests.browser.game_page import GamePage
from tests.support.bot import Bot
from tests.support.process import wait_until
from tests.support.server import Server
from tests.support.web_servers import NAME, PREFIX, Caddy, Nginx


@pytest.fixture(scope="module", params=[Nginx, Caddy])
def front(request, tmp_path_factory):
    """An unstarted proxy. The game behind it has no setting but its public address."""
    proxy = request.param(tmp_path_factory.mktemp("proxy"))
    with Server(tmp_path_factory.mktemp("site"), env={"BLOCKFIT_PUBLIC_URL": f"{proxy.url}/"}) as server:
        proxy.game, proxy.upstream = server, server.port
        yield proxy


@contextmanager
def running(proxy, *, strips_websockets=False):
    proxy.strips_websockets = strips_websockets
    with proxy:
        yield


def watched(device):
    """A game page that notes its websockets' replies, and every response."""
    game = GamePage(device.new_page())
    game.frames, game.responses = [], []
    game.page.on("websocket", lambda ws: ws.on("framereceived", lambda text: game.frames.append(text)))
    device.on("response", lambda response: game.responses.append((response.status, response.url)))
    return game


def play_and_reload(game, bot):
    game.play(bot.careful(2))
    game.expect_state(bot.state)
    game.expect_save()
    game.reload()
    game.expect_state(bot.state)


def saved_moves(server, game):
    return server.sql("SELECT seq FROM game_run WHERE uuid=%s", [game.run])[0][0]


def take_a_hint(game):
    game.button("Hint").click()
    expect(game.page.locator('[data-slot][aria-pressed="true"]')).to_have_count(1)
    game.expect_save()


def make_a_link(game):
    open_panel(game, "Settings").get_by_role("link", name="Devices and data").click()
    panel = game.page.get_by_role("dialog", name="Your data")
    panel.get_by_role("button", name="Make a link").click()
    return panel.get_by_role("textbox", name="Link for your other device").input_value()


def test_everything_works_over_tls_under_a_path(front, new_device):
    with running(front):
        device, bot = new_device(service_workers="allow"), Bot()
        game = watched(device).visit(front.url)  # Without its last slash, as people type it.
        game.visit(f"{front.url}/play/classic/?seed=7")
        play_and_reload(game, bot)
        assert saved_moves(front.game, game) == 2
        take_a_hint(game)
        assert game.frames

        link = make_a_link(game)
        assert re.fullmatch(rf"{front.url}/link/[\w-]+/", link)
        other = GamePage(new_device().new_page())
        other.page.goto(link)
        other.button("Continue here").click()
        expect(other.board).to_have_attribute("data-run", game.run)

        assert game.page.evaluate("navigator.serviceWorker.ready.then((it) => it.scope)") == f"{front.url}/"
        assert {(cookie["path"], cookie["secure"]) for cookie in device.cookies()} == {(f"{PREFIX}/", True)}
        assert [pair for pair in game.responses if pair[0] >= 400 or not pair[1].startswith(front.url)] == []
    assert not any(link.split("/")[-2] in log.read_text() for log in front.folder.glob("*.log"))
    # With the proxy gone, only the service worker can show the page.
    game.reload()
    game.expect_state(bot.state)


def test_play_goes_on_over_http_when_the_proxy_strips_websockets(front, new_device):
    with running(front, strips_websockets=True):
        game = watched(new_device()).visit(f"{front.url}/play/classic/?seed=7")
        play_and_reload(game, Bot())
        assert (saved_moves(front.game, game), game.frames) == (2, [])
        assert (200, f"{front.url}/api/play/") in [
            (code, url.partition("?")[0]) for code, url in game.responses
        ]
        wait_until(lambda: "Have the proxy pass the Upgrade" in front.game.log, "advice in the log")


def test_plain_http_under_a_home_network_name_needs_no_setting(sqlite_server, new_device):
    home = f"http://{NAME}:{sqlite_server.port}"
    game = watched(new_device(service_workers="allow")).visit(f"{home}/play/classic/?seed=7")
    assert game.page.evaluate("isSecureContext") is False
    play_and_reload(game, Bot())
    assert saved_moves(sqlite_server, game) == 2
    take_a_hint(game)
    assert game.frames
    assert make_a_link(game).startswith(f"{home}/link/")

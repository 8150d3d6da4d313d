"""The ways that a host puts the game in front of players."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.around import open_panel
from tests.browser.faults import install
from tests.browser.game_page import GamePage
from tests.support.bot import Bot
from tests.support.forked_server import ForkedServer
from tests.support.process import wait_until
from tests.support.web_servers import NAME, PREFIX, Caddy, Nginx, Traefik
from tests.support.width import by_width


def before_a_game(kind, folders):
    """An unstarted proxy. The game behind it has no setting but its public address."""
    proxy = kind(folders.mktemp("proxy"))
    with ForkedServer(folders.mktemp("site"), env={"BLOCKFIT_PUBLIC_URL": f"{proxy.url}/"}) as server:
        proxy.game, proxy.upstream = server, server.port
        yield proxy


@pytest.fixture(scope="module", params=by_width([Nginx], [Nginx, Caddy, Traefik]))
def front(request, tmp_path_factory):
    yield from before_a_game(request.param, tmp_path_factory)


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
    open_panel(game, "Settings").get_by_role("link", name="Your data").click()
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
        assert {cookie["path"] for cookie in device.cookies()} == {f"{PREFIX}/"}
        # A Secure preference would be shut to a site on plain http under the same name.
        assert {cookie["name"] for cookie in device.cookies() if not cookie["secure"]} == {"blockfit_zone"}
        assert [pair for pair in game.responses if pair[0] >= 400 or not pair[1].startswith(front.url)] == []
    assert not any(link.split("/")[-2] in log.read_text() for log in front.folder.glob("*.log"))
    # With the proxy gone, only the service worker can show the page.
    game.reload()
    game.expect_state(bot.state)
    game.page.locator(".sections").get_by_role("link", name="Puzzles").click()
    game.page.locator("a[data-puzzle]").first.click()
    expect(game.page.locator("[data-board] [data-filled]").first).to_be_visible()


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


@pytest.fixture(scope="module")
def nginx(tmp_path_factory):
    yield from before_a_game(Nginx, tmp_path_factory)


@pytest.mark.parametrize("step", [1, -1], ids=["the path first", "the root first"])
@pytest.mark.wide
def test_two_sites_on_one_host_name_keep_their_own_players(nginx, start_server, new_device, step):
    root_url = nginx.url.removesuffix(PREFIX)
    root = start_server(env={"BLOCKFIT_PUBLIC_URL": root_url})
    nginx.additions = f"location / {{ proxy_pass {root.url}; proxy_set_header Host $http_host; }}"
    sites = [(nginx.url, Bot(), 1), (root_url, Bot(), 2)][::step]
    with running(nginx):
        game = GamePage(new_device(service_workers="allow").new_page())
        for url, bot, moves in sites:
            game.visit(f"{url}/play/classic/?seed=7").play(bot.careful(moves))
            game.expect_save()
            own_worker = "(url) => navigator.serviceWorker.controller?.scriptURL === url"
            game.page.wait_for_function(own_worker, arg=f"{url}/service-worker.js")
        for url, bot, _ in sites:
            game.visit(f"{url}/").expect_state(bot.state)
            assert make_a_link(game).startswith(f"{url}/link/")
            exported = game.page.evaluate(
                "(url) => fetch(url).then((it) => it.json())", f"{url}/data/export/"
            )
            assert [len(run["commands"]) for run in exported["runs"]] == [len(bot.commands)]
    for url, bot, _ in sites:
        game.visit(f"{url}/").expect_state(bot.state)


@pytest.mark.wide
def test_another_app_under_the_game_s_path_keeps_its_own_error_page(nginx, new_device):
    nginx.additions = f'location {PREFIX}/wiki/ {{ default_type text/html; return 503 "Back at noon"; }}'
    with running(nginx):
        game = GamePage(new_device(service_workers="allow").new_page()).visit(f"{nginx.url}/")
        install(game)
        game.page.goto(f"{nginx.url}/wiki/")
        expect(game.page.locator("body")).to_have_text("Back at noon")


@pytest.mark.wide
def test_forms_work_when_the_proxy_forbids_referrers(nginx, new_device):
    nginx.additions = "proxy_hide_header Referrer-Policy; add_header Referrer-Policy no-referrer always;"
    with running(nginx):
        game = GamePage(new_device().new_page()).visit(f"{nginx.url}/play/classic/?seed=7")
        play_and_reload(game, Bot())
        other = GamePage(new_device().new_page())
        other.page.goto(make_a_link(game))
        with other.page.expect_request(lambda request: request.method == "POST") as posted:
            other.button("Continue here").click()
        # Not null, since plain http has nothing else to tell our forms by.
        assert posted.value.header_value("origin") == nginx.url.removesuffix(PREFIX)
        expect(other.board).to_have_attribute("data-run", game.run)


@pytest.mark.parametrize("gate", ["cookie", "basic"])
@pytest.mark.wide
def test_behind_a_sign_in_the_offline_copy_is_kept_and_holds_nobody_s_data(nginx, new_device, gate):
    (nginx.folder / "users").write_text("me:{PLAIN}secret\n")
    nginx.additions = {
        "cookie": 'if ($cookie_gate != "open") { return 401; }',
        "basic": f"auth_basic Games; auth_basic_user_file {nginx.folder}/users;",
    }[gate]
    kept_games = """async () => (await caches.match("games/?edition=classic", { ignoreVary: true })).text()"""
    with running(nginx):
        device = new_device(
            service_workers="allow", http_credentials={"username": "me", "password": "secret"}
        )
        device.add_cookies([{"name": "gate", "value": "open", "url": nginx.url.removesuffix(PREFIX)}])
        game, bot = GamePage(device.new_page()).visit(f"{nginx.url}/"), Bot()
        install(game)
        newcomer_s = game.page.evaluate(kept_games)
        assert '"Block Fit"' in device.new_cdp_session(game.page).send("Page.getAppManifest")["data"]

        game.visit(f"{nginx.url}/play/classic/?seed=7").play(bot.careful(8))
        game.expect_save()
        # The game registers the worker a while after it opens, which could start an install in mid-removal.
        game.page.goto(f"{nginx.url}/help/")
        game.page.evaluate("""async () => {
          await (await navigator.serviceWorker.ready).unregister();
          for (const name of await caches.keys()) await caches.delete(name);
        }""")
        game.page.goto("about:blank")
        install(game.visit(f"{nginx.url}/"))
        own = 'fetch("games/?edition=classic", { headers: { "HX-Request": "true" } }).then((it) => it.text())'
        assert game.page.evaluate(kept_games) == newcomer_s != game.page.evaluate(own)
    game.reload()
    game.expect_state(bot.state)

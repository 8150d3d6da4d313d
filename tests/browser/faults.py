"""Helpers for tests that break the network, the server or the browser's storage."""

import re

from tests.browser.game_page import GamePage
from tests.support.client import Client
from tests.support.process import wait_until

SEED_7 = "/play/classic/?seed=7"

_QUEUE = """async (commands) => {
  const files = document.querySelector("script[type=module]").src;
  const load = (name) => import(new URL(`../${name}`, files));
  const [{ Client }, { RunStore }, { storage }] = await Promise.all(
    ["sync/client.js", "sync/run-store.js", "lib/site.js"].map(load));
  const replica = new RunStore(storage).load(document.querySelector("[data-board]").dataset.run);
  const client = new Client(storage, {}, replica, {});
  for (const command of commands) client.play(...(command.pop ? ["place", command] : [command]));
}"""


def queue_commands(game, commands):
    """Fills the outbox through the page's own modules, far faster than by tapping. Nothing is sent."""
    game.page.evaluate(_QUEUE, commands)


def player_of(game, server):
    """A protocol client with this browser's cookie, going straight to the server."""
    cookies = game.page.context.cookies()
    return Client(server.url, "http", cookie="; ".join(f"{each['name']}={each['value']}" for each in cookies))


def on_server(game, server, run=None):
    """The server's session, with its commands, for the run on show or another of the player's."""
    with player_of(game, server) as player:
        return player.open(run or game.run, since=0)


def expect_saved(game, server, bot):
    """The page and the server both have exactly the bot's run."""
    game.expect_state(bot.state)
    game.expect_save()
    session = on_server(game, server)
    assert (session.get("seq"), session.get("state")) == (len(bot.commands), bot.state)


def play_saved(game, commands):
    game.play(commands)
    game.expect_save()


def come_online(game):
    """What a browser does when its network returns. It spares a test the wait for the next retry."""
    game.page.evaluate("dispatchEvent(new Event('online'))")


def reopen(game, url):
    """Closes the tab, and opens a new one in the same browser."""
    device = game.page.context
    game.page.close()
    return GamePage(device.new_page()).visit(url)


def stored_keys(game, start=""):
    names = game.page.evaluate("Object.keys(localStorage)")
    return sorted(name for name in names if name.startswith(f"blockfit:1:/{start}"))


def notice(game):
    return game.page.locator(".notice")


def forked_run(game):
    """The id of the run that the notice offers to open."""
    address = notice(game).get_by_role("link", name="Open it").get_attribute("href")
    return re.search(r"/runs/(.+)/", address)[1]


def new_game(game):
    old = game.run
    game.act("new")
    if game.run == old:
        game.page.get_by_role("dialog").get_by_role("button", name="New game").click()
    assert game.run != old


def place_anywhere(game):
    game.press("1", "Enter")


def install(game):
    """Waits until the service worker has the whole release and is in charge of the page."""
    game.page.wait_for_function("() => navigator.serviceWorker.controller")


_SUCCESSOR = """async () => {
  const registration = await navigator.serviceWorker.ready;
  if (registration.waiting) await new Promise((resolve) => setTimeout(resolve, 1000));
  const { installing, waiting, active } = registration;
  return (installing ?? waiting ?? active).state;
}"""


def await_new_service_worker(page):
    """Waits until a service worker that has begun to install is in charge.

    A request during the handover restarts the old one, and Chromium then waits for it to stop again.
    One that Playwright is attached to does not stop when idle, so it is stopped here.
    """
    browser = page.context.new_cdp_session(page)
    browser.send("ServiceWorker.enable")

    def is_in_charge():
        state = page.evaluate(_SUCCESSOR)
        if state == "installed":
            browser.send("ServiceWorker.stopAllWorkers")
        return state == "activated"

    wait_until(is_in_charge, "the new service worker")
    browser.detach()

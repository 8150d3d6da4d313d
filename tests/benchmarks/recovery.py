"""How fast the page recovers from network faults, in Chromium: python -m tests.benchmarks.recovery"""

import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial

from playwright.sync_api import Browser, Page, sync_playwright

from tests.browser.faults import SEED_7, expect_saved, play_saved, queue_commands
from tests.browser.game_page import GamePage
from tests.support.bot import Bot
from tests.support.process import wait_until
from tests.support.programs import require_program
from tests.support.proxy import Proxy
from tests.support.server import Server

REPEATS = 3
QUEUED = 2_000

Trial = Callable[[Page, Proxy], float]


def seconds_until_saved(game: GamePage, start: float, proxy: Proxy, bot: Bot) -> float:
    game.page.wait_for_function("() => document.querySelector('[data-save=saved]')")
    seconds = time.perf_counter() - start
    expect_saved(game, proxy.server, bot)
    return seconds


def half_open(page: Page, proxy: Proxy) -> float:
    """From the move to its being saved over a new connection."""
    bot, game = Bot(), GamePage(page).visit(proxy.url + SEED_7)
    wait_until(lambda: proxy.sockets_opened, "the socket")
    play_saved(game, bot.careful(1))
    proxy.black_hole()
    start = time.perf_counter()
    game.play(bot.careful(1))
    return seconds_until_saved(game, start, proxy, bot)


def catch_up(page: Page, proxy: Proxy) -> float:
    """From asking for the page, with a full outbox."""
    bot, game = Bot(), GamePage(page).visit(proxy.url + SEED_7)
    game.expect_save()
    queue_commands(game, [])  # Loads its modules while there is a network.
    proxy.go_down()
    queue_commands(game, bot.careful(QUEUED))
    page.goto("about:blank")
    proxy.mend()
    start = time.perf_counter()
    return seconds_until_saved(game.visit(proxy.url), start, proxy, bot)


def over_http(websockets: str, page: Page, proxy: Proxy) -> float:
    """From asking for the page to its first move being saved."""
    proxy.websockets = websockets
    bot, start = Bot(), time.perf_counter()
    game = GamePage(page).visit(proxy.url + SEED_7)
    game.play(bot.careful(1))
    return seconds_until_saved(game, start, proxy, bot)


TRIALS: dict[str, Trial] = {
    "Recovery: notice a half-open socket and save the move (target 10 s)": half_open,
    f"Recovery: catch up {QUEUED:,} queued commands (target 5 s)": catch_up,
    "Recovery: continue over HTTP, websockets refused (target 5 s)": partial(over_http, "refuse"),
    "Recovery: continue over HTTP, websockets hanging (target 5 s)": partial(over_http, "hang"),
}


def time_once(browser: Browser, server: Server, trial: Trial) -> float:
    with Proxy(server) as proxy, browser.new_context(service_workers="block") as device:
        return trial(device.new_page(), proxy)


def measure() -> list[tuple[str, str]]:
    """Medians, on SQLite with rate limits on."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=require_program("chromium")) as browser,
    ):
        return [
            (name, f"{statistics.median(time_once(browser, server, trial) for _ in range(REPEATS)):.1f} s")
            for name, trial in TRIALS.items()
        ]


if __name__ == "__main__":
    for row in measure():
        print(*row, sep=": ")

"""A first visit on slow 4G: the time from asking for the page until a piece can be picked up."""

from playwright.sync_api import sync_playwright

from tests.benchmarks.page import new_phone
from tests.benchmarks.rig import percentile, serving
from tests.browser.game_page import GamePage
from tests.support.programs import require_program

VISITS = 7
SLOW_4G = {"offline": False, "latency": 150, "downloadThroughput": 1.6e6 / 8, "uploadThroughput": 750e3 / 8}

# The script that deals the hand also takes input, so the game is playable once that frame is drawn.
_WATCH = """window.playable = new Promise((resolve) => {
  const look = () => document.querySelector("[data-slot][data-piece]")
    ? setTimeout(() => resolve(performance.now()))
    : requestAnimationFrame(look);
  requestAnimationFrame(look);
})"""


def seconds_until_playable(browser, url, slowdown):
    with new_phone(browser) as device:
        game = GamePage(device.new_page())
        session = device.new_cdp_session(game.page)
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", SLOW_4G)
        session.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        game.page.add_init_script(_WATCH)
        game.page.goto(url)
        seconds = game.page.evaluate("playable") / 1000
        game.slot(0).tap()
        assert game.held == 0
    return seconds


def measure():
    with (
        serving() as server,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=require_program("chromium")) as browser,
    ):
        for row, slowdown in (("First visit on slow 4G", 1), ("The same, on a CPU 4 times slower", 4)):
            times = [seconds_until_playable(browser, f"{server.url}/", slowdown) for _ in range(VISITS)]
            yield row, f"median {percentile(times, 0.5):.2f} s, slowest {max(times):.2f} s"

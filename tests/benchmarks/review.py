"""How fast a review opens and is analysed, in Chromium: python -m tests.benchmarks.review"""

import statistics
import tempfile

from playwright.sync_api import Browser, sync_playwright

from tests.benchmarks.rig import long_run
from tests.support.client import Client
from tests.support.editions import EDITIONS
from tests.support.programs import require_program
from tests.support.server import Server

REPEATS = 3
LONG_RUN = 10_000

# Times count from the start of navigation. Chromium reports a task only if it takes over 50 ms.
_WATCH = """
window.times = { tasks: [] };
new PerformanceObserver((list) => times.tasks.push(...list.getEntries())).observe({ type: "longtask" });
new MutationObserver(() => {
  if (document.querySelector(".replay:not([hidden])")) times.opened ??= performance.now();
  if (document.querySelector(".verdict[data-mark]")) times.decided ??= performance.now();
  if (document.querySelector(".analysis[data-done]")) times.analysed ??= performance.now();
}).observe(document, {
  subtree: true,
  attributeFilter: ["hidden", "data-mark", "data-done"],
});
"""
_READ = """() => {
  const { tasks, ...moments } = times;
  const meanwhile = tasks.filter((task) => task.startTime > times.opened);
  return { ...moments, longest: Math.max(0, ...meanwhile.map((task) => task.duration)) };
}"""


def store_run(player: Client, edition: str, length: int) -> str:
    player.open(edition=edition)
    player.play(long_run(edition, length))
    return player.run


def time_review(browser: Browser, player: Client, run: str, until: str) -> dict[str, float]:
    """Median milliseconds, each time in a browser that holds neither the run nor any of the files."""
    name, _, value = player.cookie.partition("=")
    samples = []
    for _ in range(REPEATS):
        with browser.new_context(service_workers="block") as device:
            device.add_cookies([{"name": name, "value": value, "url": player.url}])
            page = device.new_page()
            page.add_init_script(_WATCH)
            page.goto(f"{player.url}/runs/{run}/review/")
            page.wait_for_function(f"() => times.{until}", polling=100, timeout=120_000)
            samples.append(page.evaluate(_READ))
    keys = set.intersection(*map(set, samples))
    return {key: statistics.median(sample[key] for sample in samples) for key in keys}


def measure() -> list[tuple[str, str]]:
    rows, longest = [], 0.0
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        Client(server.url, "http") as player,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=require_program("chromium")) as browser,
    ):
        for edition in EDITIONS.values():
            times = time_review(browser, player, store_run(player, edition.id, 300), "analysed")
            seconds = (times["analysed"] - times["opened"]) / 1000
            rows.append((f"Review: analyse 100 hands of {edition.rules.title}", f"{seconds:.2f} s"))
            longest = max(longest, times["longest"])
        rows.append(("Review: longest task meanwhile", f"{longest:.0f} ms" if longest else "under 50 ms"))
        times = time_review(browser, player, store_run(player, "classic", LONG_RUN), "decided")
        rows.append((f"Review: open {LONG_RUN:,} placements", f"{times['opened'] / 1000:.2f} s"))
        rows.append(("Review: show the moment that decided them", f"{times['decided'] / 1000:.2f} s"))
    return rows


if __name__ == "__main__":
    for row in measure():
        print(*row, sep=": ")

"""The game page in Chromium: its weight, the time from release to paint, and a long sitting."""

import time

from playwright.sync_api import sync_playwright

from tests.benchmarks.rig import long_run, percentile, serving
from tests.browser.fingers import Fingers
from tests.browser.game_page import PHONE, GamePage
from tests.support.editions import ROOT
from tests.support.programs import require_program
from tests.support.proxy import Proxy

FRAME_MS = 1000 / 60
RUN = "/play/{}/?seed=7"
ROUND_TRIP_SECONDS = 0.3
DRAGS = 60
AIM_SECONDS = 0.08
SECONDS_BETWEEN_DRAGS = 0.5
SITTING = 5_000
WARMED_UP = 1_000
LOCALES = ["en", *sorted(path.stem.replace("_", "-") for path in ROOT.glob("game/locale/*.po"))]

# Event Timing runs from the touch to the frame on screen, in steps of 8 ms, and omits what is under 16.
_WATCH = """() => {
  Object.assign(window, { paints: [], tasks: [] });
  new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration)))
    .observe({ type: "longtask" });
  const releases = (list) => list.getEntriesByName("pointerup").map((release) => release.duration);
  new PerformanceObserver((list) => paints.push(...releases(list)))
    .observe({ type: "event", durationThreshold: 16 });
}"""
# The least that a page can do with a drag, to show how much of the wait is the machine's.
_BARE_PAGE = """<meta name="viewport" content="width=device-width">
<body style="margin: 0; height: 100vh; touch-action: none">
<div style="width: 100px; height: 100px; background: red; will-change: transform"></div>
<script>
  const { style } = document.querySelector("div");
  onpointermove = ({ x, y }) => { style.transform = `translate(${x}px, ${y}px)` };
  onpointerup = ({ timeStamp }) => { style.background = `hsl(${timeStamp} 50% 50%)` };
</script>"""
_PLAY = """async (placements) => {
  for (const [index, [slot, row, col]] of placements.entries()) {
    const tray = document.querySelector(`[data-slot="${slot}"]`);
    tray.click();
    const [height, width] = ["--rows", "--cols"].map((name) => tray.firstChild.style.getPropertyValue(name));
    const [down, right] = [row + ((height - 1) >> 1), col + ((width - 1) >> 1)];
    document.querySelector(`[data-row="${down}"][data-col="${right}"]`).click();
    if (index % 3 === 0) await new Promise(requestAnimationFrame);
  }
}"""


def new_phone(browser, locale="en"):
    viewport = {"width": PHONE[0], "height": PHONE[1]}
    return browser.new_context(
        viewport=viewport, has_touch=True, is_mobile=True, service_workers="block", locale=locale
    )


def weight(browser, url, locale):
    with new_phone(browser, locale) as device:
        page, requests = device.new_page(), []
        page.on("requestfinished", lambda request: requests.append(request))
        page.goto(url)
        page.wait_for_timeout(3_000)
        sizes = [request.sizes() for request in requests]
    bodies, headers = (
        sum(size[f"response{part}Size"] for size in sizes) / 1000 for part in ("Body", "Headers")
    )
    return f"{bodies:.1f} KB gzipped in {len(sizes)} requests, plus {headers:.1f} KB of headers"


def release(fingers):
    """At a brisk player's pace. Nothing polls the page meanwhile, as that would be work of its own."""
    time.sleep(AIM_SECONDS)
    fingers.up()
    time.sleep(SECONDS_BETWEEN_DRAGS)


def drag(fingers, slot, row, col):
    fingers.pick_up(slot)
    for short in (1, 0.5, 0.2, 0):
        fingers.carry_to(row + short, col)
    release(fingers)


def slowed_and_watched(game):
    fingers = Fingers(game)
    fingers.session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    game.page.evaluate(_WATCH)
    return fingers


def describe_paints(page, releases):
    paints, tasks = page.evaluate("[paints, tasks]")
    paints += [16] * (releases - len(paints))
    usual, slowest = percentile(paints, 0.5), percentile(paints, 0.95)
    longest = (
        f"{len(tasks)} tasks over 50 ms, the longest {max(tasks):.0f} ms" if tasks else "no task over 50 ms"
    )
    return f"median {usual:.0f} ms, p95 {slowest:.0f} ms ({slowest / FRAME_MS:.1f} frames); {longest}"


def input_to_paint(browser, server, edition):
    placements = long_run(edition, DRAGS)[:DRAGS]
    # A proxy, because the browser's own throttling lets websocket messages through at once.
    with Proxy(server, delay=ROUND_TRIP_SECONDS / 2) as proxy, new_phone(browser) as device:
        game = GamePage(device.new_page()).visit(proxy.url + RUN.format(edition))
        game.expect_save()
        fingers = slowed_and_watched(game)
        for placement in placements:
            drag(fingers, *placement)
        assert game.page.locator(".placed").inner_text() == f"{len(placements)} moves"
        return describe_paints(game.page, len(placements))


def input_to_paint_when_bare(browser):
    with new_phone(browser) as device:
        page = device.new_page()
        page.set_content(_BARE_PAGE)
        fingers = slowed_and_watched(GamePage(page))
        for _ in range(DRAGS):
            fingers.swipe((100, 600), (150, 300), steps=5)
            release(fingers)
        return describe_paints(page, DRAGS)


def long_sitting(browser, url, placements):
    with new_phone(browser) as device:
        game = GamePage(device.new_page()).visit(url)
        session, readings = device.new_cdp_session(game.page), []
        for part in (placements[:WARMED_UP], placements[WARMED_UP:]):
            game.page.evaluate(_PLAY, part)
            game.expect_save()
            game.wait_for_animations()
            session.send("HeapProfiler.collectGarbage")
            heap = session.send("Runtime.getHeapUsage")["usedSize"] / 1e6
            readings.append(f"{heap:.1f} MB and {session.send('Memory.getDOMCounters')['nodes']:,} nodes")
        assert game.page.locator(".placed").inner_text() == f"{len(placements):,} moves"
    return f"{readings[0]} after {WARMED_UP:,} placements, {readings[1]} after {len(placements):,}"


def measure():
    with (
        serving() as server,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=require_program("chromium")) as browser,
    ):
        for locale in LOCALES:
            yield f"Page weight, {locale}", weight(browser, f"{server.url}/", locale)
        for edition in ("classic", "burst"):
            yield f"Input to paint, {edition.title()}", input_to_paint(browser, server, edition)
        yield "Input to paint, on a page of one square", input_to_paint_when_bare(browser)
        yield (
            "A long sitting",
            long_sitting(browser, server.url + RUN.format("classic"), long_run("classic", SITTING)[:SITTING]),
        )

"""Real Chromium against a real `blockfit serve`. A test fails if its pages throw, and leaves screenshots."""

import re
from contextlib import ExitStack
from functools import partial

import pytest
from playwright.sync_api import Locator, Page, expect, sync_playwright

from tests.browser.game_page import DESKTOP, GamePage
from tests.browser.painting import LEAVE_UNPAINTED, with_paint
from tests.browser.together import become, site_for
from tests.support.bot import Bot
from tests.support.clocked import clocked_server
from tests.support.editions import ROOT
from tests.support.process import PATIENCE
from tests.support.programs import require_program
from tests.support.proxy import Proxy
from tests.support.width import by_width

expect.set_options(timeout=PATIENCE * 500)

CHROMIUM_FLAGS = [
    "--disable-background-networking",
    # Plain http under a name that is not localhost is no secure context, as on a home network.
    "--host-resolver-rules=MAP blockfit.test 127.0.0.1",
    # The proxies have self-signed certificates, and a context's own option does not reach service workers.
    "--ignore-certificate-errors",
]
# No page of ours can tell that these are off: a process started in advance, a new frame for each document,
# a second process for each tab as it leaves about:blank, and the allocator's guards.
COSTLY_FEATURES = [
    "SpareRendererForSitePerProcess",
    "RenderDocument",
    "CrossOriginOpenerPolicy",
    "BackgroundResourceFetch",
    "PartitionAllocBackupRefPtr",
    "PartitionAllocEventuallyZeroFreedMemory",
    "PartitionAllocMemoryReclaimer",
    "PartitionAllocSchedulerLoopQuarantine",
]


@pytest.fixture(scope="session", autouse=True)
def _measure_only_what_is_shown():
    """Playwright's `bounding_box` gives None for an element that is not drawn yet. Here it waits for it."""
    measure = Locator.bounding_box

    def measure_when_shown(locator, **options):
        while (box := measure(locator, **options)) is None:
            locator.wait_for(state="visible", **options)
        return box

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Locator, "bounding_box", measure_when_shown)
        yield


@pytest.fixture(scope="session", autouse=True)
def _paint_for_screenshots():
    with pytest.MonkeyPatch.context() as patch:
        for subject in (Page, Locator):
            patch.setattr(subject, "screenshot", with_paint(subject.screenshot))
        yield


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def browser(playwright):
    launch = partial(playwright.chromium.launch, executable_path=require_program("chromium"))
    # Chromium reads only the last such flag, so it must repeat the features that Playwright turns off.
    with launch(args=CHROMIUM_FLAGS) as plain:
        command = plain.new_browser_cdp_session().send("SystemInfo.getInfo")["commandLine"]
    features = [*re.findall(r"--disable-features=(\S+)", command), *COSTLY_FEATURES]
    chromium = launch(args=[*CHROMIUM_FLAGS, f"--disable-features={','.join(features)}"])
    yield chromium
    chromium.close()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    item.has_failed = getattr(item, "has_failed", False) or report.failed
    return report


def pytest_collection_modifyitems(items):
    """Tests that share an offline copy stay together, so that one worker installs it."""
    for item in items:
        if "installable" in item.fixturenames:
            item.add_marker("early")


def _new_context(browser, size=DESKTOP, *, touch=False, painted=False, **options):
    viewport = {"width": size[0], "height": size[1]}
    context = browser.new_context(viewport=viewport, has_touch=touch, is_mobile=touch, **options)
    context.set_default_timeout(PATIENCE * 1000)
    if not painted:
        context.add_init_script(LEAVE_UNPAINTED)
    return context


@pytest.fixture
def _watch(request):
    """`_watch(context, close)` notes what its pages throw, and calls `close` after the test."""
    closers, errors = {}, []

    def watch(context, close):
        context.on("weberror", lambda thrown: errors.append(thrown.error.stack or thrown.error.message))
        closers[context] = close

    yield watch
    with ExitStack() as stack:
        for close in closers.values():
            stack.callback(close)
        if request.node.has_failed:
            name = re.sub(r"\W+", "-", request.node.name)[:120]
            for number, page in enumerate(page for context in closers for page in context.pages):
                page.screenshot(path=ROOT / "test-results" / f"{name}-{number}.png")
        # A route handler that is still at work would throw into the next test.
        for routed in [each for context in closers for each in (*context.pages, context)]:
            routed.unroute_all(behavior="ignoreErrors")
    assert errors == []


@pytest.fixture
def new_device(browser, request, _watch):
    """Makes a browser with its own cookies and storage: `new_device(size, touch=, **playwright_options)`."""
    # Without a graphics card animations are costly, so they run only in tests marked `motion`.
    motion = "no-preference" if request.node.get_closest_marker("motion") else "reduce"

    def make(size=DESKTOP, **options):
        options = {"service_workers": "block", "reduced_motion": motion, **options}
        context = _new_context(browser, size, **options)
        _watch(context, context.close)
        return context

    return make


@pytest.fixture(scope=by_width("session", "function"))
def _offline_copy(browser, sqlite_server):
    """Installing costs as much as three tests, so only at full width does each test do it afresh."""
    with Proxy(sqlite_server) as proxy, _new_context(browser, reduced_motion="reduce") as context:
        yield context, proxy


@pytest.fixture
def installable(_offline_copy, _watch):
    """A new player's blank tab, in a browser that keeps an offline copy, and the proxy that it comes from."""
    context, proxy = _offline_copy

    def close():
        for page in context.pages:
            page.close()
        proxy.go_down()  # No late answer may set a cookie.

    page = context.new_page()
    _watch(context, close)
    wipe = {"origin": proxy.url, "storageTypes": "local_storage,cookies"}
    context.new_cdp_session(page).send("Storage.clearDataForOrigin", wipe)
    proxy.mend()
    return GamePage(page), proxy


@pytest.fixture
def open_game(new_device, request):
    """Opens the game for a new player: `open_game(path, server=, player=, size=, touch=, ...)`.

    `player` is a protocol `Client` whose cookie the browser takes over, to start from a prepared run.
    """

    def open_(path="/play/classic/?seed=7", *, server=None, player=None, **options):
        server = server or request.getfixturevalue("sqlite_server")
        device = new_device(**options)
        if player:
            become(player, device, server.url)
        return GamePage(device.new_page()).visit(server.url + path)

    return open_


@pytest.fixture
def resume_game(open_game, connect, sqlite_server):
    """Opens the run that a bot has played so far. The game's `player` is the client that prepared it."""

    def resume(bot, **options):
        player = connect(sqlite_server)
        player.open(edition=bot.edition.id, mode=bot.run.mode, seed=bot.run.seed)
        player.play(bot.commands)
        game = open_game(f"/runs/{player.run}/", player=player, **options)
        game.player = player
        return game

    return resume


@pytest.fixture(scope="session")
def shared_site(request):
    with clocked_server(request, "sqlite") as server:
        first_day = server.now.date()
        yield server
        assert server.now.date() == first_day, "Mark a file that changes the day `own_site`."


@pytest.fixture(scope="module")
def site(request):
    """A server whose clock its tests set."""
    with site_for(request, "sqlite") as server:
        yield server


@pytest.fixture
def today():
    """Here a test moves the clock itself."""


@pytest.fixture
def start_proxy(request):
    """Makes proxies that close with the test: `start_proxy(server=the shared one, websockets="pass")`."""
    with ExitStack() as stack:
        yield lambda server=None, **options: stack.enter_context(
            Proxy(server or request.getfixturevalue("sqlite_server"), **options)
        )


@pytest.fixture
def proxy(start_proxy):
    return start_proxy()


@pytest.fixture
def bot():
    return Bot()

"""A double press on any button or link does what one does, and Back and reload then meet no error.

Each test crawls from a starting state, and finds the controls by itself. It tries a seeded few, unless
`--every-control` is given. Add a start only for a screen that no control leads to.
"""

import random
import re
import time
from contextlib import ExitStack, contextmanager

import pytest

from tests.browser.around import played, store
from tests.browser.game_page import DESKTOP, PHONE
from tests.browser.visit import Visit
from tests.server.forms import link, make_link
from tests.support.clocked import ClockedServer
from tests.support.friend import BOARD, Friend, start_race
from tests.support.process import PATIENCE
from tests.support.puzzles import PUZZLES, address_of, code_of, keep_own, numbered_setup, play_at, solution_of
from tests.support.width import by_width, sampled

CONTROLS_PER_START = by_width(1, 2)
DEEPEST = 4
LATENCIES_MS = (0, 300)
MEANT_TO_REPEAT = re.compile(r"button (Undo|Redo|Move \w+|Previous move|Next move)$")
# Its controls change by themselves, so no second visit would find the same ones.
RACE_UNDER_WAY = ".race:not([data-phase=lobby], [data-phase=finished]), [data-extra]"


def under_way(site, player, other):
    store(player, played(3))
    return "/"


def at_an_ending(site, player, other):
    store(player, played(to_the_end=True))
    return "/"


def reviewing(site, player, other):
    return f"/runs/{store(player, played(to_the_end=True))}/review/"


def with_linked_devices(site, player, other):
    store(player, played(1))
    for _ in range(2):
        link(player, other())
    return "/data/"


def invited_to_link(site, player, other):
    owner = other()
    store(owner, played(1))
    return make_link(owner)


def invited_to_race(site, player, other):
    return other().open_lobby()


def after_a_race(site, player, other):
    race = start_race(site, player, other())
    site.skip(minutes=4)
    return race


def after_the_daily(site, player, other):
    player.finish_daily()
    return BOARD


def sharing(site, player, other):
    return f"/runs/{store(player, played(2))}/share/"


def watching(site, player, other):
    owner = other()
    store(owner, played(to_the_end=True))
    return owner.share("watch")


def with_own_puzzles(site, player, other):
    for number in range(6):
        keep_own(player, code_of(numbered_setup(number)))
    return "/puzzles/"


def after_a_puzzle(site, player, other):
    play_at(player, address_of(PUZZLES[0]), solution_of(PUZZLES[0]))
    return address_of(PUZZLES[0])


STARTS = [
    (under_way, PHONE),
    (at_an_ending, PHONE),
    (under_way, DESKTOP),
    (reviewing, DESKTOP),
    (with_linked_devices, PHONE),
    (invited_to_link, DESKTOP),
    (invited_to_race, PHONE),
    (after_a_race, DESKTOP),
    (after_the_daily, PHONE),
    (sharing, DESKTOP),
    (watching, PHONE),
    (with_own_puzzles, PHONE),
    (after_a_puzzle, PHONE),
]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with ClockedServer(tmp_path_factory.mktemp("controls"), env={"BLOCKFIT_RATE_LIMITS": "off"}) as server:
        yield server
        assert "Traceback" not in server.log


@pytest.fixture(scope="module")
def tried_from_any_start():
    return set()


@pytest.fixture
def arrive(site, new_device, start, size):
    """Takes a new player from the start through some presses."""

    @contextmanager
    def visit(route):
        with ExitStack() as stack:

            def friend():
                return stack.enter_context(Friend(site))

            player, device = friend(), new_device(size, touch=size == PHONE)
            made = Visit(player, start(site, player, friend), device, touch=size == PHONE)
            for key in route:
                made.press(key)
            yield made
            made.page.close()

    return visit


def differences(once, twice):
    """Either may still be at work, as on a hint, so only a difference that lasts is one."""
    deadline = time.monotonic() + PATIENCE / 2
    while (wanted := once.outcome()) != (got := twice.outcome()) and time.monotonic() < deadline:
        twice.settle()
    return [f"{name}: {got[name]}, not {wanted[name]}" for name in wanted if got[name] != wanted[name]]


def try_control(arrive, route, gap, latency_ms):
    """Returns the faults of the last control on a route, and the controls that it leads to."""
    *before, key = route
    with arrive(before) as once, arrive(before) as twice:
        once.press(key)
        twice.press(key, again_after=gap, latency_ms=latency_ms)
        asks_for_another = once.page.locator("[data-action=hint][data-repeats]").count()
        faults = [] if asks_for_another or MEANT_TO_REPEAT.search(key) else differences(once, twice)
        onward = [] if once.page.locator(RACE_UNDER_WAY).count() else once.controls()
        for visit, ways in ((once, ("reload", "back")), (twice, ("back", "reload"))):
            for way in ways:
                visit.go(way)
        faults += once.faults + twice.faults
    return [
        f"{' > '.join(route)} ({gap:.2f} s apart, {latency_ms} ms late): {each}" for each in faults
    ], onward


@pytest.mark.early
@sampled(("start", "size"), STARTS, ids=[f"{start.__name__}-{size[0]}" for start, size in STARTS])
def test_a_double_press_is_one_press_and_back_and_reload_work(
    arrive, pytestconfig, tried_from_any_start, start, size
):
    tries_all = pytestconfig.getoption("every_control")
    rng = random.Random(f"{pytestconfig.getoption('control_seed')} {start.__name__} {size}")
    known = tried_from_any_start if tries_all else set()
    routes, faults, tried = [], [], 0

    def discover(route, keys):
        new = sorted(key for key in set(keys) - known if tries_all or not MEANT_TO_REPEAT.search(key))
        known.update(new)
        rng.shuffle(new)
        # A button changes things and a link seldom does, so a share begins with the buttons.
        routes.extend([*route, key] for key in sorted(new, key=lambda key: "button " in key))

    with arrive([]) as first:
        controls = first.controls()
    assert controls
    discover([], controls)
    while routes and (tries_all or tried < CONTROLS_PER_START):
        route, tried = routes.pop(), tried + 1
        for latency_ms in LATENCIES_MS if tries_all else [LATENCIES_MS[(tried - 1) % 2]]:
            found, onward = try_control(arrive, route, rng.uniform(0.15, 0.4), latency_ms)
            faults += found
        print("Tried", " > ".join(route), *found, flush=True)
        if len(route) < DEEPEST:
            discover(route, onward)
    assert faults == []

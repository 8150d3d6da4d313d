"""The main paths through the game, each checked against the rules and the server."""

import io
import json

import pytest
from PIL import Image

from tests.browser.around import PANELS
from tests.server.helpers import opening
from tests.support.bot import Bot
from tests.support.proxy import Proxy

HELD = "[data-slot][aria-pressed=true]"


def start(tab, site, seed):
    bot = Bot(seed=seed)
    tab.visit(f"{site.url}/play/classic/?seed={seed}")
    tab.expect_state(bot.state)
    return bot


def send(tab, messages):
    """Goes straight to the server as this browser's player, and returns the replies."""
    request = {
        "method": "POST",
        "headers": {"Content-Type": "application/json"},
        "body": json.dumps(messages),
    }
    return tab.evaluate(f"fetch('/api/play/', {json.dumps(request)}).then((reply) => reply.json())")


def on_server(tab):
    """The server's own session of the run on show, once the page says that it is saved."""
    tab.expect("[data-save=saved]")
    return send(tab, [{"type": "open", "run": tab.run, "since": 0}])[0]


def expect_saved(tab, bot):
    tab.expect_state(bot.state)
    session = on_server(tab)
    assert (session["seq"], session["state"]) == (len(bot.commands), bot.state)


def take_hint(tab, bot):
    tab.press("h")
    tab.expect(HELD)
    bot.play("hint", (tab.evaluate(f"+document.querySelector('{HELD}').dataset.slot"), *tab.preview()))
    tab.press("Enter")
    tab.expect_state(bot.state)


def test_dragging_tapping_and_keys_place_pieces_that_outlast_a_reload(tab, sqlite_server):
    bot = start(tab, sqlite_server, seed=1)
    for way in (tab.drag, tab.tap, tab.key):
        tab.play(bot, 1, way)
    for key, command in (("u", "undo"), ("y", "redo"), ("u", "undo")):
        tab.press(key)
        bot.play(command)
        tab.expect_state(bot.state)
    expect_saved(tab, bot)
    run = tab.run

    tab.reload()
    tab.expect_state(bot.state)
    assert tab.run == run
    tab.play(bot, 1, tab.drag)
    expect_saved(tab, bot)


@pytest.mark.wide
def test_a_finger_drags_and_taps_on_a_narrow_screen(tab, sqlite_server):
    tab.browser.resize(460, 800)
    bot, finger = start(tab, sqlite_server, seed=6), tab.browser.finger
    tab.point(tab.middle_of("[data-slot='0']"), "Down", pointer=finger)
    tab.point(tab.middle_of("[data-board]"), pointer=finger)
    tab.expect(".floating > *")
    bot.play((0, *tab.preview()))
    tab.point("Up", pointer=finger)
    tab.expect_state(bot.state)
    tab.play(bot, 1, tab.tap)
    expect_saved(tab, bot)
    assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_hint_is_taken_with_enter_and_its_step_numbers_are_painted(tab, sqlite_server):
    bot = start(tab, sqlite_server, seed=2)
    tab.press("h")
    tab.expect(".more-moves")
    bot.play("hint")
    tab.press("h")
    tab.expect("[data-step='3']")
    bot.play("hint", (tab.evaluate(f"+document.querySelector('{HELD}').dataset.slot"), *tab.preview()))
    tab.press("Enter")
    tab.expect_state(bot.state)
    expect_saved(tab, bot)
    circles = "[...document.querySelectorAll('.outlines circle')]"
    discs = tab.evaluate(f"{circles}.map((circle) => circle.getBoundingClientRect().toJSON())")
    assert len(discs) == 2

    def inked_share(screen, disc):
        """Of the square inside the disc's rim."""
        rim = disc["width"] / 4
        inside = screen.crop(
            (disc["left"] + rim, disc["top"] + rim, disc["right"] - rim, disc["bottom"] - rim)
        )
        return sum(inside.histogram()[:60]) / (inside.width * inside.height)

    tab.middle_of("[data-board]")
    screen = Image.open(io.BytesIO(tab.browser.screenshot())).convert("L")
    for disc in discs:
        assert 0.1 < inked_share(screen, disc) < 0.8


@pytest.mark.wide
def test_every_panel_opens_over_the_game_and_a_setting_is_kept(tab, sqlite_server):
    bot = start(tab, sqlite_server, seed=3)
    tab.play(bot, 1, tab.key)
    expect_saved(tab, bot)
    tab.click(".game-name")
    tab.expect_words("dialog[open] #panel-title", "Choose a game")
    tab.save_screenshot("games")
    tab.press("Escape")
    tab.click("a[data-panel][href*='/you/']")
    for title in ("History", "How to play", "Settings"):
        tab.expect_words("dialog[open] #panel-title", "You")
        tab.click(f"dialog[open] .ways-on [href^='{PANELS[title]}']")
        tab.expect_words("dialog[open] #panel-title", title)
        tab.save_screenshot(PANELS[title].strip("/"))
        if title != "Settings":
            tab.click("dialog[open] [data-back]")
    tab.click("label:has([name=theme][value=dark])")
    tab.expect("html[data-theme=dark]")
    tab.press("Escape")
    tab.expect_no("dialog[open]")
    tab.play(bot, 1, tab.key)
    expect_saved(tab, bot)
    tab.reload()
    tab.expect("html[data-theme=dark]")
    tab.evaluate("scrollTo({ top: 200, behavior: 'instant' })")
    box = "document.querySelector('{}').getBoundingClientRect().toJSON()"
    board, status = (tab.evaluate(box.format(name)) for name in (".stage", ".status"))
    assert board["bottom"] <= status["top"] + 1
    assert tab.evaluate("document.querySelector('.old-browser').getClientRects().length") == 0


@pytest.mark.wide
def test_a_finished_run_is_reviewed_and_tried_again(tab, sqlite_server, connect):
    bot, other_device = start(tab, sqlite_server, seed=4), connect(sqlite_server, cookie="")
    *earlier, last = Bot(seed=4).careless()
    other_device.run = run = tab.run
    send(tab, [opening(run, seed=4), *other_device.messages(bot.play(*earlier))])
    tab.expect_state(bot.state)
    tab.key(*bot.play(last)[0])
    expect_saved(tab, bot)

    tab.click("a[href$='/review/']")
    tab.expect(".replay [data-try-again]")
    tab.wait_for("document.querySelector('.analysis').hasAttribute('data-done')")
    tab.expect(".marks [data-mark]")
    tab.save_screenshot("review")
    tab.press("Home", "Right")
    tab.expect_words(".replay-place", "1 of")
    tab.click("[data-play-on]")
    fork = Bot(seed=4)
    fork.play(bot.commands[0])
    tab.expect_state(fork.state)
    assert tab.run != run
    assert on_server(tab)["state"]["board"] == fork.state["board"]


def test_the_game_opens_plays_and_hints_offline_then_catches_up(tab, sqlite_server):
    with Proxy(sqlite_server) as proxy:
        bot = start(tab, proxy, seed=5)
        tab.play(bot, 1, tab.key)
        expect_saved(tab, bot)
        tab.wait_for("Boolean(navigator.serviceWorker.controller)")

        proxy.go_down()
        tab.visit("about:blank")
        tab.visit(f"{proxy.url}/")
        tab.expect_state(bot.state)
        tab.play(bot, 1, tab.drag)
        take_hint(tab, bot)
        tab.expect("[data-save=local]")
        tab.reload()
        tab.expect_state(bot.state)

        proxy.mend()
        expect_saved(tab, bot)

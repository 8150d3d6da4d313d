"""A seeded random walk through the real pages. It finds its controls by itself, so it covers new screens."""

import random
import re
from contextlib import contextmanager

from playwright.sync_api import Error

from game.rules.board import filled_mask, fits
from tests.browser.faults import come_online, install, on_server, stored_keys
from tests.browser.game_page import _READ_STATE, visible_part
from tests.support.editions import EDITIONS
from tests.support.process import wait_until

KEYS = (*"123uyhpnrf", "Enter", "Enter", "Escape", "Tab", "Space", "ArrowLeft", "ArrowDown")
# Editions of one size give a piece's id the same shape.
PIECES = {
    (edition.size, name): (edition, piece)
    for edition in EDITIONS.values()
    for name, piece in edition.pieces.items()
}

# What the browser itself logs about a connection that the walk has cut.
_CUT_CONNECTION = re.compile(r"Failed to load resource: net::ERR_|WebSocket connection to ")

_LOOK = f"""() => {{
  const board = document.querySelector("[data-board]");
  const isLive = board?.checkVisibility({{ visibilityProperty: true }}) && !document.querySelector(":modal");
  const isSaved = Boolean(document.querySelector("[data-save=saved]"));
  return board && {{ run: board.dataset.run, isLive, isSaved, state: ({_READ_STATE})() }};
}}"""

# Files and deletion have tests of their own, and would leave nothing to compare.
_PICK_CONTROL = """(share) => {
  const top = [...document.querySelectorAll(":modal")].at(-1) ?? document;
  const controls = [...top.querySelectorAll("button:enabled, a[href], summary, input, select")].filter(
    (control) => control.checkVisibility({ visibilityProperty: true })
      && !control.matches("[type=file], [href*=export], [action*=delete] *, [action*=import] *"));
  const control = controls[Math.floor(share * controls.length)];
  if (!control) return null;
  control.scrollIntoView({ block: "nearest", behavior: "instant" });
  const { x, y, width, height } = control.getBoundingClientRect();
  return [x + width / 2, y + height / 2, control.ariaLabel ?? control.textContent.trim().slice(0, 40)];
}"""


@contextmanager
def _unless_navigating():
    """An earlier step's navigation may take the page away at any moment."""
    try:
        yield
    except Error as error:
        if not re.search(r"navigat|context was destroyed|ERR_ABORTED|Not attached", error.message, re.I):
            raise


class Walk:
    def __init__(self, game, proxy, seed):
        self.game, self.page, self.proxy = game, game.page, proxy
        self.rng = random.Random(seed)
        self.is_offline = False
        self.sight, self.last_seen, self.errors = None, {}, []
        self.page.on("console", self._note)
        install(game)
        # Back would otherwise lead out of the site, to the blank page that the tab began with.
        self.page.context.new_cdp_session(self.page).send("Page.resetNavigationHistory")

    def _note(self, message):
        if message.type == "error" and not _CUT_CONNECTION.match(message.text):
            self.errors.append(f"{message.text} ({message.location['url']})")

    def step(self):
        """Prints what it does, which pytest shows after a failure."""
        is_live = self.sight and self.sight["isLive"]
        weights = {
            self.place: 10 if is_live else 0,
            self.tap_a_square: 1 if is_live else 0,
            self.press_a_key: 4,
            self.press_a_control: 7,
            self.reload: 1,
            self.go_back: 0.5,
            self.go_to_the_game: 0 if self.sight else 4,
            self.switch_the_network: 2 if self.is_offline else 1,
        }
        (action,) = self.rng.choices(list(weights), list(weights.values()))
        with _unless_navigating():
            print(action.__name__, action() or "")
        # Sometimes the next step cuts in, and sometimes a panel or a page gets the time to arrive.
        if action == self.press_a_control:
            self.page.wait_for_timeout(self.rng.choice((0, 300, 600)))
        self.look()

    def look(self):
        def has_looked():
            with _unless_navigating():
                self.page.wait_for_load_state()
                self.sight = self.page.evaluate(_LOOK)
                return True
            return False

        wait_until(has_looked, "a page to stay")
        if self.sight:
            self.last_seen[self.sight["run"]] = self.sight["state"]

    def place(self):
        state = self.sight["state"]
        size, filled = len(state["board"]), filled_mask("".join(state["board"]))
        legal = [
            (slot, row, col)
            for slot, name in enumerate(state["hand"])
            for row in range(size)
            for col in range(size)
            if name and fits(PIECES[size, name][0], filled, PIECES[size, name][1], row, col)
        ]
        if not legal:
            return None
        slot, row, col = self.rng.choice(legal)
        (_, piece), mouse = PIECES[size, state["hand"][slot]], self.page.mouse
        start, end = self._points(slot, row + piece.height / 2 - 0.01, col + piece.width / 2 - 0.01)
        if self.rng.random() < 0.5:
            # A click on the piece that is held would put it back.
            if self.game.held != slot:
                mouse.click(*start)
            mouse.click(*end)
        else:
            mouse.move(*start)
            mouse.down()
            mouse.move(*end, steps=2)
            mouse.up()
        return slot, row, col

    def _points(self, slot, row, col):
        """A slot's middle and a point on the board. It waits for nothing, as the page may be leaving."""
        return self.page.evaluate(
            """([slot, row, col]) => {
              scrollTo(0, 0);
              const board = document.querySelector("[data-board]");
              if (!board) return [[0, 0], [0, 0]];
              const [box, tray] = [board, document.querySelector(`[data-slot="${slot}"]`)].map(
                (part) => part.getBoundingClientRect());
              const unit = box.width / board.children.length;
              const middle = [tray.x + tray.width / 2, tray.y + tray.height / 2];
              return [middle, [box.x + col * unit, box.y + row * unit]];
            }""",
            [slot, row, col],
        )

    def tap_a_square(self):
        self.page.mouse.click(*self._points(0, self.rng.uniform(0, 10), self.rng.uniform(0, 10))[1])

    def press_a_key(self):
        self.page.keyboard.press(key := self.rng.choice(KEYS))
        return key

    def press_a_control(self):
        if control := self.page.evaluate(_PICK_CONTROL, self.rng.random()):
            self.page.mouse.click(*control[:2])
        return control

    def reload(self):
        self.page.reload()

    def go_back(self):
        self.page.evaluate("history.back()")

    def go_to_the_game(self):
        self.page.goto(self.proxy.url)

    def switch_the_network(self):
        self.is_offline = not self.is_offline
        if self.is_offline:
            self.proxy.go_down()
        else:
            self.proxy.mend()
            come_online(self.game)
        return "off" if self.is_offline else "on"

    @property
    def played(self):
        return {run: state for run, state in self.last_seen.items() if state["score"]}

    def check(self):
        """With the network back, the server has every run as it was last seen, and so does the page."""
        self.proxy.mend()

        def is_sent():
            with _unless_navigating():
                return not stored_keys(self.game, "move:")
            return False

        wait_until(is_sent, "the outbox to empty")

        def is_in_step():
            with _unless_navigating():
                self.look()
                if not self.sight:
                    self.go_to_the_game()
                elif self.sight["isSaved"]:
                    session = on_server(self.game, self.proxy.server, self.sight["run"])
                    return "state" in session and visible_part(session["state"]) == self.sight["state"]
            return False

        wait_until(is_in_step, "the page to be saved, and equal to the server")
        assert self.played
        for run, state in self.played.items():
            assert visible_part(on_server(self.game, self.proxy.server, run)["state"]) == state
        assert self.errors == [], self.errors

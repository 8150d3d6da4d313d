"""The game as a player meets it, found by the public page hooks."""

from contextlib import contextmanager
from functools import cached_property

from playwright.sync_api import expect

from tests.support.editions import EDITIONS

PHONE, DESKTOP = (390, 844), (1366, 768)

_READ_STATE = """() => {
  const squares = [...document.querySelectorAll("[data-board] [data-row]")];
  if (squares.length === 0) return null;
  const marks = squares.map((square) => (square.hasAttribute("data-filled") ? "#" : ".")).join("");
  return {
    board: marks.match(new RegExp(`.{${Math.sqrt(marks.length)}}`, "g")),
    hand: [...document.querySelectorAll("[data-slot]")].map((slot) => slot.dataset.piece ?? null),
    score: Number(document.querySelector("[data-score]").dataset.score),
  };
}"""
_READ_BOX = """(selector) => {
  const found = document.querySelectorAll(selector);
  const box = found.length === 1 && found[0].getBoundingClientRect();
  return box?.width ? { x: box.x, y: box.y, width: box.width, height: box.height } : null;
}"""

_READ_CONTROLS = """() => [...document.querySelectorAll("a[href], button, summary, input, select")]
  .filter((control) => !control.matches("[data-slot]"))
  .filter((control) => control.checkVisibility({ visibilityProperty: true }))
  .map((control) => control.ariaLabel ?? control.textContent.trim())"""


def _slot(slot):
    return f'[data-slot="{slot}"]'


def _square(row, col):
    return f'[data-board] [data-row="{row}"][data-col="{col}"]'


def visible_part(state):
    """What the page hooks show of a protocol `state`."""
    board = ["".join("." if mark == "." else "#" for mark in row) for row in state["board"]]
    return {"board": board, "hand": state["hand"], "score": state["score"]}


class GamePage:
    """A command is an op's name or a (slot, row, col), as the bots make them."""

    def __init__(self, page):
        self.page = page
        self.board = page.locator("[data-board]")

    def visit(self, url):
        self.page.goto(url)
        expect(self.board).to_be_visible()
        return self

    def reload(self):
        self.page.reload()
        expect(self.board).to_be_visible()

    def another_tab(self, url=None):
        return GamePage(self.page.context.new_page()).visit(url or self.page.url)

    @property
    def state(self):
        """It waits for a board, as a page may still be loading or choosing its run."""
        while (state := self.page.evaluate(_READ_STATE)) is None:
            self.board.wait_for(state="attached")
        return state

    @property
    def run(self):
        return self.board.get_attribute("data-run")

    def slot(self, slot):
        return self.page.locator(_slot(slot))

    def square(self, row, col):
        return self.page.locator(_square(row, col))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def open_menu(self):
        self.page.locator("[data-menu]").click()
        menu = self.page.locator("dialog.menu")
        expect(menu).to_be_visible()
        return menu

    @property
    def controls(self):
        """The names of the links and buttons on show, besides the pieces."""
        self.wait_for_words()
        return self.page.evaluate(_READ_CONTROLS)

    def act(self, action):
        """Presses the button with this `data-action`, such as "restart", opening the menu if it is there."""
        button = self.page.locator(f'[data-action="{action}"]:visible').first
        menu = self.page.locator(f'dialog.menu:has([data-action="{action}"])')
        if menu.count() and not button.count():
            self.open_menu()
        button.click()
        if action == "sound" and menu.count():
            self.press("Escape")

    def preview(self, kind=None):
        """The set of (row, col) under the preview, or under one that "fits" or is "blocked"."""
        squares = self.board.locator(f'[data-preview="{kind}"]' if kind else "[data-preview]")
        return {
            tuple(spot)
            for spot in squares.evaluate_all("all => all.map(s => [+s.dataset.row, +s.dataset.col])")
        }

    def piece(self, slot):
        piece_id = self.slot(slot).get_attribute("data-piece")
        return next(edition.pieces[piece_id] for edition in EDITIONS.values() if piece_id in edition.pieces)

    def expect_state(self, state):
        wanted = visible_part(state)
        try:
            self.page.wait_for_function(
                f"wanted => JSON.stringify(({_READ_STATE})()) === JSON.stringify(wanted)", arg=wanted
            )
        finally:
            assert self.state == wanted

    def expect_save(self, state="saved"):
        expect(self.page.locator("[data-save]")).to_have_attribute("data-save", state)

    def point(self, row, col):
        """The screen point this many squares from the board's top-left corner."""
        box, size = self._box("[data-board]"), len(self.state["board"])
        return box["x"] + box["width"] * col / size, box["y"] + box["height"] * row / size

    def _box(self, selector):
        """One round trip when the element is on show, where a locator takes several."""
        return self.page.evaluate(_READ_BOX, selector) or self.page.locator(selector).bounding_box()

    def centre_of(self, target):
        """Of a locator, or of what a selector finds."""
        box = self._box(target) if isinstance(target, str) else target.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    @contextmanager
    def dragging(self, slot, row, col):
        """Holds a piece by mouse with its top-left corner at (row, col), which may be fractions."""
        piece = self.piece(slot)
        self.page.mouse.move(*self.centre_of(_slot(slot)))
        self.page.mouse.down()
        self.page.mouse.move(*self.point(row + piece.height / 2, col + piece.width / 2), steps=2)
        self.next_frame()
        yield
        self.page.mouse.up()

    def next_frame(self):
        self.page.evaluate("() => new Promise((done) => requestAnimationFrame(() => done()))")

    def drag(self, slot, row, col):
        with self.dragging(slot, row, col):
            pass

    @cached_property
    def _has_touch(self):
        return self.page.evaluate("navigator.maxTouchPoints > 0")

    def tap(self, slot, row, col):
        piece = self.piece(slot)
        press = self.page.touchscreen.tap if self._has_touch else self.page.mouse.click
        press(*self.centre_of(_slot(slot)))
        press(*self.centre_of(_square(row + (piece.height - 1) // 2, col + (piece.width - 1) // 2)))

    def steer(self, row, col, press=None):
        """Moves the held piece there by the arrow keys, or by `press(direction)`."""
        press = press or (lambda direction: self.press(f"Arrow{direction.title()}"))
        top, left = map(min, zip(*self.preview(), strict=True))
        steps = {"down": row - top, "up": top - row, "right": col - left, "left": left - col}
        for direction, count in steps.items():
            for _ in range(count):
                press(direction)

    def key(self, slot, row, col):
        self.press(str(slot + 1))
        self.steer(row, col)
        self.press("Enter")

    @contextmanager
    def agreeing_to(self, action):
        """Around what changes the board, either at once or after a question that may still be loading."""
        before = self.state
        yield
        self.page.wait_for_function(
            f"""before => document.querySelector("dialog[open]:not(.menu)")
                || JSON.stringify(({_READ_STATE})()) !== JSON.stringify(before)""",
            arg=before,
        )
        if self.page.get_by_role("dialog").is_visible():
            self.page.get_by_role("dialog").get_by_role("button", name=action).click()

    def play(self, commands, by="tap"):
        for command in commands:
            if command == "restart":
                with self.agreeing_to("Restart"):
                    self.page.keyboard.press("r")
            elif isinstance(command, str):
                self.page.keyboard.press({"undo": "u", "redo": "y"}[command])
            else:
                getattr(self, by)(*command)

    @property
    def held(self):
        """The slot whose piece is held, or None."""
        slots = self.page.locator('[data-slot][aria-pressed="true"]')
        return slots.evaluate_all("([slot]) => slot ? +slot.dataset.slot : null")

    @property
    def clearing(self):
        """The set of (row, col) highlighted as about to clear."""
        squares = self.board.locator("[data-clearing]")
        spots = squares.evaluate_all("all => all.map(s => [+s.dataset.row, +s.dataset.col])")
        return {tuple(spot) for spot in spots}

    @property
    def drawn_squares(self):
        """The board as it is painted, in the form of `state["board"]`. Only an empty square lies flat."""
        return self.board.evaluate(
            """board => [...board.children].map((row) => [...row.querySelectorAll(".tile")]
                 .map((tile) => (getComputedStyle(tile).boxShadow === "none" ? "." : "#")).join(""))"""
        )

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def wait_for_words(self):
        """Words, flourishes and a new hand are drawn in the two frames after a move."""
        frame = "await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));"
        self.page.evaluate(f"async () => {{ {frame * 2} }}")

    def wait_for_animations(self):
        self.wait_for_words()
        self.page.wait_for_function("() => document.getAnimations().length === 0")

"""The game in one tab of either browser, played with real input and read through the page hooks."""

import contextlib
import json

from selenium.common import WebDriverException
from selenium.webdriver import Keys

from tests.browser.game_page import _READ_STATE, visible_part
from tests.support.editions import EDITIONS, ROOT
from tests.support.process import wait_until

_WATCH_ERRORS = """void (window.thrown ??= ["error", "unhandledrejection"].reduce((all, type) => {
  addEventListener(type, (event) => all.push(`${event.message ?? event.reason}`));
  return all;
}, []))"""

# The middle of the first match that a pointer can reach, once nothing but the first drag is moving.
_REACH = """(selector) => {
  if (document.getAnimations().some(({ playState, effect }) =>
    playState === "running" && effect.getComputedTiming().endTime < Infinity
    && !effect.target.closest(".first-drag"))) return null;
  for (const element of document.querySelectorAll(selector)) {
    element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
    const { x, y, width, height } = element.getBoundingClientRect();
    const middle = [x + width / 2, y + height / 2];
    if (width && element.contains(document.elementFromPoint(...middle))) return middle;
  }
}"""


class Tab:
    def __init__(self, browser, name):
        self.browser = browser
        self.name = name
        self.thrown = []

    def save_screenshot(self, moment):
        folder = ROOT / "test-results"
        folder.mkdir(exist_ok=True)
        (folder / f"{self.name}{moment}.png").write_bytes(self.browser.screenshot())

    def evaluate(self, expression):
        return self.browser.evaluate(expression)

    def wait_for(self, expression):
        """Its first truthy value. A page that is still loading may throw meanwhile."""

        def value():
            with contextlib.suppress(WebDriverException):
                return self.evaluate(expression)

        return wait_until(value, expression)

    def expect(self, selector):
        self.wait_for(f"document.querySelector({json.dumps(selector)})?.getClientRects().length")

    def expect_no(self, selector):
        self.wait_for(f"!document.querySelector({json.dumps(selector)})")

    def expect_words(self, selector, words):
        self.wait_for(
            f"document.querySelector({json.dumps(selector)}).innerText.includes({json.dumps(words)})"
        )

    def expect_state(self, state):
        wanted = visible_part(state)
        with contextlib.suppress(TimeoutError):
            wait_until(lambda: self.state == wanted)
        assert self.state == wanted

    @property
    def state(self):
        return self.wait_for(f"({_READ_STATE})()")

    @property
    def run(self):
        return self.wait_for("document.querySelector('[data-board]').dataset.run")

    def collect_errors(self):
        self.thrown += self.evaluate("window.thrown?.splice(0) ?? []")
        return self.thrown

    def visit(self, url):
        self.collect_errors()
        self.browser.driver.get(url)
        self.evaluate(_WATCH_ERRORS)

    def reload(self):
        self.collect_errors()
        self.evaluate("void (window.isOld = true, setTimeout(() => location.reload()))")
        self.wait_for("!window.isOld && document.readyState === 'complete'")
        self.evaluate(_WATCH_ERRORS)

    def middle_of(self, selector):
        return self.wait_for(f"({_REACH})({json.dumps(selector)})")

    def press(self, *keys):
        values = [getattr(Keys, key.upper(), key) for key in keys]
        strokes = [{"type": way, "value": value} for value in values for way in ("keyDown", "keyUp")]
        self.browser.act({"type": "key", "id": "keys", "actions": strokes})

    def point(self, *steps, pointer="mouse"):
        """Each step is "Down", "Up" or a place to move to."""
        actions = [
            {"type": f"pointer{step}", "button": 0}
            if isinstance(step, str)
            else {"type": "pointerMove", "x": round(step[0]), "y": round(step[1]), "duration": 0}
            for step in steps
        ]
        self.browser.act(
            {"type": "pointer", "id": pointer, "parameters": {"pointerType": pointer}, "actions": actions}
        )

    def click(self, selector, pointer="mouse"):
        self.point(self.middle_of(selector), "Down", "Up", pointer=pointer)

    def preview(self):
        """The top-left corner of the held piece."""
        squares = "[...document.querySelectorAll('[data-board] [data-preview]')]"
        spots = self.wait_for(f"{squares}.map(({{ dataset }}) => [+dataset.row, +dataset.col])")
        return [min(numbers) for numbers in zip(*spots, strict=True)]

    def piece(self, slot):
        return EDITIONS["classic"].pieces[self.state["hand"][slot]]

    def drag(self, slot, row, col):
        piece, start = self.piece(slot), self.middle_of(_slot(slot))
        self.point(start, "Down")
        corners = (_square(row, col), _square(row + piece.height - 1, col + piece.width - 1))
        end = [sum(pair) / 2 for pair in zip(*map(self.middle_of, corners), strict=True)]
        self.point(end)
        wait_until(lambda: self.preview() == [row, col], "the preview to follow the pointer")
        self.point("Up")

    def tap(self, slot, row, col):
        piece, pointer = self.piece(slot), self.browser.finger
        self.click(_slot(slot), pointer)
        self.click(_square(row + (piece.height - 1) // 2, col + (piece.width - 1) // 2), pointer)

    def key(self, slot, row, col):
        self.press(str(slot + 1))
        self.expect(f"{_slot(slot)}[aria-pressed=true]")
        top, left = self.preview()
        arrows = {"Down": row - top, "Up": top - row, "Right": col - left, "Left": left - col}
        self.press(*(key for key, count in arrows.items() for _ in range(count)), "Enter")

    def play(self, bot, count, by):
        for _ in range(count):
            by(*bot.careful(1)[0])
            self.expect_state(bot.state)


def _slot(slot):
    return f'[data-slot="{slot}"]'


def _square(row, col):
    return f'[data-board] [data-row="{row}"][data-col="{col}"]'

"""Real touch events, which the browser may turn into scrolling or zooming as it would a finger's."""

SMALL_PHONE, PHONE_ON_ITS_SIDE = (320, 568), (844, 390)
# A fingertip's centre gets no nearer to the edge of the screen.
SCREEN_MARGIN = 14

_FOLLOW_FINGER = """() => {
  window.fingerAt = null;
  window.noteFinger ??= ({ clientX, clientY }) => { fingerAt = [clientX, clientY] };
  addEventListener("pointermove", noteFinger, true);
}"""
# One that is flying back or has just been placed is still in the page, before the new one.
_LIFTED_PIECE = """() => document.querySelector("[data-slot][data-lifted]") &&
  [...document.querySelectorAll(".floating")].at(-1)"""
_IS_FINGER_AT = "([x, y]) => fingerAt && Math.hypot(fingerAt[0] - x, fingerAt[1] - y) < 1"


class Fingers:
    def __init__(self, game):
        self.game = game
        self.session = game.page.context.new_cdp_session(game.page)
        self._points = {}

    def down(self, x, y, finger=0):
        self._points[finger] = {"x": x, "y": y, "id": finger}
        self._send("touchStart", self._points.values())

    def move(self, x, y, finger=0):
        self._points[finger] = {"x": x, "y": y, "id": finger}
        self._send("touchMove", self._points.values())
        self.game.next_frame()

    def up(self, finger=0):
        self._send("touchEnd", [self._points.pop(finger)])

    def cancel(self):
        self._points.clear()
        self._send("touchCancel", [])

    def swipe(self, start, end, steps=4):
        """Leaves the finger down at the end."""
        self.down(*start)
        for step in range(1, steps + 1):
            self.move(*(one + (other - one) * step / steps for one, other in zip(start, end, strict=True)))

    def pick_up(self, slot):
        """Starts a drag, and notes how far above the finger the piece floats."""
        self._piece = self.game.piece(slot)
        # Until the tray has been painted, the browser would take a touch on it for a scroll.
        self.game.wait_for_words()
        self._board, self._size = self.game.board.bounding_box(), len(self.game.state["board"])
        x, y = self.game.centre_of(self.game.slot(slot))
        self.game.page.evaluate(_FOLLOW_FINGER)
        self.down(x, y)
        self._carry(x, y - 30)
        floating = self.game.page.wait_for_function(_LIFTED_PIECE)
        self._lift = y - 30 - floating.evaluate("piece => piece.getBoundingClientRect().y")

    def carry_to(self, row, col):
        """Brings the piece's top-left corner as near to (row, col) as a finger can; returns the finger."""
        unit, screen = self._board["width"] / self._size, self.game.page.viewport_size
        x = self._board["x"] + (col + self._piece.width / 2) * unit
        y = self._board["y"] + (row + self._piece.height / 2) * unit + self._lift
        x = max(SCREEN_MARGIN, min(screen["width"] - SCREEN_MARGIN, x))
        y = max(SCREEN_MARGIN, min(screen["height"] - SCREEN_MARGIN, y))
        self._carry(x, y)
        return x, y

    def drag(self, slot, row, col):
        self.pick_up(slot)
        self.carry_to(row, col)
        self.up()

    def _carry(self, x, y):
        """A busy browser can hand the page a move some frames late, so this waits until the page has it."""
        self._points[0] = {"x": x, "y": y, "id": 0}
        self._send("touchMove", self._points.values())
        self.game.page.wait_for_function(_IS_FINGER_AT, arg=[x, y])
        self.game.next_frame()

    def _send(self, kind, points):
        self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(points)})

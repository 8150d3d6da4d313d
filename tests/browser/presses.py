"""Presses that carry their own times, so that a busy machine cannot stretch the gap in a double tap."""

import time
from contextlib import suppress

from playwright.sync_api import TimeoutError as NoAnswer

_ANSWER_MS = 5_000


class Presser:
    def __init__(self, page, *, touch=False):
        self.page, self.touch, self._first, self._latency = page, touch, None, 0
        self._devtools = page.context.new_cdp_session(page)

    def add_latency(self, ms):
        if ms != self._latency:
            self._latency = ms
            self._devtools.send("Network.enable")
            limits = {"offline": False, "latency": ms, "downloadThroughput": -1, "uploadThroughput": -1}
            self._devtools.send("Network.emulateNetworkConditions", limits)

    def press(self, locator, *, across=0.5):
        locator.scroll_into_view_if_needed()
        self.page.wait_for_function(
            "() => document.getAnimations().every((each) => !each.effect.target.matches('dialog'))"
        )
        box = locator.bounding_box()
        self._first = (box["x"] + box["width"] * across, box["y"] + box["height"] / 2, time.time())
        self._send(*self._first, count=1)

    def again(self, gap=0.25, *, count=2):
        """At the same place, and as the page sees it `gap` seconds after the first."""
        x, y, at = self._first
        self.page.wait_for_timeout(max(0, at + gap - time.time()) * 1000)
        self._send(x + 2, y + 1, at + gap, count)

    def _send(self, x, y, at, count):
        if self.touch:
            for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
                event = {"type": kind, "touchPoints": points, "timestamp": at + 0.03 * (not points)}
                self._send_input("Input.dispatchTouchEvent", event)
            return
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": count, "timestamp": at}
            self._send_input("Input.dispatchMouseEvent", event)

    def _send_input(self, method, event):
        """Chromium never answers for input that meets a page as it is replaced."""
        with suppress(NoAnswer):
            self._devtools.send(method, event, timeout=_ANSWER_MS)

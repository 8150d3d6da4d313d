"""One player's visit in the sweep of every control: pressing, waiting for quiet, and what came of it."""

import re
import time
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Error

from tests.browser.presses import Presser
from tests.browser.together import page_of
from tests.server.forms import export, other_devices
from tests.support.export_files import export_file, ordinary_run
from tests.support.process import PATIENCE

_FINDER = Path(__file__).with_name("controls.js").read_text() + "window.controlsOnShow = controlsOnShow;"
# Longer than a double press, so that the next press counts.
_QUIET_SECONDS = 0.65
_POLLED = re.compile(r"/api/play/|/feed/|/progress/|/data/link/\w+/")
_IS_BUSY = """() => document.readyState !== "complete" ||
  Boolean(document.querySelector("[aria-busy=true], [data-save]:not([data-save=saved])"))"""
_SCREEN = """() => ({
  dialogs: [...document.querySelectorAll("dialog[open]")].map((one) => one.querySelector("h2")?.textContent),
  switches: [...document.querySelectorAll("[aria-pressed]:not([data-slot], [data-autoplay]), details, input")]
    .map((each) => each.ariaPressed ?? each.open ?? each.checked),
  isPaused: Boolean(document.querySelector("[data-paused]")),
})"""


def _general(text):
    """Without what differs from one player to the next."""
    return re.sub(r"[\w-]{16,}|\([0-9A-F]{4}\)|(?<=/link/)\w+", "*", text)


class Visit:
    def __init__(self, player, path, device, *, touch):
        self.player, self.requests, self.faults = player, [], []
        self._pending, self._stirred = set(), 0
        device.add_init_script(_FINDER)
        device.on("request", self._note_request)
        for ending in ("requestfinished", "requestfailed"):
            device.on(ending, lambda request: self._note_end(request))
        device.on("response", self._note_response)
        device.on("console", lambda line: line.type == "error" and self.faults.append(line.text))
        self.page = page_of(player, device, path)
        self.page.on("framenavigated", lambda _frame: self._pending.clear())
        self._presser = Presser(self.page, touch=touch)
        self.settle()

    def controls(self):
        return self.page.evaluate("[...controlsOnShow().keys()]")

    def press(self, key, *, again_after=None, latency_ms=0):
        control = self.page.wait_for_function("key => controlsOnShow().get(key)", arg=key).as_element()
        for field in self.page.locator("[type=file]").all():
            file = {
                "name": "runs.json",
                "mimeType": "application/json",
                "buffer": export_file([ordinary_run(1)]),
            }
            field.set_input_files(file)
        self.requests.clear()
        self._presser.add_latency(latency_ms)
        self._presser.press(control)
        if again_after:
            if not latency_ms:
                self.settle()  # However busy the machine, the second press then meets what the first led to.
            self._presser.again(again_after)
        self.settle()
        self._presser.add_latency(0)

    def settle(self):
        self._stirred, deadline = time.monotonic(), time.monotonic() + PATIENCE
        while self._pending or time.monotonic() - self._stirred < _QUIET_SECONDS or self._is_busy():
            assert time.monotonic() < deadline, f"{self.page.url} never came to rest: {self._pending}"
            self.page.wait_for_timeout(150)

    def outcome(self):
        """What the last press sent, what the server now stores, and what is on the screen."""
        file = export(self.player).json()
        together = file["together"]
        return {
            "requests": list(self.requests),
            "runs": sorted((run["mode"], [each[1] for each in run["commands"]]) for run in file["runs"]),
            "name": together["name"],
            "posted": [daily["posted"] for daily in together["dailies"]],
            "links": sorted(link["kind"] for link in together["links"]),
            "dismissed": sum(puzzle["dismissed"] for puzzle in together.get("own_puzzles", [])),
            "devices": len(other_devices(self.player)),
            "address": _general(urlsplit(self.page.url).path),
            "screen": _general(str(self._ask(_SCREEN))),
        }

    def go(self, way):
        """`way` is "back" or "reload". Neither may send a form again or end on the browser's error page."""
        self.requests.clear()
        self._ask({"back": "history.back()", "reload": "location.reload()"}[way])
        self.settle()
        self.faults += [f"{way} sent {each}" for each in self.requests if each.startswith("POST")]
        if self.page.url.startswith("chrome-error"):
            self.faults.append(f"{way} led to the browser's error page")

    def _ask(self, script):
        """None while one page is giving way to the next."""
        try:
            return self.page.evaluate(script)
        except Error as error:
            if "navigat" not in error.message:
                raise
            return None

    def _is_busy(self):
        return self._ask(_IS_BUSY) is not False

    def _note_request(self, request):
        path = urlsplit(request.url).path
        if _POLLED.search(path) or request.url.startswith("blob:"):
            return
        self._pending.add(request)
        if "/static/" not in path and request.resource_type in ("document", "xhr"):
            sent = f"{request.method} {_general(path)}"
            # A live page may reload itself, which no press asked for.
            if request.method != "GET" or request.resource_type == "xhr" or self.requests[-1:] != [sent]:
                self.requests.append(sent)

    def _note_end(self, request):
        if request in self._pending:
            self._pending.remove(request)
            self._stirred = time.monotonic()

    def _note_response(self, response):
        if response.status >= 400:
            self.faults.append(f"{response.status} from {urlsplit(response.url).path}")

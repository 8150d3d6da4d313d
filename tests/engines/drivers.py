"""Firefox and WebKit as Debian builds them, behind the same five methods.

Playwright drives only its own builds of them, and Selenium needs geckodriver, which Debian lacks. So each is
spoken to in its own W3C protocol. Both take input in the same form.
"""

import base64
import contextlib
import itertools
import json
import os
import socket

import httpx
from websockets.sync.client import connect

from tests.support.process import HOST, PATIENCE, Service
from tests.support.programs import require_program

# A first start builds a whole profile, which takes long on a busy machine.
START_PATIENCE = 3 * PATIENCE
FIREFOX_PREFERENCES = {
    # It reaches the test's own addresses, and none of Mozilla's services.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    # Fewer processes to start.
    "browser.newtabpage.enabled": False,
    "browser.newtab.preload": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "extensions.webextensions.remote": False,
    "fission.autostart": False,
}
_KEEP_PAINTING = """(() => {
  window.blinkingPixel = document.documentElement.appendChild(document.createElement("div"));
  blinkingPixel.style.cssText = "position: fixed; top: 0; left: 0; width: 1px; height: 1px";
  blinkingPixel.animate({ backgroundColor: ["black", "white"] }, { duration: 500, iterations: Infinity });
})()"""


class ScriptError(Exception):
    """A script threw, or its page went away."""


class _Browser(Service):
    def spawn(self, command, **settings):
        homes = ("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "TMPDIR")
        env = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        super().spawn(command, env=env | dict.fromkeys(homes, str(self.folder)) | settings)

    def is_ready(self):
        with contextlib.suppress(OSError), socket.create_connection((HOST, self.port)):
            return True
        return False


class Firefox(_Browser):
    """Over WebDriver BiDi."""

    finger = "touch"

    def launch(self):
        profile = self.folder / "profile"
        profile.mkdir()
        lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in FIREFOX_PREFERENCES.items())
        (profile / "user.js").write_text("\n".join(lines))
        flags = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", self.port]
        self.spawn([require_program("firefox"), *flags])

    def is_ready(self):
        return "WebDriver BiDi listening" in self.log

    @contextlib.contextmanager
    def session(self):
        address = f"ws://{HOST}:{self.port}/session"
        with connect(address, proxy=None, max_size=None, ping_interval=None, open_timeout=PATIENCE) as link:
            self._link, self._ids = link, itertools.count()
            self._send("session.new", capabilities={})
            self._tab = self._send("browsingContext.getTree")["contexts"][0]["context"]
            yield self

    def _send(self, method, **params):
        number = next(self._ids)
        self._link.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(self._link.recv(START_PATIENCE))).get("id") != number:
            pass
        if reply["type"] == "error":
            raise ScriptError(reply["message"])
        return reply["result"]

    def go(self, url):
        self._send("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        script = f"(async () => JSON.stringify((await ({expression})) ?? null))()"
        reply = self._send(
            "script.evaluate", expression=script, target={"context": self._tab}, awaitPromise=True
        )
        if reply["type"] == "exception":
            raise ScriptError(reply["exceptionDetails"]["text"])
        return json.loads(reply["result"]["value"])

    def act(self, source):
        self._send("input.performActions", context=self._tab, actions=[source])

    def resize(self, width, height):
        self._send(
            "browsingContext.setViewport", context=self._tab, viewport={"width": width, "height": height}
        )

    def screenshot(self):
        return base64.b64decode(self._send("browsingContext.captureScreenshot", context=self._tab)["data"])


class WebKit(_Browser):
    """WebKitGTK's MiniBrowser on a virtual screen, over WebDriver."""

    # It turns touches into mouse events.
    finger = "mouse"

    def launch(self):
        screen = [f"--server-num={self.port}", "--server-args=-screen 0 1920x1200x24 -nolisten tcp"]
        driver = [require_program("WebKitWebDriver"), f"--port={self.port}"]
        require_program("xauth")
        # With no graphics card, compositing would be done slowly by the processor.
        self.spawn([require_program("xvfb-run"), *screen, *driver], WEBKIT_DISABLE_COMPOSITING_MODE="1")

    @contextlib.contextmanager
    def session(self):
        with httpx.Client(
            base_url=f"http://{HOST}:{self.port}", timeout=START_PATIENCE, trust_env=False
        ) as http:
            self._http, self._session = http, "/session"
            self._session += "/" + self._send("", capabilities={})["sessionId"]
            yield self

    def _send(self, path, method="POST", **body):
        response = self._http.request(method, self._session + path, json=body or None)
        if response.is_error:
            raise ScriptError(response.text)
        return response.json()["value"]

    def go(self, url):
        self._send("/url", url=url)

    def evaluate(self, expression):
        return self._send("/execute/sync", script=f"return ({expression})", args=[])

    def act(self, source):
        self._send("/actions", actions=[source])

    def resize(self, width, height):
        """Under 450 pixels wide, its screenshots are black."""
        self._send("/window/rect", width=width, height=height + self.evaluate("outerHeight - innerHeight"))

    def screenshot(self):
        """The driver waits for the next paint, which never comes on some pages at rest."""
        self.evaluate(_KEEP_PAINTING)
        picture = base64.b64decode(self._send("/screenshot", "GET"))
        self.evaluate("void window.blinkingPixel?.remove()")
        return picture

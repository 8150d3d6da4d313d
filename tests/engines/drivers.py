"""Firefox and WebKit as Debian builds them, through Selenium. Playwright drives only its own builds.

The drivers are started here and reached with `Remote`, so Selenium never downloads one.
"""

import contextlib
import os
import socket

from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.command import Command
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.support.process import HOST, PATIENCE, Service, free_port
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


class _Browser(Service):
    def spawn(self, command, **settings):
        homes = ("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "TMPDIR")
        env = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        super().spawn(command, env=env | dict.fromkeys(homes, str(self.folder)) | settings)

    def is_ready(self):
        with contextlib.suppress(OSError), socket.create_connection((HOST, self.port)):
            return True
        return False

    @contextlib.contextmanager
    def session(self):
        address, direct = f"http://{HOST}:{self.port}", Proxy({"proxyType": ProxyType.DIRECT})
        link = RemoteConnection(client_config=ClientConfig(address, proxy=direct, timeout=START_PATIENCE))
        with webdriver.Remote(link, options=self.options()) as self.driver:
            yield self

    def evaluate(self, expression):
        return self.driver.execute_script(f"return ({expression})")

    def act(self, source):
        self.driver.execute(Command.W3C_ACTIONS, {"actions": [source]})

    def screenshot(self):
        return self.driver.get_screenshot_as_png()


class Firefox(_Browser):
    finger = "touch"

    def launch(self):
        ports = [f"--port={self.port}", f"--websocket-port={free_port()}"]
        self.spawn([require_program("geckodriver"), "--binary", require_program("firefox"), *ports])

    def options(self):
        options = webdriver.FirefoxOptions()
        options.add_argument("--headless")
        options.preferences.update(FIREFOX_PREFERENCES)
        options.enable_bidi = True
        return options

    def resize(self, width, height):
        """Its window cannot be as narrow as a phone."""
        tab, size = self.driver.current_window_handle, {"width": width, "height": height}
        self.driver.browsing_context.set_viewport(context=tab, viewport=size)


class WebKit(_Browser):
    """WebKitGTK's MiniBrowser on a virtual screen."""

    # It turns touches into mouse events.
    finger = "mouse"

    def launch(self):
        screen = [f"--server-num={self.port}", "--server-args=-screen 0 1920x1200x24 -nolisten tcp"]
        driver = [require_program("WebKitWebDriver"), f"--port={self.port}"]
        require_program("xauth")
        # With no graphics card, compositing would be done slowly by the processor.
        self.spawn([require_program("xvfb-run"), *screen, *driver], WEBKIT_DISABLE_COMPOSITING_MODE="1")

    def options(self):
        return webdriver.WebKitGTKOptions()

    def resize(self, width, height):
        """Under 450 pixels wide, its screenshots are black."""
        self.driver.set_window_size(width, height + self.evaluate("outerHeight - innerHeight"))

    def screenshot(self):
        """The driver waits for the next paint, which never comes on some pages at rest."""
        self.evaluate(_KEEP_PAINTING)
        picture = super().screenshot()
        self.evaluate("void window.blinkingPixel?.remove()")
        return picture

"""The settings of `runserver`. `serve` refuses them."""

from blockfit_site import settings as _served
from blockfit_site.settings import *  # noqa: F403

DEBUG = True
# Its files are not bundled, so `serve` must never find them under its own version.
STATIC_VERSION = f"{_served.STATIC_VERSION}-debug"
STATIC_URL = _served.STATIC_URL.replace(_served.STATIC_VERSION, STATIC_VERSION)
# A traceback keeps its lines.
LOGGING = {**_served.LOGGING, "formatters": {"line": {"format": "%(levelname)s %(name)s: %(message)s"}}}
MIDDLEWARE = [
    "blockfit_site.development.reloading.reload_after_restart",
    *(name for name in _served.MIDDLEWARE if not name.endswith("CompressWholeResponses")),
]

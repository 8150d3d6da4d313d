"""The `blockfit` command."""

import gc
import os
import sys
from importlib.metadata import version

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from game.store.database.disk import NO_ROOM, is_disk_full

# Written out, so that it shows whatever is wrong with the settings.
_HELP = """\
usage: blockfit COMMAND [options]

Block Fit, a block puzzle for the web that you can host yourself.

Commands:
  serve      Serve the game
  backup     Write the whole site to a file
  restore    Replace the site with a backup
  verify     Check all that is stored by replaying every run
  prune      Remove what nobody played
  invite     List, make or withdraw invitations
  owner      Print a one-time link to the owner's page
  moderate   Find players, remove names and entries, and bar, join or delete players

`blockfit COMMAND --help` gives a command's options, and `blockfit --version` the version.
Settings are environment variables, listed in docs/hosting/settings.md.
Django's commands, such as check and migrate, work too: `blockfit help --commands` lists them all."""


def main(argv: list[str] | None = None) -> None:
    argv = argv or sys.argv
    if argv[1:] in ([], ["help"], ["--help"], ["-h"]):
        print(_HELP)
        return
    if argv[1:] in (["version"], ["--version"]):
        print(f"Block Fit {version('blockfit')}")
        return
    gc.set_threshold(20_000)  # By default the collector keeps looking through all that has been imported.
    package = "blockfit_site.development" if argv[1] == "runserver" else "blockfit_site"
    os.environ["DJANGO_SETTINGS_MODULE"] = f"{package}.settings"
    try:
        settings.INSTALLED_APPS  # noqa: B018 - Django would put off reporting a bad setting
        execute_from_command_line(argv)
    except Exception as error:
        if "--traceback" not in argv and is_disk_full(error):
            sys.exit(f"{NO_ROOM}. Free some for the data folder and the database, and try again.")
        is_for_host = isinstance(error, ImproperlyConfigured) or argv[1] == "serve"
        if not is_for_host or "--traceback" in argv:
            raise
        sys.exit(f"Block Fit cannot start: {' '.join(_advice_on(error).split())}")


def _advice_on(error: Exception) -> str:
    if isinstance(error, ImproperlyConfigured):
        return str(error)
    if isinstance(error, ImportError) and "libpq" in str(error):
        return "PostgreSQL's client library is missing. Install it; Debian's package is libpq5."
    if isinstance(error, ImportError):
        return f"{error}. Install Block Fit again, with its dependencies."
    if isinstance(error, OSError):
        return f"{error}. Check that this user owns the data folder and all in it."
    return f"{error!r}. Check the settings, or add --traceback to see where this came from."

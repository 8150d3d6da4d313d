"""The `blockfit` command."""

import os
import sys


def main(argv: list[str] | None = None) -> None:
    argv = argv or sys.argv
    package = "blockfit_site.development" if argv[1:2] == ["runserver"] else "blockfit_site"
    os.environ["DJANGO_SETTINGS_MODULE"] = f"{package}.settings"
    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    try:
        # Loaded first, so that a bad setting gives its one-line advice instead of a traceback.
        settings.INSTALLED_APPS  # noqa: B018
    except ImproperlyConfigured as error:
        sys.exit(f"Block Fit cannot start: {error}")
    execute_from_command_line(argv)

"""What `blockfit` says of itself."""

import re
from importlib.metadata import version

from django.core.management import get_commands

from blockfit_site import cli


def test_help_leads_with_every_command_of_ours(capsys):
    cli.main(["blockfit", "--help"])
    listed = re.findall(r"^  (\w+)  ", capsys.readouterr().out, re.MULTILINE)
    ours = {name for name, app in get_commands().items() if app != "django.core"} - {"runserver"}
    assert (listed[0], set(listed)) == ("serve", ours)


def test_the_version_is_ours(capsys):
    cli.main(["blockfit", "--version"])
    assert capsys.readouterr().out == f"Block Fit {version('blockfit')}\n"


def test_django_s_commands_are_still_listed(sqlite_server):
    assert {"migrate", "serve"} <= set(sqlite_server.manage("help", "--commands").stdout.split())

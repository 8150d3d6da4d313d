"""What `blockfit` says of itself, and that `serve` never shows debug pages."""

import re
import subprocess
import sys
from importlib.metadata import version

import httpx
from django.core.management import get_commands

from blockfit_site import cli

DEVELOPMENT = "blockfit_site.development.settings"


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


def test_no_variable_or_flag_turns_debug_on(start_server):
    switches = dict.fromkeys(("DEBUG", "DJANGO_DEBUG", "BLOCKFIT_DEBUG"), "1")
    env = switches | {"DJANGO_SETTINGS_MODULE": DEVELOPMENT}
    server = start_server(env=env, redis=True, args=["--workers", "2", "--settings", DEVELOPMENT])
    for path in ("/nowhere/", "/reload.js"):
        assert "Nothing fits here" in httpx.get(server.url + path).text


def test_serve_refuses_debug_settings_from_djangos_own_command(start_server):
    server = start_server(start=False)
    command = [sys.executable, "-m", "django", "serve", "--port", str(server.port), "--settings", DEVELOPMENT]
    result = subprocess.run(command, env=server.env, capture_output=True, text=True, timeout=60)
    assert result.returncode == 1
    assert "serve never runs with debug on" in result.stderr

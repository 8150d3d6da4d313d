"""`serve` never shows debug pages."""

import subprocess
import sys

import httpx

DEVELOPMENT = "blockfit_site.development.settings"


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

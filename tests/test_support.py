"""The promises that other tests take on trust."""

import os
import socket
import subprocess
import sys
from datetime import datetime

import pytest

from tests.support.clocked import ZONE, SettableClock
from tests.support.editions import ROOT
from tests.support.process import HOST, wait_until
from tests.support.programs import require_program


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


def test_a_service_ends_with_a_test_process_that_crashes(tmp_path):
    require_program("redis-server")
    script = (
        "import os, sys; from tests.support.redis_server import RedisServer;"
        "print(RedisServer(sys.argv[1]).start().port, flush=True); os._exit(0)"
    )
    port = int(subprocess.check_output([sys.executable, "-c", script, tmp_path], cwd=ROOT))
    assert wait_until(lambda: not is_listening(port), "the orphan to end")


@pytest.mark.parametrize(("ci", "status"), [("", 0), ("true", 1)])
def test_a_missing_program_names_its_package_and_fails_only_in_ci(tmp_path, ci, status):
    test = tmp_path / "test_it.py"
    test.write_text("from tests.support.programs import *\ndef test_it(): require_program('node')")
    command = [sys.executable, "-m", "pytest", "-rs", "-p", "tests.support.skips", test]
    env = os.environ | {"CI": ci, "PATH": str(tmp_path), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    result = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert result.returncode == status
    assert "the Debian package nodejs" in result.stdout


def test_a_skipped_day_has_24_hours_when_summer_time_begins():
    clock = SettableClock()
    clock.set_time(datetime(2040, 3, 24, 12, tzinfo=ZONE))
    clock.skip(days=1, minutes=1)
    assert (clock.now.day, clock.now.hour) == (25, 13)

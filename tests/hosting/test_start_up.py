"""A server that cannot start says why and what to do, in one line."""

import socket
import sqlite3

import psycopg
import pytest
from django.core.exceptions import ImproperlyConfigured

from blockfit_site import database, environment
from tests.support.process import HOST, free_port

PASSWORD = "hunter2hunter2"


@pytest.fixture
def unstarted(start_server):
    return start_server(start=False)


def complaint(server, *args, **env):
    result = server.manage("serve", "--port", server.port, *args, check=False, env=env)
    assert (result.returncode, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    return line


def test_a_data_folder_that_cannot_be_written_is_named(unstarted, tmp_path):
    (tmp_path / "file").touch()  # Even root cannot make a folder inside a file.
    line = complaint(unstarted, BLOCKFIT_DATA_DIR=str(tmp_path / "file/data"))
    assert f"{tmp_path}/file/data cannot be written" in line
    assert "set BLOCKFIT_DATA_DIR" in line


def test_a_switch_that_is_neither_on_nor_off_is_named(unstarted):
    line = complaint(unstarted, BLOCKFIT_RATE_LIMITS="maybe")
    assert line == "Block Fit cannot start: BLOCKFIT_RATE_LIMITS is 'maybe'. Set it to on or off."


def test_an_unreachable_database_is_named_without_its_password(unstarted):
    port = free_port()
    line = complaint(unstarted, DATABASE_URL=f"postgres://me:{PASSWORD}@{HOST}:{port}/blockfit")
    assert f"port {port} failed" in line
    assert line.endswith("Start PostgreSQL, or correct DATABASE_URL.")
    assert PASSWORD not in line


def test_a_ruined_sqlite_file_is_named(unstarted):
    unstarted.data_dir.mkdir()
    (unstarted.data_dir / "blockfit.sqlite3").write_text("not a database" * 100)
    line = complaint(unstarted)
    assert "blockfit.sqlite3 cannot be opened" in line
    assert "restore a backup" in line


def test_damage_inside_a_sqlite_file_and_a_lost_table_are_named(start_server):
    unstarted = start_server(start=False, migrates=False)
    unstarted.sql("DROP TABLE game_devicelink")
    assert "no such table: game_devicelink" in complaint(unstarted)
    ((page,),) = unstarted.sql("SELECT max(rootpage) FROM sqlite_master WHERE type='index'")
    with (unstarted.data_dir / "blockfit.sqlite3").open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"x" * 4096)
    assert "restore a backup" in complaint(unstarted)


@pytest.mark.early
@pytest.mark.wide
def test_a_table_that_another_program_holds_is_not_waited_for_in_silence(start_server):
    server = start_server("postgres", redis=False)
    server.stop()
    with psycopg.connect(server.env["DATABASE_URL"]) as holder:
        holder.execute("LOCK TABLE game_run")
        assert "no other program holds it" in complaint(server)


def test_an_old_sqlite_is_named(monkeypatch, tmp_path):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 32, 3))
    with pytest.raises(ImproperlyConfigured, match=r"3\.33 or later is needed"):
        database.from_environment(tmp_path)


def test_what_would_stop_every_worker_is_said_once(start_server):
    server = start_server(redis=True, start=False)
    server.data_dir.mkdir()
    (server.data_dir / "static").touch()
    assert "data/static'. Check that this user owns the data folder" in complaint(server, "--workers", 2)


@pytest.mark.wide
def test_a_worker_that_fails_as_it_starts_ends_the_server_with_no_address(start_server, tmp_path):
    # Only workers load Daphne's server.
    (tmp_path / "daphne").mkdir()
    (tmp_path / "daphne/__init__.py").touch()
    (tmp_path / "daphne/server.py").write_text("raise SystemExit(3)")
    server = start_server(redis=True, start=False, env={"PYTHONPATH": str(tmp_path)})
    result = server.manage("serve", "--port", server.port, "--workers", 2, check=False)
    assert (result.returncode, result.stdout) == (1, "")
    assert "ended with status 3 as it started" in result.stderr.splitlines()[-1]


def test_a_bad_option_gets_one_line(unstarted):
    result = unstarted.manage("serve", "--port", "eighty", check=False)
    (line,) = result.stderr.splitlines()
    assert (result.returncode, "invalid int value: 'eighty'" in line) == (2, True)


def test_several_workers_without_redis_are_refused(unstarted):
    assert complaint(unstarted, "--workers", 2).endswith("Set REDIS_URL, or use --workers 1.")


def test_a_port_in_use_is_named(unstarted):
    with socket.create_server((HOST, unstarted.port)):
        line = complaint(unstarted)
    assert f"Port {unstarted.port} is in use" in line
    assert "--port" in line


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("BLOCKFIT_PUBLIC_URL", "example.org/games/", "must start with http:// or https://"),
        ("BLOCKFIT_PUBLIC_URL", "https://example.org:port/", "bad host or port"),
        ("BLOCKFIT_PUBLIC_URL", "https://example.org/?game=1", "no user, query or fragment"),
        ("BLOCKFIT_PUBLIC_URL", "https://example.org/my%20games/", "only letters, digits"),
        ("BLOCKFIT_PUBLIC_URL", "https://example.org//games/", "between single slashes"),
        ("DATABASE_URL", f"mysql://me:{PASSWORD}@localhost/db", "must start with postgres://"),
        ("DATABASE_URL", f"postgres://me:{PASSWORD}/@localhost/db", "percent-encode any password"),
        ("DATABASE_URL", f"postgres://me:{PASSWORD}@localhost", "names no database"),
        ("DATABASE_URL", "postgres://localhost/db?schema=public", "'schema'.* Remove it"),
        ("DATABASE_URL", "postgres://localhost/db?prepare_threshold=soon", "whole number or none"),
        ("BLOCKFIT_PUBLIC_URL", "https://my games/", "plain ASCII address with a host"),
        ("BLOCKFIT_TRUSTED_PROXIES", "private,cloudflare", "'cloudflare'. List addresses"),
        ("BLOCKFIT_EDITIONS_DIR", "~nobody-at-all/editions", "Give a whole path"),
        ("REDIS_URL", "localhost:6379", "must start with redis://"),
        ("REDIS_URL", f"redis://:{PASSWORD}@localhost?socket_timeout=soon", "Write it like"),
        ("REDIS_URL", "redis://localhost?colour=red", "Write it like"),
        ("BLOCKFIT_EDITIONS_DIR", "/no/such/folder", "Create it, or unset it"),
    ],
)
def test_a_bad_setting_is_named_with_its_fix(name, value, advice, monkeypatch, tmp_path):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=f"^{name} .*{advice}") as refusal:
        environment.public_url(), environment.redis_url()
        database.from_environment(tmp_path), environment.editions_folders(), environment.trusted_proxies()
    assert PASSWORD not in str(refusal.value)


def test_each_site_makes_a_private_key_of_its_own_and_keeps_it(tmp_path_factory):
    one, other = tmp_path_factory.mktemp("one"), tmp_path_factory.mktemp("other")
    assert environment.secret_key(one) == environment.secret_key(one) != environment.secret_key(other)
    assert (one / "secret-key").stat().st_mode & 0o077 == 0


def test_a_key_file_that_cannot_be_read_is_named(tmp_path):
    (tmp_path / "secret-key/inside").mkdir(parents=True)
    with pytest.raises(ImproperlyConfigured, match="secret-key cannot be used"):
        environment.secret_key(tmp_path)


def test_the_deployment_check_is_clean_under_https(unstarted):
    env = {"BLOCKFIT_PUBLIC_URL": "https://example.org/games/blockfit/"}
    result = unstarted.manage("check", "--deploy", "--fail-level", "DEBUG", env=env)
    assert "no issues" in result.stdout

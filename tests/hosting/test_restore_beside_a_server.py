"""A restore is refused while any server uses the database."""

import sqlite3
from contextlib import ExitStack, closing, suppress

import pytest

from tests.server.forms import submit
from tests.support.pgbouncer import PgBouncer
from tests.support.process import wait_until
from tests.together.helpers import playing


def has_revocation(file):
    """The file and its table are made before the first row is committed."""
    with (
        suppress(sqlite3.OperationalError),
        closing(sqlite3.connect(f"{file.as_uri()}?mode=ro", uri=True)) as copy,
    ):
        return copy.execute("SELECT 1 FROM revocation").fetchone()


def assert_refused(host, file):
    result = host.manage("restore", "--force", file, check=False)
    assert (result.returncode, result.stdout) == (1, "")
    assert "Stop it" in result.stderr.splitlines()[-1]


def test_it_is_refused_in_the_same_data_folder_until_the_server_is_killed(start_server, connect, tmp_path):
    server, file = start_server(), tmp_path / "backup"
    server.manage("backup", file)
    player = connect(server)
    playing(player, 2)
    assert_refused(server, file)
    assert server.sql("SELECT seq FROM game_run") == [(2,)]
    server.kill()
    server.manage("restore", "--force", file)
    assert server.sql("SELECT seq FROM game_run") == []


@pytest.mark.early
@pytest.mark.wide
def test_it_is_refused_from_another_host_through_a_pooler_until_the_server_is_killed(
    shared_postgres, start_server, tmp_path
):
    with ExitStack() as stack:
        pooler = stack.enter_context(PgBouncer(tmp_path / "pooler", shared_postgres.create_database()))
        env, file = {"DATABASE_URL": pooler.url}, tmp_path / "backup"
        server, other_host = start_server(env=env), start_server(env=env, start=False)
        other_host.manage("backup", file)
        assert_refused(other_host, file)
        server.kill()
        assert "Restored" in other_host.manage("restore", file).stdout


@pytest.mark.early
@pytest.mark.wide
def test_every_host_keeps_a_copy_of_what_was_revoked_on_another(start_server, connect, tmp_path):
    one = start_server("postgres", redis=False)
    other = start_server(env={"DATABASE_URL": one.env["DATABASE_URL"]})
    player = connect(one)
    playing(player, 2)
    other.manage("backup", tmp_path / "backup")
    submit(player, "/data/delete/")
    wait_until(lambda: has_revocation(other.data_dir / "revocations.db"), "the other host's copy")
    other.stop()
    del other.env["DATABASE_URL"]
    other.manage("restore", tmp_path / "backup")
    assert other.sql("SELECT count(*) FROM game_player") == [(0,)]

"""The game does not rely on how a database was built or made."""

import shutil
import sqlite3
from functools import partial

import pytest
from django.db.utils import ConnectionHandler

from blockfit_site import database
from tests.formats.checks import FORMAT_1
from tests.support.postgres_server import query_postgres


class KeepingFreedSpace(sqlite3.Connection):
    """As SQLite is by default, which Debian's build is not."""

    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        self.execute("PRAGMA secure_delete=OFF")


def test_every_sqlite_connection_overwrites_what_it_frees(tmp_path, monkeypatch, django_db_blocker):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    monkeypatch.setattr(sqlite3.dbapi2, "connect", partial(sqlite3.connect, factory=KeepingFreedSpace))
    connection = ConnectionHandler({"default": database.from_environment(tmp_path)})["default"]
    with django_db_blocker.unblock():
        assert connection.cursor().execute("PRAGMA secure_delete").fetchone() == (1,)
        assert isinstance(connection.connection, KeepingFreedSpace)
        connection.close()


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
@pytest.mark.wide
def test_an_unfit_encoding_gets_one_line_whose_fix_works(shared_postgres, start_server, tmp_path, encoding):
    name = encoding.lower()
    query_postgres(
        shared_postgres.url_of("postgres"), f"CREATE DATABASE {name} ENCODING '{encoding}' TEMPLATE template0"
    )
    server = start_server(env={"DATABASE_URL": shared_postgres.url_of(name)}, start=False)
    server.manage("migrate", "game", "0011")
    server.sql(
        "INSERT INTO game_player (key, name, created) VALUES ('key', convert_from(%s, 'UTF8'), 0)",
        ["Zoë".encode()],
    )

    result = server.manage("serve", "--port", server.port, check=False)
    (line,) = result.stderr.splitlines()
    assert (result.returncode, encoding in line, "createdb --encoding=UTF8" in line) == (1, True, True)

    server.manage("backup", tmp_path / "backup")
    server.env["DATABASE_URL"] = shared_postgres.create_database()
    server.manage("restore", tmp_path / "backup")
    assert server.sql("SELECT name FROM game_player") == [("Zoë",)]


@pytest.mark.wide
def test_a_database_that_is_not_yet_upgraded_can_be_backed_up_and_restored(start_server, tmp_path):
    old, new = start_server(start=False), start_server(start=False, migrates=False)
    shutil.copytree(FORMAT_1 / "data", old.data_dir)
    old.manage("backup", tmp_path / "backup")
    assert old.sql("SELECT max(name) FROM django_migrations") == [("0004_together",)]
    new.manage("restore", tmp_path / "backup")
    assert "5 runs of 2 players: everything matches" in new.manage("verify").stdout

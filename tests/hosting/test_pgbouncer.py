"""PgBouncer in transaction mode needs no setting."""

from contextlib import ExitStack

import psycopg
import pytest

from blockfit_site import database
from tests.support.bot import Bot
from tests.support.pgbouncer import PgBouncer
from tests.support.postgres_server import query_postgres


@pytest.mark.wide
def test_play_restarts_and_backups_leave_nothing_in_a_session(
    shared_postgres, start_server, connect, tmp_path
):
    direct = shared_postgres.create_database()
    with PgBouncer(tmp_path / "pooler", direct) as pooler:
        server, bot = start_server(env={"DATABASE_URL": pooler.url}), Bot()
        player = connect(server, "http")
        player.open()
        for _ in range(8):
            player.play(bot.careful(1))
            assert player.http.get("/").status_code == 200
        assert (
            query_postgres(
                direct,
                "SELECT 1 FROM pg_locks WHERE locktype='advisory' AND pid IN "
                "(SELECT pid FROM pg_stat_activity WHERE datname=current_database())",
            )
            == []
        )

        with psycopg.connect(direct) as holder:
            holder.execute("LOCK TABLE game_command")
            assert player.send(player.message("hint"))["code"] == "unavailable"
        with ExitStack() as stack:
            sessions = [stack.enter_context(psycopg.connect(pooler.url)) for _ in range(4)]
            left = "SELECT current_setting('lock_timeout'), (SELECT count(*) FROM pg_prepared_statements)"
            assert [session.execute(left).fetchone() for session in sessions] == [("0", 0)] * 4

        server.manage("backup", "site.backup")
        server.stop()
        server.manage("restore", "--force", "site.backup")
        server.start()
        assert connect(server, cookie=player.cookie).open(player.run)["state"] == bot.state
        assert "Traceback" not in server.log


def test_a_direct_connection_still_prepares_its_statements(postgres_server):
    script = "from django.db import connection as c; c.cursor(); print(c.connection.prepare_threshold)"
    assert postgres_server.manage("shell", "--no-imports", "-c", script).stdout == "2\n"


@pytest.mark.parametrize(
    ("query", "threshold"),
    [
        ("prepare_threshold=None", None),
        ("prepare_threshold=off", None),
        ("prepare_threshold=0", 0),
        ("pgbouncer=true&conn_max_age=600&sslmode=require", 2),
    ],
)
def test_options_that_are_advised_for_poolers_are_understood(query, threshold, monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", f"postgres://localhost/blockfit?{query}")
    config = database.from_environment(tmp_path)
    assert (config["OPTIONS"]["prepare_threshold"], config["CONN_MAX_AGE"]) == (threshold, 0)
    assert "pgbouncer" not in config["OPTIONS"]

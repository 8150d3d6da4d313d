"""Play while the database or Redis is in trouble, and afterwards."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psycopg
import pytest

from tests.server.helpers import (
    fingerprint,
    heartbeat,
    page_session,
    redis_key,
    row_id,
    state_after,
    verdicts,
)
from tests.support.bot import Bot
from tests.support.process import wait_until


@contextmanager
def refusing_commands(server, run):
    """Makes the database fail any transaction that logs a command of this run."""
    when = f"BEFORE INSERT ON game_command FOR EACH ROW WHEN (NEW.run_id={row_id(server, run)})"
    is_sqlite = server.backend == "sqlite"
    action = "BEGIN SELECT RAISE(ABORT, 'no'); END" if is_sqlite else "EXECUTE FUNCTION refuse_log_update()"
    server.sql(f"CREATE TRIGGER refusing {when} {action}")
    try:
        yield
    finally:
        server.sql("DROP TRIGGER refusing" if is_sqlite else "DROP TRIGGER refusing ON game_command")


@pytest.mark.storage
@pytest.mark.transport
def test_a_failed_commit_is_unavailable_leaves_no_trace_and_can_be_sent_again(server, connect, player):
    tab, commands = connect(server, cookie=player.cookie), Bot().careless()
    tab.open(player.open()["run"])
    player.play(commands[:-1])
    before, stored, ending = tab.open(player.run), fingerprint(server), player.message(commands[-1], ms=50)
    with refusing_commands(server, player.run):
        assert player.send(ending).items() >= {"code": "unavailable", "id": ending["id"]}.items()
    assert fingerprint(server) == stored
    assert tab.open(player.run) == before
    assert ending["id"] not in [push["id"] for push in tab.pushes]
    reply = player.send(ending)
    assert (reply["state"], reply["record"]["finished"]) == (state_after(commands), 1)


@pytest.mark.storage
def test_one_run_s_failure_does_not_fail_other_players(server, connect):
    def hint_often(client):
        return set(verdicts(client.command("hint") for _ in range(10)))

    clients = [connect(server) for _ in range(5)]
    for client in clients:
        client.open()
    with refusing_commands(server, clients[0].run), ThreadPoolExecutor(5) as pool:
        assert list(pool.map(hint_often, clients)) == [{"unavailable"}] + [{"accepted"}] * 4
    assert [client.open(client.run)["state"]["hints"] for client in clients] == [0, 10, 10, 10, 10]


def test_a_lock_that_is_never_released_gives_unavailable_not_silence(start_server, connect):
    server = start_server("postgres", redis=False)
    client = connect(server)
    client.open()
    message = client.message("hint")
    with psycopg.connect(server.env["DATABASE_URL"]) as holder:
        holder.execute("LOCK TABLE game_command")
        assert client.send(message)["code"] == "unavailable"
    assert client.send(message)["type"] == "accepted"


def test_play_waits_for_a_stopped_database_and_resumes_on_the_same_socket(start_server, postgres, connect):
    server = start_server("postgres", postgres=postgres)
    client, nobody = connect(server), connect(server, cookie="")
    client.open()
    client.command((0, 0, 0), id="saved")
    queued = client.messages(["undo", "redo"])
    postgres.stop()
    with ThreadPoolExecutor(3) as pool:
        health = pool.submit(client.http.get, "/healthz")
        page = pool.submit(client.http.get, "/runs/")
        anonymous = pool.submit(nobody.open)
        refusal = client.send(queued[0])
        assert refusal.items() >= {"code": "unavailable", "seq": 1, "last": "saved"}.items()
        assert (health.result().status_code, anonymous.result()["code"]) == (503, "no_player")
        assert (page.result().status_code, "Your moves are kept" in page.result().text) == (503, True)
    assert "Traceback" not in server.log
    postgres.start()
    wait_until(lambda: client.http.get("/healthz").status_code == 200, "the database to be found again")
    assert verdicts(client.exchange(queued)) == ["accepted"] * 2
    assert client.state == state_after([(0, 0, 0), "undo", "redo"])


def test_dropped_database_connections_go_unnoticed(postgres_server, connect):
    client = connect(postgres_server)
    client.open()
    # Pages that wait together make the pool grow, so that it will hold many dead connections.
    waiters = "SELECT 1 FROM pg_stat_activity WHERE datname=current_database() AND wait_event_type='Lock'"
    with ThreadPoolExecutor(5) as pool, psycopg.connect(postgres_server.env["DATABASE_URL"]) as holder:
        holder.execute("LOCK TABLE game_device")
        pages = [pool.submit(client.http.get, "/runs/") for _ in range(5)]
        wait_until(
            lambda: len(postgres_server.sql(waiters)) >= 5 or all(page.done() for page in pages), "the pages"
        )
    assert postgres_server.sql(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
        "WHERE datname=current_database() AND pid<>pg_backend_pid()"
    )
    assert client.command("hint")["type"] == "accepted"
    assert page_session(client)["seq"] == 1


def test_play_goes_on_without_redis_and_uses_it_again_once_it_is_back(start_server, redis_server, connect):
    redis_server.stop()
    server = start_server(redis=redis_server)
    client = connect(server)
    tab = connect(server, cookie=client.cookie)
    session = tab.open(client.open()["run"])
    client.play([(0, 0, 0)])
    assert tab.next_push()["state"] == page_session(client)["state"] == state_after([(0, 0, 0)])
    assert client.http.get("/healthz").status_code == 200
    redis_server.start()
    wait_until(lambda: redis_server.client.client_list("pubsub"), "the server to subscribe")
    client.play(["undo"])
    wait_until(lambda: redis_server.client.exists(redis_key(session)), "the session to reach Redis")
    assert heartbeat(tab)["seq"] == 2

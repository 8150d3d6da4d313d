import os
import signal

import httpx
import psycopg
import pytest
from prometheus_client.parser import text_string_to_metric_families

from game.store.site.preparing import _SETUP_LOCK
from tests.support.bot import Bot
from tests.support.client import http_client
from tests.support.process import wait_until
from tests.support.workers import is_alive, only_worker, workers_of

TOKEN = "a-token-for-prometheus"


def scrape(server, token=TOKEN):
    with http_client(server.url, {"Authorization": f"Bearer {token}"}) as http:
        return http.get("/metrics")


def figures(server):
    families = text_string_to_metric_families(scrape(server).raise_for_status().text)
    found = {sample.name: sample.value for family in families for sample in family.samples}
    return [
        found.get(f"blockfit_{name}") for name in ("workers", "sockets", "commands_total", "refusals_total")
    ]


def test_metrics_are_off_without_a_token(sqlite_server):
    assert scrape(sqlite_server, "any").status_code == 404


def test_workers_add_up_their_metrics_are_replaced_when_they_die_and_stop_together(start_server, connect):
    server = start_server("postgres", args=["--workers", 2], env={"BLOCKFIT_METRICS_TOKEN": TOKEN})
    wait_until(lambda: figures(server)[0] == 2, "both workers")
    assert scrape(server, "wrong").status_code == 401
    first, second = workers_of(server)
    for worker, moves in ((first, 3), (second, 4)):
        with only_worker(server, worker):
            player = connect(server)
            player.open()
            player.play(Bot().careful(moves))
            player.command((0, 50, 50))
    for worker in (first, second):
        with only_worker(server, worker):
            assert figures(server) == [2, 2, 7, 2]

    os.kill(first, signal.SIGKILL)
    wait_until(lambda: server.log.count("Started worker") == 3, "a new worker")
    assert f"Worker {first} ended with status -9" in server.log
    survivor, replacement = workers_of(server)
    with only_worker(server, replacement):
        assert figures(server) == [2, 1, 7, 2]

    server.process.terminate()
    assert server.process.wait() == 0
    assert (survivor, workers_of(server)) == (second, [])
    assert "Traceback" not in server.log


def test_workers_end_and_free_the_port_when_their_supervisor_is_killed(start_server):
    server = start_server(redis=True, args=["--workers", 2])
    workers = workers_of(server)
    assert len(workers) == 2
    server.process.kill()
    wait_until(lambda: not any(map(is_alive, workers)), "the workers to end")
    with pytest.raises(httpx.ConnectError):
        scrape(server)


def test_hosts_that_start_at_once_migrate_once_and_share_their_players(start_server, connect):
    one = start_server("postgres", start=False)
    other = start_server(start=False, env={name: one.env[name] for name in ("DATABASE_URL", "REDIS_URL")})
    waiting = "SELECT 1 FROM pg_stat_activity WHERE wait_event='advisory' AND datname=current_database()"
    # Holding their lock lines both up, so that they really do begin together.
    with psycopg.connect(one.env["DATABASE_URL"], autocommit=True) as gate:
        gate.execute("SELECT pg_advisory_lock(%s)", [_SETUP_LOCK])
        one.launch()
        other.launch()
        wait_until(lambda: len(one.sql(waiting)) == 2, "both hosts to wait")
    wait_until(lambda: one.is_ready() and other.is_ready(), "both hosts to answer")
    assert one.sql("SELECT DISTINCT count(*) FROM django_migrations GROUP BY name") == [(1,)]

    here, bot = connect(one), Bot()
    here.open()
    there = connect(other, cookie=here.cookie)
    for player in (here, there, here):
        player.open(here.run)
        player.play(bot.careful(2))
    assert here.state == bot.state

"""`kill -9` in the middle of a merge or a deletion. The next server finishes it."""

import contextlib
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.server.forms import export, make_link, submit, upload
from tests.support.export_files import export_file, saved_run
from tests.support.process import wait_until

RUNS = 600


def kill_during(server, request, state):
    with ThreadPoolExecutor() as pool, contextlib.suppress(httpx.TransportError):
        answer = pool.submit(request)
        while not server.sql("SELECT 1 FROM game_task WHERE state=%s", [state]):
            assert not answer.done()
        server.kill()
        answer.result()
    assert server.sql("SELECT 1 FROM game_task WHERE state=%s", [state])
    server.start()


@pytest.mark.early
@pytest.mark.wide
def test_a_killed_link_and_a_killed_deletion_both_end_whole(start_server, backend, connect):
    server = start_server(backend, redis=False)
    laptop, phone = connect(server, "http"), connect(server, "http")
    shared = [saved_run(["hint"] * 20) for _ in range(RUNS)]
    for device in (laptop, phone):
        upload(device, export_file([*shared, saved_run(["hint"])])).raise_for_status()
    path = make_link(laptop)

    kill_during(server, lambda: submit(phone, path), "merging")
    wait_until(lambda: phone.http.get("/data/export/").status_code != 503, "the merge to be finished")
    response = export(phone)
    assert len(response.json()["runs"]) == RUNS + 2
    assert export(laptop).content == response.content
    server.manage("verify")

    wait_until(lambda: not server.sql("SELECT 1 FROM game_task"), "the merged player's remains to go")
    upload(laptop, export_file([saved_run(["hint"] * 40_000)])).raise_for_status()
    kill_during(server, lambda: submit(phone, "/data/delete/"), "deleting")
    assert laptop.open()["code"] == "revoked"
    wait_until(lambda: not server.sql("SELECT 1 FROM game_player"), "the deletion to be finished")
    assert server.sql("SELECT count(*) FROM game_command") == [(0,)]

"""Status codes of the HTTP route, the health check, and life behind a proxy."""

import re

import pytest
from websockets.exceptions import InvalidStatus

from game.limits.sizes import REQUEST_BYTES

JSON = {"Content-Type": "application/json"}


@pytest.fixture
def web(sqlite_server, connect):
    return connect(sqlite_server, "http").http


@pytest.mark.parametrize(("extra", "status"), [(0, 200), (1, 413), (3_000_000, 413)])
def test_a_body_that_is_too_large_gets_413(web, extra, status):
    body = b"[]".ljust(REQUEST_BYTES + extra)
    assert web.post("/api/play/", content=body, headers=JSON).status_code == status


def test_there_is_no_other_websocket(sqlite_server, connect):
    client = connect(sqlite_server)
    client.url += "/elsewhere"
    with pytest.raises(InvalidStatus):
        client.open()


def test_healthz_answers_under_any_host(client):
    for host in ("127.0.0.1", "games.example.test:8443", "under_score", "[::1]:80", "not a host"):
        assert client.http.get("/healthz", headers={"Host": host}).status_code == 200, host


def test_a_public_address_gives_the_origin_the_scheme_and_the_prefix(start_server, connect):
    # "/p" also begins "/play/", which must not be taken for the prefix.
    server = start_server(env={"BLOCKFIT_PUBLIC_URL": "https://games.example.test/p/"})
    for transport in ("websocket", "http"):
        assert connect(server, transport, origin="https://games.example.test").open()["type"] == "session"
    web = connect(server, origin="http://games.example.test").http
    assert web.post("/api/play/", json=[]).status_code == 403
    for passed_on in ("/p", ""):
        page = web.get(f"{passed_on}/play/classic/", headers={"Host": "games.example.test"})
        assert page.status_code == 200
        assert re.search(r"blockfit_player=.*Path=/p/.*Secure", page.headers["set-cookie"])
        assert web.get(f"{passed_on}/play/classic").headers["Location"] == "/p/play/classic/"

"""Status codes of the HTTP route, the health check, the Origin check, and life behind a proxy."""

import re

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from game.limits.sizes import REQUEST_BYTES
from tests.server.helpers import fingerprint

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


def status_of_opening(client):
    try:
        assert client.open()["type"] == "session"
    except (InvalidStatus, httpx.HTTPStatusError) as error:
        return error.response.status_code
    return 200


@pytest.mark.transport
def test_the_server_s_own_origin_or_none_is_allowed(sqlite_server, connect, transport):
    for origin in (sqlite_server.url, None):
        assert status_of_opening(connect(sqlite_server, transport, origin=origin)) == 200


@pytest.mark.transport
def test_a_foreign_origin_is_refused(server, connect, player):
    before = fingerprint(server)
    other_port, other_host = f"http://127.0.0.1:{server.port + 1}", f"http://localhost:{server.port}"
    lookalike = f"http://127.0.0.1.example.test:{server.port}"
    for origin in ("https://example.test", other_port, other_host, lookalike, "http://127.0.0.1", "null"):
        visitor = connect(server, player.transport, cookie=player.cookie, origin=origin)
        assert status_of_opening(visitor) == 403, origin
    assert fingerprint(server) == before

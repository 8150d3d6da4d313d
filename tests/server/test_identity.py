"""The Origin check."""

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from tests.server.helpers import fingerprint

pytestmark = pytest.mark.transport


def status_of_opening(client):
    try:
        assert client.open()["type"] == "session"
    except (InvalidStatus, httpx.HTTPStatusError) as error:
        return error.response.status_code
    return 200


def test_the_server_s_own_origin_or_none_is_allowed(sqlite_server, connect, transport):
    for origin in (sqlite_server.url, None):
        assert status_of_opening(connect(sqlite_server, transport, origin=origin)) == 200


def test_a_foreign_origin_is_refused(server, connect, player):
    before = fingerprint(server)
    other_port, other_host = f"http://127.0.0.1:{server.port + 1}", f"http://localhost:{server.port}"
    lookalike = f"http://127.0.0.1.example.test:{server.port}"
    for origin in ("https://example.test", other_port, other_host, lookalike, "http://127.0.0.1", "null"):
        visitor = connect(server, player.transport, cookie=player.cookie, origin=origin)
        assert status_of_opening(visitor) == 403, origin
    assert fingerprint(server) == before

"""Status codes of the HTTP route, the health check, and life behind a proxy."""

import json
import re

import pytest
from websockets.exceptions import InvalidStatus

from blockfit_site import assets
from game.limits.sizes import REQUEST_BYTES
from tests.server.helpers import fingerprint, opening, verdicts

JSON = {"Content-Type": "application/json"}


@pytest.fixture
def web(sqlite_server, connect):
    return connect(sqlite_server, "http").http


def test_an_array_gets_200_with_no_csrf_token_even_if_all_is_refused(web):
    response = web.post("/api/play/", json=[5, {"type": "dance"}])
    assert (response.status_code, verdicts(response.json())) == (200, ["bad_message"] * 2)
    assert web.post("/api/play/", json=[]).json() == []


@pytest.mark.parametrize("body", [b"", b"{}", b"5", b"null", b"[{]", b"\xff", b"[" * 100_000], ids=range(7))
def test_a_body_that_is_not_an_array_gets_400(web, body):
    assert web.post("/api/play/", content=body, headers=JSON).status_code == 400


def test_the_content_type_must_be_json(sqlite_server, web):
    def status(content_type):
        headers = {"Content-Type": content_type}
        return web.post("/api/play/", content=json.dumps([opening()]), headers=headers).status_code

    before = fingerprint(sqlite_server)
    assert [status("text/plain"), status("application/x-www-form-urlencoded")] == [400, 400]
    assert fingerprint(sqlite_server) == before
    assert status("application/json; charset=utf-8") == 200


@pytest.mark.parametrize(("extra", "status"), [(0, 200), (1, 413), (3_000_000, 413)])
def test_a_body_that_is_too_large_gets_413(web, extra, status):
    body = b"[]".ljust(REQUEST_BYTES + extra)
    assert web.post("/api/play/", content=body, headers=JSON).status_code == status


def test_the_route_takes_only_posts(web):
    assert web.get("/api/play/").status_code == 405


def test_there_is_no_other_websocket(sqlite_server, connect):
    client = connect(sqlite_server)
    client.url += "/elsewhere"
    with pytest.raises(InvalidStatus):
        client.open()


def test_healthz_answers_under_any_host(client):
    for host in ("127.0.0.1", "games.example.test:8443", "under_score", "[::1]:80", "not a host"):
        assert client.http.get("/healthz", headers={"Host": host}).status_code == 200, host


def test_a_page_is_served_under_any_host_name_and_never_cached(web):
    response = web.get("/", headers={"Host": "blockfit.test:8000"})
    assert (response.status_code, response.headers["Cache-Control"]) == (200, "no-store")
    assert "ws://blockfit.test:8000" in response.headers["Content-Security-Policy"]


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


def test_minifying_leaves_the_text_of_a_nested_template_alone(tmp_path, monkeypatch):
    nested = b"say(`Placed ${row ? `at row 1 , (top)` : 0}`);"
    monkeypatch.setattr(assets, "sources", lambda: {"nested.js": nested, "plain.js": b"say( 1 );"})
    assets.collect(tmp_path / "static", "v")
    assert (tmp_path / "static/v/nested.js").read_bytes() == nested
    assert (tmp_path / "static/v/plain.js").read_bytes() == b"say(1);"

"""Status codes of the HTTP route, and the headers of a page."""

import json

import pytest

from tests.server.helpers import fingerprint, opening, verdicts

JSON = {"Content-Type": "application/json"}


@pytest.fixture
def web(server, connect):
    return connect(server, "http").http


def test_an_array_gets_200_with_no_csrf_token_even_if_all_is_refused(web):
    response = web.post("/api/play/", json=[5, {"type": "dance"}])
    assert (response.status_code, verdicts(response.json())) == (200, ["bad_message"] * 2)
    assert web.post("/api/play/", json=[]).json() == []


@pytest.mark.parametrize("body", [b"", b"{}", b"5", b"null", b"[{]", b"\xff", b"[" * 100_000], ids=range(7))
def test_a_body_that_is_not_an_array_gets_400(web, body):
    assert web.post("/api/play/", content=body, headers=JSON).status_code == 400


def test_the_content_type_must_be_json(server, web):
    def status(content_type):
        headers = {"Content-Type": content_type}
        return web.post("/api/play/", content=json.dumps([opening()]), headers=headers).status_code

    before = fingerprint(server)
    assert [status("text/plain"), status("application/x-www-form-urlencoded")] == [400, 400]
    assert fingerprint(server) == before
    assert status("application/json; charset=utf-8") == 200


def test_the_route_takes_only_posts(web):
    assert web.get("/api/play/").status_code == 405


def test_a_page_is_served_under_any_host_name_and_never_cached(web):
    response = web.get("/", headers={"Host": "blockfit.test:8000"})
    assert (response.status_code, response.headers["Cache-Control"]) == (200, "no-store")
    assert "ws://blockfit.test:8000" in response.headers["Content-Security-Policy"]

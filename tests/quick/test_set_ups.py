"""Requests as they arrive under the names, neighbours and proxies that hosts have."""

import pytest

from tests.server.forms import new_cookie
from tests.server.helpers import page_session

CSRF = "c" * 32


def post_form(client, **headers):
    headers = {"Cookie": f"{client.cookie}; blockfit_csrf={CSRF}", **headers}
    return client.http.post("/data/link/", data={"csrfmiddlewaretoken": CSRF}, headers=headers)


def test_of_two_cookies_with_one_name_the_first_counts(server, connect, player):
    player.open()
    player.command((0, 0, 0))
    both = connect(server, player.transport, cookie=f"{player.cookie}; {new_cookie()}")
    assert both.open(player.run)["seq"] == page_session(both)["seq"] == 1
    assert both.http.get("/").headers["set-cookie"].startswith(player.cookie)
    cookies = f"{player.cookie}; blockfit_csrf={CSRF}; blockfit_csrf={'d' * 32}"
    assert post_form(player, Cookie=cookies).status_code == 200


@pytest.mark.parametrize(
    ("site_header", "status"), [("same-origin", 200), ("same-site", 403), ("cross-site", 403), ("", 403)]
)
def test_a_hidden_origin_passes_only_if_the_browser_vouches_for_it(client, site_header, status):
    client.open()
    headers = {"Origin": "null", "Sec-Fetch-Site": site_header}
    assert post_form(client, **headers).status_code == status
    assert client.http.post("/api/play/", json=[], headers=headers).status_code == status


def test_a_host_name_may_hold_an_underscore(client):
    client.open()
    assert client.http.get("/", headers={"Host": "my_nas:8000"}).status_code == 200
    assert (
        "http://my_nas:8000/link/" in post_form(client, Host="my_nas:8000", Origin="http://my_nas:8000").text
    )
    assert post_form(client, Host="my_nas:8000", Origin="http://other_nas:8000").status_code == 403


def test_an_anonymous_request_is_shown_nothing_of_its_player_and_changes_no_cookie(client):
    client.open()
    client.command((0, 0, 0))
    assert client.run in client.http.get("/runs/").text
    for path in ("/runs/", "/data/"):
        response = client.http.get(path, headers={"Blockfit-Anonymous": "true"})
        assert (response.status_code, response.headers["Blockfit-Anonymous"]) == (200, "true")
        assert client.run not in response.text
        assert "set-cookie" not in response.headers

"""Requests as they arrive under the names, neighbours and proxies that hosts have."""

import asyncio

import pytest

from blockfit_site.middleware.cookies import with_own_cookies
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


def visit(jar, port, *, issues=None, name="blockfit_player", accept=b"text/html"):
    """Returns the value that the site at this port reads. It renews that, or `issues` another."""
    read = []

    async def site(scope, receive, send):
        sent = dict(scope["headers"]).get(b"cookie", b"").decode()
        read.append(dict(each.split("=") for each in sent.split("; ") if each).get(name))
        cookie = f"{name}={issues or read[0]}; HttpOnly; Path=/"
        await send({"type": "http.response.start", "headers": [(b"Set-Cookie", cookie.encode())]})

    async def keep(event):
        assert all(value.endswith(b"; HttpOnly; Path=/") for _, value in event["headers"])
        jar.update(value.decode().partition(";")[0].split("=") for _, value in event["headers"])

    cookies = "; ".join(f"{each}={value}" for each, value in jar.items())
    headers = [(b"host", b"nas.local:%d" % port), (b"accept", accept), (b"cookie", cookies.encode())]
    scope = {"type": "http", "headers": headers}
    asyncio.run(with_own_cookies(site)(scope, None, keep))
    return read[0]


def test_a_new_cookie_from_one_port_leaves_the_player_at_another():
    jar = {"blockfit_player": "old"}
    assert [visit(jar, 8000), visit(jar, 9000)] == ["old", "old"]
    visit(jar, 9000, issues="new", accept=b"*/*")  # As the script of the page that erases does.
    assert [visit(jar, port) for port in (8000, 9000, 8000)] == ["old", "new", "old"]


def test_a_site_on_plain_http_outlives_cookies_that_another_made_secure():
    for name in ("blockfit_player", "blockfit_csrf"):
        jar = {}
        visit(jar, 8000, issues="mine", name=name)
        del jar[name]
        assert visit(jar, 8000, name=name) == "mine"


def test_a_program_chooses_its_player_by_the_documented_cookie_alone():
    jar = {}
    visit(jar, 8000, issues="first")
    jar["blockfit_player"] = "second"
    assert visit(jar, 8000) == "second"


def test_a_real_page_sets_the_copy_and_is_known_by_it(server, client, connect):
    player = client.open()["player"]
    assert list(client.http.get("/").cookies) == ["blockfit_player"]
    cookies = client.http.get("/", headers={"Accept": "text/html"}).cookies
    (copy,) = [f"{name}={value}" for name, value in cookies.items() if name.startswith("blockfit_player_")]
    other = "x" * 43
    shared = f"blockfit_player={other}; blockfit_player_00000000={other}; {copy}"
    for transport in ("websocket", "http"):
        assert connect(server, transport, cookie=shared).open(client.run)["player"] == player

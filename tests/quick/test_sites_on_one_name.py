"""A browser has one set of cookies for all of a host name's ports, and each site still knows its own."""

import asyncio

from blockfit_site.middleware.cookies import with_own_cookies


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

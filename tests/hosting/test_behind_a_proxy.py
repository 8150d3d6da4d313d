import asyncio
from urllib.parse import urlsplit

import httpx
import pytest

from blockfit_site import environment
from blockfit_site.middleware.proxy import behind_proxy
from tests.support.client import http_client
from tests.support.forked_server import ForkedServer

PUBLIC = "https://blockfit.test"
PREFIX = "/games/blockfit"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with ForkedServer(
        tmp_path_factory.mktemp("site"), env={"BLOCKFIT_PUBLIC_URL": f"{PUBLIC}{PREFIX}/"}
    ) as server:
        yield server


def get(server, path, **headers):
    with http_client(server.url, headers) as http:
        return http.get(path, follow_redirects=False)


def client_seen(kind, peer, *forwarded):
    seen = []

    async def application(scope, receive, send):
        seen.append(scope["client"][0])

    headers = [(b"x-forwarded-for", value.encode()) for value in forwarded]
    scope = {"type": kind, "path": "/", "client": (peer, 1), "headers": headers}
    asyncio.run(behind_proxy(application)(scope, None, None))
    return seen[0]


@pytest.mark.parametrize("kind", ["http", "websocket"])
def test_only_a_peer_on_the_same_machine_as_a_public_site_may_name_the_client(kind, settings):
    assert client_seen(kind, "127.0.0.1", "1.1.1.1") == "127.0.0.1"
    settings.PUBLIC_URL = urlsplit(PUBLIC)
    for peer in ("127.0.0.1", "::1", "::ffff:127.0.0.1"):
        assert client_seen(kind, peer, "1.1.1.1", "2.2.2.2, 3.3.3.3") == "3.3.3.3"
        assert client_seen(kind, peer) == peer
    for peer in ("4.4.4.4", "::ffff:4.4.4.4", "2a00::1", "172.18.0.1", "192.168.1.2", "fd00::2"):
        assert client_seen(kind, peer, "1.1.1.1") == peer


@pytest.mark.parametrize(
    ("published", "is_trusted"),
    [
        *((port, True) for port in ("127.0.0.1:8000", "[::1]:9000")),
        *((port, False) for port in ("", "8000", "0.0.0.0:8000", "[::]:8000", "192.168.1.5:8000")),
    ],
)
def test_a_container_trusts_its_gateway_only_while_its_port_is_local(
    published, is_trusted, settings, monkeypatch
):
    monkeypatch.setenv("container", "oci")
    monkeypatch.setenv("BLOCKFIT_PORT", published)
    settings.PUBLIC_URL, settings.IS_PORT_LOCAL = urlsplit(PUBLIC), environment.is_port_local()
    assert client_seen("http", "172.18.0.1", "1.1.1.1") == ("1.1.1.1" if is_trusted else "172.18.0.1")
    assert client_seen("http", "4.4.4.4", "1.1.1.1") == "4.4.4.4"


@pytest.mark.parametrize(
    ("trusted", "peer", "forwarded", "client"),
    [
        ("", "100.64.0.7", "1.1.1.1", "100.64.0.7"),
        ("", "127.0.0.1", "1.1.1.1, 192.168.1.2", "192.168.1.2"),
        ("100.64.0.0/10", "100.64.0.7", "2.2.2.2, 1.1.1.1", "1.1.1.1"),
        ("100.64.0.0/10", "127.0.0.1", "1.1.1.1", "127.0.0.1"),
        ("private, 5.5.0.0/16", "::ffff:10.0.0.2", "2.2.2.2, 1.1.1.1, 5.5.5.5", "1.1.1.1"),
        ("private 5.5.0.0/16", "127.0.0.1", "5.5.5.5, 1.1.1.1", "1.1.1.1"),
        ("private", "127.0.0.1", "1.1.1.1:4711", "1.1.1.1"),
        ("private", "127.0.0.1", "[2a00::1]:4711", "2a00::1"),
        ("private", "127.0.0.1", "1.1.1.1, unknown, 10.0.0.2", "10.0.0.2"),
        ("none", "127.0.0.1", "1.1.1.1", "127.0.0.1"),
    ],
)
def test_the_client_is_the_first_address_past_the_trusted_proxies(
    trusted, peer, forwarded, client, settings, monkeypatch
):
    monkeypatch.setenv("BLOCKFIT_TRUSTED_PROXIES", trusted)
    settings.PUBLIC_URL, settings.TRUSTED_PROXIES = urlsplit(PUBLIC), environment.trusted_proxies()
    assert client_seen("http", peer, forwarded) == client


def test_limits_count_the_forwarded_client_and_not_the_proxy(site):
    def try_link(forwarded):
        return get(site, f"{PREFIX}/link/nosuchcode/", **{"X-Forwarded-For": forwarded}).status_code

    assert any(try_link(f"10.0.0.{claimed}, 192.0.2.1") == 429 for claimed in range(100))
    assert try_link("192.0.2.1, 192.0.2.2") != 429


@pytest.mark.parametrize("prefix", [PREFIX, ""], ids=["passed on", "stripped"])
def test_a_proxy_may_pass_the_prefix_on_or_strip_it(site, prefix):
    page = get(site, f"{prefix}/", **{"X-Forwarded-For": "192.0.2.3"})
    assert f'"{PREFIX}/static/' in page.text
    assert f"Path={PREFIX}/; SameSite=Lax; Secure" in page.headers["Set-Cookie"]
    assert get(site, f"{prefix}/help").headers["Location"] == f"{PREFIX}/help/"
    assert get(site, f"{prefix}/help/)").headers["Location"] == f"{PREFIX}/help/"
    assert get(site, f"{prefix}/healthz", Host="any_thing").status_code == 200


def test_a_page_over_https_sets_nothing_for_the_rest_of_its_host_name(site):
    page = get(site, f"{PREFIX}/", Host="blockfit.test")
    assert "Secure" in page.headers["Set-Cookie"]
    assert not {"strict-transport-security", "clear-site-data", "alt-svc"} & set(page.headers)
    assert page.headers["Referrer-Policy"] == "strict-origin"


def test_a_refused_origin_is_logged_with_what_it_was_compared_to(site, connect):
    assert connect(site, "http", origin=PUBLIC).open()["type"] == "session"
    with pytest.raises(httpx.HTTPStatusError, match="403"):
        connect(site, "http", origin="https://other.test").open()
    (line,) = [line for line in site.log.splitlines() if "https://other.test" in line]
    assert f"the Host '127.0.0.1:{site.port}' nor the public address '{PUBLIC}'" in line


def test_a_refused_form_is_logged_with_both_origins(site, sqlite_server, connect):
    for server, own in ((site, PUBLIC), (sqlite_server, sqlite_server.url)):
        response = connect(server, origin="https://form.test").http.post("/data/link/")
        assert response.status_code == 403
        assert f"from the Origin 'https://form.test'; this site is '{own}'" in server.log

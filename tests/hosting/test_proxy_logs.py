"""The examples in deploy/ log no token, whether the game is up or down, and leave other apps' paths alone."""

import httpx
import pytest

from tests.support.forked_server import ForkedServer
from tests.support.process import HOST, PATIENCE, wait_until
from tests.support.web_servers import NAME, PREFIX, Caddy, Nginx, Traefik

SECRET = "s3cret"
PATHS = [
    *(f"/{kind}/{SECRET}/" for kind in ("link", "watch", "challenge", "race", "join", "feed/race")),
    f"/ws/feed/rivals/{SECRET}/",
    f"/watch/{SECRET}/board.png",
    f"/race/{SECRET})",
    f"/link/?code={SECRET}",
    f"/join?code={SECRET}",
    f"/data/afresh/?next=%2Frace%2F{SECRET}%2F",
    "/help/",
]


def get(origin, path, **headers):
    page = f"https://{NAME}{PREFIX}/race/{SECRET}/"
    with httpx.Client(verify=False, trust_env=False, timeout=PATIENCE) as web:
        headers = {"Host": NAME, "HX-Current-URL": page, **headers}
        return web.get(origin + path, headers=headers, extensions={"sni_hostname": NAME})


@pytest.mark.parametrize("kind", [Nginx, Caddy, Traefik])
def test_no_log_holds_a_token(kind, tmp_path_factory):
    proxy = kind(tmp_path_factory.mktemp("proxy"))
    secure, plain = f"https://{HOST}:{proxy.port}", f"http://{HOST}:{proxy.plain_port}"
    with ForkedServer(tmp_path_factory.mktemp("site"), env={"BLOCKFIT_PUBLIC_URL": proxy.url}) as game:
        proxy.upstream = game.port
        with proxy:
            assert all(get(secure, PREFIX + path).status_code < 500 for path in PATHS)
            assert get(secure, PREFIX + PATHS[0], Cookie="x" * 20_000).status_code >= 400
            game.stop()
            assert {get(secure, PREFIX + path).status_code for path in PATHS} == {502}
            if kind is Caddy:  # Its redirect comes with automatic certificates, which no test can have.
                wait_until(lambda: f"{PREFIX}/help/" in proxy.log, "the last error's line")
            else:
                assert {get(plain, PREFIX + path).status_code for path in PATHS} == {301}
                assert get(plain, "/another-app/").status_code == 404
    logs = [game.log, proxy.log, *(path.read_text() for path in proxy.folder.glob("*.log"))]
    assert [line for log in logs for line in log.splitlines() if SECRET in line] == []

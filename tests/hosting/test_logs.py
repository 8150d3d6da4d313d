import logging
import re

import httpx
import pytest
from django.urls import get_resolver

from blockfit_site.logs import OneLine
from tests.server.forms import make_link
from tests.support.forked_server import ForkedServer
from tests.support.process import HOST, PATIENCE, wait_until
from tests.support.web_servers import NAME, PREFIX, Caddy, Nginx, Traefik

SECRET = "s3cret"
# From the routes, so that a new one with a secret is tried too. A puzzle's code is only its squares.
SECRET_STARTS = sorted(
    {
        found[1]
        for route in get_resolver().url_patterns
        if (found := re.match(r"(?!puzzles/)([^<]*)<\w+:(?:token|code)>", str(route.pattern)))
    }
)
PATHS = [
    *(f"/{start}{SECRET}/" for start in SECRET_STARTS),
    f"/feed/race/{SECRET}/",
    f"/ws/feed/rivals/{SECRET}/",
    f"/watch/{SECRET}/board.png",
    f"/race/{SECRET})",
    f"/link/?code={SECRET}",
    f"/join?code={SECRET}",
    f"/data/afresh/?next=%2Frace%2F{SECRET}%2F",
    "/help/",
]


@pytest.mark.parametrize(
    "text",
    [
        "GET /games/blockfit/link/s3cret/",
        "/data/afresh/?next=%2Flink%2Fs3cret%2F",
        "Cookie: blockfit_csrf=s3cret; blockfit_player=s3cret",
        "Cookie: blockfit_player_0a1b2c3d=s3cret",
        "Internal Server Error: /feed/rivals/s3cret/",
        "uri=/ws/feed/screen/s3cret/ took too long",
        "/data/afresh/?next=%2Ffeed%2Frace%2Fs3cret%2F",
        "/join/s3cret/",
        "/link/?code=s3cret",
        "/data/afresh/?next=%2Fjoin%2F%3Fcode%3Ds3cret",
        "DETAIL:  Key (kind, token)=(watch, s3cret) already exists.",
        "DETAIL:  Failing row contains (7, null, s3cret).",
        "KeyError: 'Zs3cret_AbCdEfGhIjKlMw'",
        "postgres://me:s3cret@host/db",
        "GET /projector/rooms/s3cret/",
        "Cookie: blockfit_projector=s3cret",
    ],
)
def test_secrets_are_hidden(text):
    line = OneLine().format(logging.makeLogRecord({"msg": text}))
    assert "s3cret" not in line
    assert "[hidden]" in line


def test_every_address_with_a_secret_is_hidden():
    assert {"invitation/", "owner/link/", "race/"} < set(SECRET_STARTS)
    assert SECRET not in OneLine().format(logging.makeLogRecord({"msg": " ".join(PATHS)}))


@pytest.mark.parametrize("file", ["together/race/views.py", "groups/roster/views/entering.py"])
def test_a_traceback_keeps_the_names_of_its_files(file):
    text = f"File \"/app/game/{file}\", line 3: KeyError: 'BLOCKFIT_METRICS_TOKEN'"
    assert OneLine().format(logging.makeLogRecord({"msg": text})) == text


def test_a_failing_link_page_is_logged_on_one_line_with_no_token(start_server, connect):
    server = start_server()
    wait_until(lambda: server.log, "the address")
    player = connect(server)
    path = make_link(player)
    code = path.split("/")[2]

    assert player.http.post(path, headers={"Referer": server.url + path}).status_code == 403
    server.sql("DROP TABLE game_devicelink")
    assert player.http.get(path).status_code == 500

    greeting, for_phones, for_owner, *lines = server.log.splitlines()
    assert greeting == f"Block Fit is at {server.url}/"
    assert 'make run ARGS="--host 0.0.0.0"' in for_phones
    assert "blockfit owner" in for_owner
    assert all(re.match(r"[\d-]{10} [\d:,]{12} [A-Z]+ [\w.]+: ", line) for line in lines)
    assert any("/link/[hidden]/\\nTraceback" in line for line in lines)
    assert code not in server.log
    assert player.cookie.partition("=")[2] not in server.log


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

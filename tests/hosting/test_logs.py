import logging
import re

import pytest

from blockfit_site.logs import OneLine
from tests.support.process import wait_until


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
    ],
)
def test_secrets_are_hidden(text):
    line = OneLine().format(logging.makeLogRecord({"msg": text}))
    assert "s3cret" not in line
    assert "[hidden]" in line


def test_a_traceback_keeps_the_names_of_its_files():
    text = "File \"/app/game/together/race/views.py\", line 3: KeyError: 'BLOCKFIT_METRICS_TOKEN'"
    assert OneLine().format(logging.makeLogRecord({"msg": text})) == text


def test_a_failing_link_page_is_logged_on_one_line_with_no_token(start_server, connect):
    server = start_server()
    wait_until(lambda: server.log, "the address")
    player = connect(server)
    form = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', (panel := player.http.get("/data/")).text)
    cookies = f"{player.cookie}; blockfit_csrf={panel.cookies['blockfit_csrf']}"
    made = player.http.post("/data/link/", headers={"Cookie": cookies, "X-CSRFToken": form[1]})
    path, code = re.search(r"(/link/([\w-]+)/)", made.text).groups()

    assert player.http.post(path, headers={"Referer": server.url + path}).status_code == 403
    server.sql("DROP TABLE game_devicelink")
    assert player.http.get(path).status_code == 500

    greeting, for_phones, *lines = server.log.splitlines()
    assert greeting == f"Block Fit is at {server.url}/"
    assert 'make run ARGS="--host 0.0.0.0"' in for_phones
    assert all(re.match(r"[\d-]{10} [\d:,]{12} [A-Z]+ [\w.]+: ", line) for line in lines)
    assert any("/link/[hidden]/\\nTraceback" in line for line in lines)
    assert code not in server.log
    assert player.cookie.partition("=")[2] not in server.log

"""The player cookie, and what keeps players apart."""

import hashlib
from http.cookies import SimpleCookie

import pytest

from game.players.identity import COOKIE_NAME
from tests.server.helpers import fingerprint, new_id, opening, page_session, verdicts

pytestmark = pytest.mark.transport


def cookie_set_by(client, path="/", **options):
    headers = client.http.get(path, **options).headers.get_list("set-cookie")
    return SimpleCookie(next(header for header in headers if header.startswith(COOKIE_NAME)))[COOKIE_NAME]


def test_the_cookie_is_random_lasting_http_only_and_same_site(server, connect):
    one, other = (cookie_set_by(connect(server, cookie="")) for _ in range(2))
    assert one.value != other.value
    assert len(one.value) >= 32
    assert (one["httponly"], one["samesite"], one["path"]) == (True, "Lax", "/")
    assert int(one["max-age"]) >= 365 * 24 * 60 * 60
    assert not one["secure"], "plain http would never send it back"


@pytest.mark.parametrize("path", ["/", "/play/grand/", "/nowhere"])
def test_any_page_extends_the_cookie_s_life_and_keeps_its_value(server, connect, path):
    client = connect(server)
    cookie = cookie_set_by(client, path)
    assert f"{COOKIE_NAME}={cookie.value}" in client.cookie
    assert cookie["max-age"]


def test_a_form_posted_without_the_cookie_does_not_replace_it(server, connect):
    response = connect(server, cookie="").http.post("/", data={"from": "elsewhere"})
    assert response.status_code >= 400
    assert COOKIE_NAME not in response.cookies


def test_only_a_plain_hash_of_the_token_is_stored(server, client):
    token = cookie_set_by(client).value
    client.open()
    devices = str(server.sql("SELECT * FROM game_device"))
    assert hashlib.sha256(token.encode()).hexdigest() in devices
    assert token not in devices


def test_another_player_s_run_answers_exactly_as_one_that_does_not_exist(server, connect, player):
    owner = connect(server)
    owner.open()
    logged = owner.message((0, 0, 0))
    owner.send(logged)
    player.open()
    undo, fork, before = owner.message("undo"), new_id(), fingerprint(server)

    def attempts(run):
        messages = [{"type": "open", "run": run, "since": 0}, {"type": "heartbeat", "run": run, "ms": 9}]
        messages += [logged | {"run": run}, undo | {"run": run}, undo | {"run": run, "op": "rotate"}]
        replies = player.exchange([*messages, opening(fork, fork={"run": run, "seq": 1})])
        assert player.http.get(f"/runs/{run}/").status_code == 404
        return [reply | {"run": None} for reply in replies]

    replies = attempts(owner.run)
    assert replies == attempts(new_id())
    assert verdicts(replies) == [*["unknown_run"] * 4, "bad_message", "unknown_run"]
    assert fingerprint(server) == before


def test_two_players_may_use_one_run_id(server, connect, player):
    owner = connect(server)
    run = owner.open()["run"]
    owner.command((0, 0, 0), id="same")
    owned = owner.open(run)
    session = player.open(run, edition="classic", seed=7)
    assert (session["seq"], session["record"]["best"]) == (0, 0)
    player.command((1, 0, 4), id="same")
    assert page_session(player)["state"] == player.state != owned["state"]
    assert owner.open(run) == owned

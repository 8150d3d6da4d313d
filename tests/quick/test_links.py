"""Continuing on another device."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from game import clock
from game.players.identity import hash_token
from game.players.transfer.clashes import derived_run_id
from game.views.addresses import is_loopback
from tests.server.forms import hints, link, logs_of, make_link, other_devices, said, submit
from tests.server.helpers import differences, heartbeat, new_id, page_session
from tests.support.bot import Bot
from tests.support.erasing import erase


def test_only_the_button_spends_a_link_and_only_once(server, client, connect):
    session = client.open()
    client.play([(0, 0, 0)])
    path, phone, late = make_link(client), connect(server), connect(server)
    assert [late.http.get(path).status_code, late.http.head(path).status_code] == [200, 200]
    assert late.http.post(path).status_code == 403
    assert "already linked" in submit(client, path).text
    typed = f"/link/{path.split('/')[2].upper()}/"
    assert submit(phone, typed).headers["Location"] == f"/runs/{client.run}/"
    assert (page_session(phone)["player"], page_session(phone)["seq"]) == (session["player"], 1)
    assert [late.http.get(path).status_code, submit(late, path).status_code] == [410, 410]


@pytest.mark.storage
def test_of_several_devices_pressing_at_once_one_gets_the_link(server, client, connect):
    path, phones = make_link(client), [connect(server) for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(lambda phone: submit(phone, path).status_code, phones)) == [302, 410, 410, 410]


@pytest.mark.storage
def test_a_link_used_twice_by_one_device_works_once_and_tells_both(server, client, connect):
    page, phone = submit(client, "/data/link/").text, connect(server)
    path, state = re.search(r"/link/\w{10}/", page)[0], re.search(r'data-link-state="(.*?)"', page)[1]
    assert [each.http.get(state).json()["state"] for each in (client, phone)] == ["waiting", "gone"]
    hints(phone, new_id(), "a")
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda _: submit(phone, path).status_code, range(3))) == [302] * 3
    make_link(client)
    assert "This device is linked" in phone.http.get(path).text
    assert len(other_devices(client)) == len(logs_of(client)) == 1
    news = client.http.get(state).json()["news"]
    assert news == said(client.http.get("/data/", params={"link": state.split("/")[3]}))
    assert re.fullmatch(r"A browser \(\w{4}\) is now linked.", news)

    submit(client, "/data/unlink/", device=other_devices(client)[0])
    assert submit(connect(server, cookie=erase(phone)), path).status_code == 410


def test_a_code_may_be_typed_loosely_and_a_wrong_one_is_explained(client):
    path = make_link(client)
    code, persian = path.split("/")[2], {ord(str(digit)): 0x6F0 + digit for digit in range(10)}
    for typed in (
        code,
        f" {code[:5].upper()} {code[5:]}",
        f"{code[:5]}-{code[5:]}",
        f"https://a.test{path}",
        f"Open this ({path}?from=chat).",
        code.translate(persian),
    ):
        assert client.http.get("/link/", params={"code": typed}).headers["Location"] == path
    for typed in ("", code[1:], "0" * 10, "é\0" * 5):
        refusal = client.http.get("/link/", params={"code": typed})
        assert (refusal.status_code, "10 letters and digits" in refusal.text) == (400, True)


def test_a_mistyped_spent_or_expired_code_gives_the_field_again(site, friend):
    owner, spent = friend(), make_link(friend())
    submit(friend(), spent)
    expired = make_link(owner)
    site.skip(minutes=11)
    for path, typed, status in (
        ("/link/?code=abc<d", "abc&lt;d", 400),
        ("/link/abcdefghjk/", "abcdefghjk", 410),
        (spent, spent.split("/")[2], 410),
        (expired, expired.split("/")[2], 410),
    ):
        answer = friend().http.get(path)
        assert (answer.status_code, f'name="code" value="{typed}"' in answer.text) == (status, True)
        assert said(answer).endswith(("try again.", "Make a new one."))


@pytest.mark.parametrize("host", ["127.0.0.1:8000", "[::1]", "localhost", "a.localhost:1", "0.0.0.0"])
def test_a_loopback_address_is_known_as_one(host):
    assert is_loopback(f"http://{host}/link/")
    assert not any(is_loopback(f"http://{other}/") for other in ("192.168.1.4:8000", "localhost.example"))


def test_devices_of_one_kind_have_names_that_differ(server, client, connect):
    for _ in range(2):
        link(client, connect(server))
    assert len(set(re.findall(r"<b>(A browser.*?)</b>", client.http.get("/data/").text))) == 3


def test_a_link_ends_after_ten_minutes_or_when_another_is_made(server, client, connect):
    replaced, before, path, after = make_link(client), clock.now(), make_link(client), clock.now()
    code = [hash_token(path.split("/")[2])]
    ((expires,),) = server.sql("SELECT expires FROM game_devicelink WHERE code_hash=%s", code)
    assert before <= expires - 10 * clock.MINUTE <= after
    assert submit(connect(server), replaced).status_code == 410
    server.sql("UPDATE game_devicelink SET expires=expires-600000 WHERE code_hash=%s", code)
    assert submit(connect(server), path).status_code == 410


@pytest.mark.storage
def test_linking_merges_runs_and_records_and_loses_no_history(server, client, connect):
    phone, tablet = connect(server), connect(server)
    link(phone, tablet)
    longer, shorter, parted, other_deal, practice = (new_id() for _ in range(5))
    for run, here, there in [(longer, "a", "abc"), (shorter, "abc", "a"), (parted, "abc", "axy")]:
        hints(client, run, here)
        hints(phone, run, there)
    for run, unlike in [(other_deal, {"seed": 8}), (practice, {"practice": True})]:
        hints(client, run, "a")
        hints(phone, run, "a", **unlike)
    phone.open(seed=9)
    record = phone.play(Bot(seed=9).careless())[-1]["record"]
    finished = logs_of(phone)[phone.run]

    link(client, phone)

    expected = {longer: "abc", shorter: "abc", parted: "abc", derived_run_id(f"{parted} 2 x"): "axy"}
    for run in (other_deal, practice):
        expected |= {run: "a", derived_run_id(f"{run} 1 a"): "a"}
    assert (
        logs_of(client)
        == logs_of(tablet)
        == {phone.run: finished} | {run: list(ids) for run, ids in expected.items()}
    )
    session = client.open(longer)
    assert (session["record"], session["state"]["hints"]) == (record, 3)
    assert heartbeat(phone)["seq"] == len(finished)
    assert differences(server, session) == []


@pytest.mark.storage
def test_logs_with_the_same_ids_but_other_squares_both_survive_a_merge(server, client, connect):
    phone, run = connect(server), new_id()
    for device, placement in ((client, (0, 0, 0)), (phone, (0, 0, 1))):
        device.open(run, edition="classic", seed=7)
        assert device.command(placement, id="same")["type"] == "accepted"
    link(client, phone)
    assert sorted(client.open(each, since=0)["commands"][0]["col"] for each in logs_of(client)) == [0, 1]


def test_a_merge_keeps_the_longer_active_time_with_the_longer_log(server, client, connect):
    phone, run = connect(server), new_id()
    hints(phone, run, "ab")
    hints(client, run, "a")
    client.send({"type": "heartbeat", "run": run, "ms": 9000})
    link(client, phone)
    assert client.open(run).items() >= {"seq": 2, "ms": 9000}.items()


@pytest.mark.parametrize(
    ("damaged", "damage", "then"),
    [
        (1, "mode_bests='oops'", "link"),
        (0, "mode_bests='[]'", "link"),
        (0, "clean_seeds='oops'", "play"),
    ],
)
def test_a_damaged_record_is_worked_out_again_from_the_logs(site, friend, damaged, damage, then):
    site.empty()
    players, scores = [friend(), friend()], []
    for index, player in enumerate(players):
        key = player.open()["player"]
        scores.append(player.play(Bot().careful(12 if index == damaged else 2))[-1]["state"]["score"])
        if index == damaged:
            own = f"player_id=(SELECT id FROM game_player WHERE key='{key}')"
            site.sql(f"UPDATE game_record SET {damage} WHERE {own}")
    assert players[damaged].http.get("/stars/").status_code == 200
    if then == "link":
        link(*players)
    record = players[0].open()["record"]
    assert record["best"] == record["mode_bests"]["standard"] == scores[damaged] > min(scores)
    site.manage("verify")

"""Continuing on another device."""

from concurrent.futures import ThreadPoolExecutor

from game import clock
from game.players.identity import hash_token
from game.players.transfer.clashes import derived_run_id
from tests.server.forms import hints, link, logs_of, make_link, submit
from tests.server.helpers import differences, heartbeat, new_id, page_session
from tests.support.bot import Bot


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


def test_of_several_devices_pressing_at_once_one_gets_the_link(server, client, connect):
    path, phones = make_link(client), [connect(server) for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(lambda phone: submit(phone, path).status_code, phones)) == [302, 410, 410, 410]


def test_a_link_ends_after_ten_minutes_or_when_another_is_made(server, client, connect):
    replaced, before, path, after = make_link(client), clock.now(), make_link(client), clock.now()
    code = [hash_token(path.split("/")[2])]
    ((expires,),) = server.sql("SELECT expires FROM game_devicelink WHERE code_hash=%s", code)
    assert before <= expires - 10 * clock.MINUTE <= after
    assert submit(connect(server), replaced).status_code == 410
    server.sql("UPDATE game_devicelink SET expires=expires-600000 WHERE code_hash=%s", code)
    assert submit(connect(server), path).status_code == 410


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

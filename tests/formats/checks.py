"""What a site must show once it has opened a format's files. Each format's `expected.json` has the values."""

import json
from pathlib import Path

from tests.server.forms import export
from tests.support.puzzles import data_in
from tests.support.room_actions import results

FORMAT_1, FORMAT_2, FORMAT_3 = (Path(__file__).with_name(number) for number in "123")
NEWEST = FORMAT_3


def expected_of(folder):
    return json.loads((folder / "expected.json").read_text())


def assert_holds(found, wanted, place="$"):
    """Later releases may add fields, so only those that the format had are compared."""
    if isinstance(wanted, dict):
        for key, value in wanted.items():
            assert_holds(found[key], value, f"{place}.{key}")
    elif isinstance(wanted, list):
        assert len(found) == len(wanted), place
        for number, pair in enumerate(zip(found, wanted, strict=True)):
            assert_holds(*pair, f"{place}[{number}]")
    else:
        assert found == wanted, place


def assert_has_every_run(client, expected):
    for run, wanted in expected["runs"].items():
        assert_holds(client.open(run, since=0), wanted, run)


def assert_has_format_2_player(client):
    """What an export carries: the runs, the puzzles, the score to beat and the days played."""
    expected = expected_of(FORMAT_2)
    assert_has_every_run(client, expected)
    progress, endless = data_in(client, "/puzzles/", "progress"), expected["puzzles"].pop("endless")
    assert_holds(progress, expected["puzzles"])
    # Format 2 counted levels from 0, and marked a solved puzzle with 1.
    standing = {"level": endless["level"] + 1, "first_tries": endless["streak"], "best": endless["best"]}
    assert_holds(client.http.get("/puzzles/endless/standing/").json(), standing)
    latest = progress["endless"]["history"]["recent"][-1]
    assert (latest["run"], latest["result"].startswith("solved")) == (endless["run"], endless["mark"] == 1)
    carried = {key: expected["together"][key] for key in ("name", "days", "challenges", "own_puzzles")}
    assert_holds(export(client).json()["together"], carried)


def assert_is_format_2_site(server, client):
    expected = expected_of(FORMAT_2)
    daily, challenge, room = expected["daily"], expected["challenge"], expected["room"]
    assert_has_format_2_player(client)
    assert_holds(export(client).json()["together"], expected["together"])
    summary = client.http.get("/daily/classic/summary/", params={"day": daily["day"]}).json()
    assert (summary["score"], summary["marks"]) == (daily["score"], daily["marks"])
    assert 'data-medal="bronze"' in summary["html"]
    for path in (challenge["path"], f"/runs/{challenge['run']}/"):
        assert_holds(data_in(client, path)["extras"], {"target": 35, "challenger": "Block Owl"})
    assert results(client, room["path"]) == room["results"]
    assert client.http.get(f"/feed{room['path']}").json()["data"]["phase"] == "finished"
    assert "everything matches" in server.manage("verify").stdout

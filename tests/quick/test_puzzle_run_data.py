"""Runs on a setup through export, import, merging, backup and `verify`."""

import json

import pytest

from tests.server.forms import export, link, logs_of, said, upload
from tests.server.helpers import differences, fingerprint, new_id
from tests.support.setups import FAILURE, SOLUTION, play_setup, two_gaps

COLLECT = two_gaps(goal={"kind": "collect", "squares": [[0, 3], [0, 1]]})


def rows_of(server, session):
    statement = "SELECT setup,setup_id,solved,seed,seq FROM game_run JOIN game_player AS p ON p.id=player_id"
    return sorted(server.sql(f"{statement} WHERE p.key=%s", [session["player"]]))


def test_an_export_with_setups_imports_whole(server, client, connect):
    client.open()
    client.play(["hint"])
    play_setup(client, [*SOLUTION, "restart", *["hint"] * 100], COLLECT, seed=9)
    play_setup(client, FAILURE)
    session = play_setup(client, SOLUTION)
    file, other = export(client), connect(server)
    assert file.json()["version"] == 3
    assert (
        said(upload(other, file.content)) == "The file has 1 game and 3 puzzles. All of it is now imported."
    )
    assert said(upload(other, file.content)).endswith("here already.")
    assert export(other).content == file.content
    imported = other.open(client.run)
    assert imported | {"player": ""} == client.open(client.run) | {"player": ""}
    assert rows_of(server, imported) == rows_of(server, session)
    assert differences(server, imported) == []


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        (two_gaps(pieces=["blob"]), "no piece 'blob'"),
        (two_gaps(goal={"kind": "win"}), "at $.runs[0].setup.goal.kind"),
        (two_gaps(board=["." * 20_000]), "at $.runs[0].setup"),
        (two_gaps(pieces=["dot"]), "does not replay"),
    ],
)
def test_a_file_with_a_faulty_setup_changes_nothing(server, client, setup, cause):
    play_setup(client, SOLUTION)
    content, before = export(client).json(), fingerprint(server)
    content["runs"][0]["setup"] = setup
    assert cause in said(upload(client, json.dumps(content).encode()))
    assert fingerprint(server) == before


@pytest.mark.parametrize("by_file", [False, True])
def test_runs_with_one_id_and_log_but_other_setups_both_survive_a_merge(server, client, connect, by_file):
    phone, run = connect(server), new_id()
    for device, setup in ((phone, COLLECT), (client, two_gaps())):
        session = play_setup(device, [], setup, run)
        for name, placement in zip("ab", SOLUTION, strict=True):
            device.command(placement, id=name)
    if by_file:
        upload(client, export(phone).content)
    else:
        link(client, phone)
    assert list(logs_of(client).values()) == [["a", "b"]] * 2
    assert [row[2] for row in rows_of(server, session)] == [2, 2]
    assert differences(server, session) == []


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ("solved=1", "solved is 1, but the log gives 2"),
        ("setup_id='other'", "setup_id is 'other'"),
        ("setup=''", "but its setup gives ''"),
        ("setup='[]'", "its setup is faulty"),
        ("setup=replace(setup,'dot','blob')", "no piece 'blob'"),
    ],
)
def test_verify_names_a_changed_setup_or_mark(server, client, change, problem):
    session = play_setup(client, SOLUTION)
    server.sql(f"UPDATE game_run SET {change} WHERE uuid=%s", [client.run])
    (line,) = differences(server, session)
    assert problem in line


def test_a_backup_restores_setups_and_marks(server, client, tmp_path):
    session = play_setup(client, [*SOLUTION, "restart"], COLLECT)
    rows, file = rows_of(server, session), tmp_path / "site.blockfit-backup"
    server.manage("backup", file)
    server.sql("UPDATE game_run SET setup='',setup_id='',solved=0")
    server.manage("restore", file, "--force")
    assert rows_of(server, session) == rows
    assert differences(server, session) == []

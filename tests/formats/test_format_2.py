"""What was first stored with puzzles, medals, challenges and rooms. The files never change."""

import json
import shutil

import pytest

from tests.formats.checks import FORMAT_2, assert_is_format_2_site, expected_of
from tests.server.forms import said, upload

FILE = (FORMAT_2 / "export.json").read_bytes()


def test_a_data_folder_opens_with_its_puzzles_medal_challenge_and_room(start_server, connect):
    server = start_server(start=False)
    shutil.copytree(FORMAT_2 / "data", server.data_dir)
    assert_is_format_2_site(server.start(), connect(server, cookie=expected_of(FORMAT_2)["cookie"]))


@pytest.mark.wide
def test_an_upgrade_that_stops_midway_changes_nothing_and_can_be_made_again(start_server, connect):
    server = start_server(start=False)
    shutil.copytree(FORMAT_2 / "data", server.data_dir)
    server.sql("CREATE TRIGGER stop BEFORE UPDATE ON game_race BEGIN SELECT RAISE(ABORT, 'stopped'); END")
    queries = [f"SELECT * FROM {table}" for table in ("sqlite_master", "django_migrations", "game_run")]
    before = [server.sql(query) for query in queries]
    assert "stopped" in server.manage("serve", "--port", server.port, check=False).stderr
    assert [server.sql(query) for query in queries] == before
    server.sql("DROP TRIGGER stop")
    assert_is_format_2_site(server.start(), connect(server, cookie=expected_of(FORMAT_2)["cookie"]))


def test_an_export_with_setups_imports_whole_with_its_outcomes_and_marks(server, connect):
    client = connect(server)
    assert said(upload(client, FILE)) == "The file has 1 game and 4 puzzles. All of it is now imported."
    found = []
    for run in json.loads(FILE)["runs"]:
        session = client.open(run["run"])
        assert (session["setup"], session["seed"]) == (run.get("setup"), run["seed"])
        ((mark,),) = server.sql("SELECT solved FROM game_run WHERE uuid=%s", [run["run"]])
        found.append((session["state"]["outcome"], mark))
    assert found == [("", 0), ("", 2), ("failed", 0), ("solved", 2), ("solved", 1)]

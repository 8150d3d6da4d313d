"""The first export file with setups. It never changes: every later release must import it whole."""

import json
from pathlib import Path

from tests.server.forms import said, upload

FILE = (Path(__file__).with_name("2") / "export.json").read_bytes()


def test_an_export_with_setups_imports_whole_with_its_outcomes_and_marks(server, connect):
    client = connect(server)
    assert said(upload(client, FILE)) == "Imported 5 of the file’s 5 games."
    found = []
    for run in json.loads(FILE)["runs"]:
        session = client.open(run["run"])
        assert (session["setup"], session["seed"]) == (run.get("setup"), run["seed"])
        ((mark,),) = server.sql("SELECT solved FROM game_run WHERE uuid=%s", [run["run"]])
        found.append((session["state"]["outcome"], mark))
    assert found == [("", 0), ("", 2), ("failed", 0), ("solved", 2), ("solved", 1)]

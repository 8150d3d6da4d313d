"""What the first release stored. The files never change: every later release must open them whole."""

import json
import re
import shutil
from pathlib import Path

FOLDER = Path(__file__).with_name("1")
EXPECTED = json.loads((FOLDER / "expected.json").read_text())


def assert_has_every_run(client):
    """Later releases may add fields, so only those that format 1 had are compared."""
    for run, wanted in EXPECTED["runs"].items():
        session = client.open(run, since=0)
        for field, value in wanted.items():
            found = session[field]
            assert ({key: found[key] for key in value} if isinstance(value, dict) else found) == value, (
                run,
                field,
            )


def assert_is_the_whole_site(server, client):
    assert_has_every_run(client)
    for path, words in EXPECTED["pages"].items():
        assert words in client.http.get(path).raise_for_status().text
    assert client.open(EXPECTED["current"])["state"]["redoable"] > 0
    assert client.command("redo")["type"] == "accepted"
    assert "everything matches" in server.manage("verify").stdout


def test_a_data_folder_opens_whole_with_its_cookie(start_server, connect):
    server = start_server(start=False)
    shutil.copytree(FOLDER / "data", server.data_dir)
    assert_is_the_whole_site(server.start(), connect(server, cookie=EXPECTED["cookie"]))


def test_a_backup_restores_whole_into_either_database(start_server, connect, backend):
    server = start_server(backend, start=False)
    server.manage("restore", FOLDER / "site.blockfit-backup")
    assert_is_the_whole_site(server.start(), connect(server, cookie=EXPECTED["cookie"]))


def test_an_export_imports_whole_with_its_settings(server, connect):
    client = connect(server)
    form = client.http.get("/data/")
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', form.text)[1]
    reply = client.http.post(
        "/data/import/",
        headers={"Cookie": f"{client.cookie}; blockfit_csrf={form.cookies['blockfit_csrf']}"},
        data={"csrfmiddlewaretoken": token},
        files={"file": (FOLDER / "export.json").read_bytes()},
    )
    assert "&quot;theme&quot;:&quot;dark&quot;" in reply.text
    assert_has_every_run(client)

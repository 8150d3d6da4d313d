"""What the first release stored. The files never change: every later release must open them whole."""

import shutil

import pytest

from tests.formats.checks import FORMAT_1, assert_has_every_run, expected_of
from tests.server.forms import upload

EXPECTED = expected_of(FORMAT_1)


def assert_is_the_whole_site(server, client):
    assert_has_every_run(client, EXPECTED)
    for path, words in EXPECTED["pages"].items():
        assert words in client.http.get(path).raise_for_status().text
    assert client.open(EXPECTED["current"])["state"]["redoable"] > 0
    assert client.command("redo")["type"] == "accepted"
    assert "everything matches" in server.manage("verify").stdout


def test_a_data_folder_opens_whole_with_its_cookie(start_server, connect):
    server = start_server(start=False)
    shutil.copytree(FORMAT_1 / "data", server.data_dir)
    assert_is_the_whole_site(server.start(), connect(server, cookie=EXPECTED["cookie"]))


@pytest.mark.wide
def test_a_backup_restores_whole_into_either_database(start_server, connect, backend):
    server = start_server(backend, start=False)
    server.manage("restore", FORMAT_1 / "site.blockfit-backup")
    assert_is_the_whole_site(server.start(), connect(server, cookie=EXPECTED["cookie"]))


def test_an_export_imports_whole_with_its_settings(server, connect):
    client = connect(server)
    reply = upload(client, (FORMAT_1 / "export.json").read_bytes())
    assert "&quot;theme&quot;:&quot;dark&quot;" in reply.text
    assert_has_every_run(client, EXPECTED)

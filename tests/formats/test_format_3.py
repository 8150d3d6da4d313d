"""What was first stored with owners, groups, matches and the adventure. The files never change."""

import contextlib
import shutil
import sqlite3
from datetime import datetime

import pytest
from django.apps import apps

from tests.formats.checks import FORMAT_3, NEWEST, assert_holds, expected_of
from tests.formats.readings import Site
from tests.support.clocked import ClockedServer

EXPECTED = expected_of(FORMAT_3)
# Why each may be empty in the newest data folder.
FLEETING = {
    "game_task": "a row lasts only while an import, a merge or a deletion is under way",
    "game_heartbeat": "it says only that a server is running, and no backup holds it",
}


def assert_is_the_whole_site(server):
    with Site(server, EXPECTED) as site:
        assert_holds(site.lasting(), EXPECTED["lasting"])
    assert "everything matches" in server.manage("verify").stdout


def test_the_newest_data_folder_has_a_row_in_every_table(tmp_path):
    """A new table needs a new format, or a part in `writing/story.py` while the newest is unreleased."""
    copy = shutil.copy(NEWEST / "data" / "blockfit.sqlite3", tmp_path)
    with contextlib.closing(sqlite3.connect(copy)) as database:
        stored = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type='table'")]
        filled = {name for name in stored if database.execute(f"SELECT 1 FROM {name}").fetchone()}
    tables = {model._meta.db_table for model in apps.get_app_config("game").get_models()}
    assert tables - filled <= FLEETING.keys()


def test_a_data_folder_opens_whole_with_its_cookies(start_server):
    server = start_server(start=False)
    shutil.copytree(FORMAT_3 / "data", server.data_dir)
    assert_is_the_whole_site(server.start())


@pytest.mark.wide
def test_a_backup_restores_whole_into_either_database(start_server, backend):
    server = start_server(backend, start=False)
    server.manage("restore", FORMAT_3 / "site.blockfit-backup")
    assert_is_the_whole_site(server.start())


@pytest.mark.wide
def test_the_sites_own_daily_backup_restores(start_server):
    server = start_server(start=False)
    (file,) = (FORMAT_3 / "data" / "backups").glob("*.backup")
    server.manage("restore", file)
    assert_is_the_whole_site(server.start())


@pytest.mark.wide
def test_what_soon_runs_out_works_on_its_day_and_not_a_year_later(tmp_path):
    server = ClockedServer(tmp_path, migrates=True)
    shutil.copytree(FORMAT_3 / "data", server.data_dir, dirs_exist_ok=True)
    server.set_time(datetime.fromisoformat(EXPECTED["written"]))
    with server, Site(server, EXPECTED) as site:
        assert site.passing() == EXPECTED["passing"]
        assert site.passing() == {"owner": 200, "projector": 200, "device link": 200, "lobby": "lobby"}
        server.skip(days=365)
        assert_holds(site.passing(), {"owner": 403, "projector": 302, "device link": 410})

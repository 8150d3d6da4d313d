"""Format 3's Ann has every kind of data. Here it is all exported, linked, deleted and restored at once."""

import json
import re
from datetime import datetime, timedelta

import pytest
from django.apps import apps

from game import models
from tests.formats.checks import FORMAT_3, assert_holds, expected_of
from tests.formats.readings import Site, progress_of
from tests.server.forms import export, link, said, submit, upload
from tests.support.bot import Bot
from tests.support.editions import ROOT
from tests.support.visitor import Visitor

EXPECTED = expected_of(FORMAT_3)
LASTING, SECRETS, PATHS = (EXPECTED[part] for part in ("lasting", "secrets", "paths"))
BACKUP, FILE = FORMAT_3 / "site.blockfit-backup", (FORMAT_3 / "export.json").read_bytes()
WRITTEN = datetime.fromisoformat(EXPECTED["written"])
ANNS_NAMES = ("Annika", "Nika", "Taker 12")


@pytest.fixture
def stored(site):
    site.empty()
    site.set_time(WRITTEN)
    site.manage("restore", BACKUP)
    with Site(site, EXPECTED) as opened:
        yield opened
    site.manage("verify")


def tables_holding(*texts):
    tables = apps.get_app_config("game").get_models()
    return {
        table.__name__
        for table in tables
        if any(text in str(list(table.objects.values_list())) for text in texts)
    }


def assert_is_gone(stored):
    runs = [run["run"] for run in json.loads(FILE)["runs"]]
    assert tables_holding(*ANNS_NAMES, *runs) == set()
    assert submit(stored.browser(), "/recover/", key=SECRETS["key"]).status_code == 410
    assert stored.browser(SECRETS["tablet"]).http.get("/data/afresh/state/").json()["revoked"]
    for name in ("challenge sent", "watch"):
        assert stored.browser().http.get(PATHS[name]).status_code == 404
    # Her place stays in what is finished, and she drops out of the present month.
    now, (january, february) = stored.tables_of_groups(), LASTING["tables"]["months"]
    assert (now["months"], now["terms"][0]) == ([january, february[1:]], LASTING["tables"]["terms"][0])
    for name in ("fox", "ben", "cai"):
        kept = {run["run"] for run in export(stored.people[name]).json()["runs"]}
        assert kept >= LASTING["others"][name].keys()


@pytest.mark.storage
def test_the_backup_is_whole_ten_years_later_and_after_pruning(site, stored):
    site.set_time(WRITTEN + timedelta(days=3653))
    site.manage("prune")
    assert_holds(stored.lasting(), LASTING)


def test_the_export_imports_whole_and_only_once(site, connect):
    site.empty()
    client, file = connect(site, "http"), json.loads(FILE)
    assert "All of it is now imported." in said(upload(client, FILE))
    assert_holds(progress_of(client, PATHS), LASTING["progress"])
    upload(client, FILE)
    again = export(client).json()
    assert_holds(
        sorted(again["runs"], key=lambda run: run["run"]), sorted(file["runs"], key=lambda run: run["run"])
    )
    for part in ("name", "picture", "days", "challenges", "own_puzzles", "game_reports"):
        assert_holds(again["together"][part], file["together"][part], part)
    assert not again["together"].keys() & {"keys", "groups", "admitted", "answers", "moderated"}
    site.manage("verify")


def test_the_export_holds_no_way_in_and_nobody_elses_name():
    tokens = [path.split("/")[2] for name, path in PATHS.items() if name != "rating"]
    cookies = [cookie.partition("=")[2] for cookie in EXPECTED["cookies"].values()]
    private = [*tokens, *cookies, SECRETS["key"], '"Ben"', "李雷", "Ms Oak", "Taker 11", '"Fox"']
    assert [text for text in private if text in FILE.decode()] == []


def test_the_manual_names_every_part_of_the_export_and_every_stored_key():
    manual = (ROOT / "docs" / "programming" / "formats.md").read_text()
    parts = {
        part
        for together in (*LASTING["together"].values(), json.loads(FILE)["together"])
        for part in together
    }
    fields = {field for run in json.loads(FILE)["runs"] for field in run}
    assert [name for name in parts | fields if not re.search(rf'[`".]{name}[`"]', manual)] == []
    storage = json.loads((FORMAT_3 / "browser.json").read_text())["localStorage"]
    keys = {name.rpartition("/")[2].partition(":")[0] for name in storage}
    assert [key for key in keys if not re.search(rf"`{key}[`:]", manual)] == []


@pytest.mark.wide
@pytest.mark.storage
@pytest.mark.parametrize("is_newcomer", [True, False])
def test_a_link_in_either_direction_loses_nothing(stored, is_newcomer):
    other = stored.browser()
    other.open(edition="grand", seed=99)
    other.play(Bot("grand", 99).careful(2))
    link(*((other, stored.ann) if is_newcomer else (stored.ann, other)))
    stored.ann = stored.people["ann"] = other
    assert_holds(stored.lasting(), LASTING)
    assert submit(stored.browser(), "/recover/", key=SECRETS["key"]).status_code == 302


@pytest.mark.wide
@pytest.mark.storage
@pytest.mark.parametrize("name", ["ben", "cai", "teacher", "barred"])
def test_a_link_with_someone_in_the_same_groups_and_rooms_keeps_both_players_games(stored, name):
    link(stored.people[name], stored.ann)
    runs = {run["run"] for run in export(stored.ann).json()["runs"]}
    assert runs >= {*LASTING["progress"]["games"], *LASTING["others"][name]}
    for path in ("/together/", "/you/", "/runs/", "/your-races/", "/your-links/", PATHS["class"]):
        assert stored.ann.http.get(path).status_code == 200 or name == "barred", path


@pytest.mark.wide
@pytest.mark.storage
def test_importing_ones_own_file_changes_nothing(stored):
    upload(stored.ann, FILE).raise_for_status()
    assert_holds(stored.lasting(), LASTING)
    assert len(export(stored.ann).json()["runs"]) == len(json.loads(FILE)["runs"])


@pytest.mark.wide
@pytest.mark.storage
def test_deletion_leaves_no_trace_and_an_older_backup_brings_none_back(site, stored):
    assert len(tables_holding(*ANNS_NAMES)) > 4
    submit(stored.ann, "/data/delete/")
    assert_is_gone(stored)
    site.manage("verify")
    site.manage("restore", "--force", BACKUP)
    assert_is_gone(stored)


@pytest.mark.wide
def test_keys_invitations_and_the_owners_decisions_still_hold(site, stored, settings):
    for name, status in (("replaced key", 410), ("key", 302)):
        assert submit(stored.browser(), "/recover/", key=SECRETS[name]).status_code == status
    assert "has barred you" in stored.people["barred"].http.get("/together/").text
    assert "not allowed on this site" in submit(stored.ann, "/together/", name="Rude").text
    assert models.Admission.objects.count() == 5
    settings.IS_BY_INVITATION = True
    for name, status in (("withdrawn invitation", 403), ("invitation", 302)):
        assert Visitor(site).post(PATHS[name]).status_code == status

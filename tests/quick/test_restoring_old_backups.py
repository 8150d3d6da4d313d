"""An old backup goes through the same migrations as its database would, and no restore changes a deal."""

import io

import pytest
from django.db import IntegrityError, connection, migrations
from django.db.migrations.loader import MigrationLoader

from game.backup.file import migration_of, read_backup, write_backup
from game.backup.schema import applied_migration, latest_migration
from game.store.site.preparing import prepare_database
from tests.formats.checks import (
    FORMAT_1,
    FORMAT_2,
    assert_has_format_2_player,
    assert_is_format_2_site,
    expected_of,
)
from tests.server.forms import upload
from tests.support.bot import Bot
from tests.support.room_actions import room_at
from tests.support.width import sampled

DEALS = "SELECT seed, edition_id, bronze, silver, gold FROM game_daily WHERE day=%s"

OLD = FORMAT_2 / "site.blockfit-backup"


@pytest.fixture
def add_step(monkeypatch):
    """Gives the latest migration one more data step."""

    def add(step):
        latest = type(MigrationLoader(None).get_migration("game", latest_migration()))
        monkeypatch.setattr(latest, "operations", [*latest.operations, migrations.RunPython(step)])

    return add


def mark_devices(apps, schema_editor):
    apps.get_model("game", "Device").objects.using(schema_editor.connection.alias).update(label="migrated")


def labels(site):
    return [label for (label,) in site.sql("SELECT label FROM game_device")]


@pytest.mark.storage
def test_the_rows_of_an_old_backup_go_through_later_data_migrations(site, add_step, friend):
    add_step(mark_devices)
    site.manage("restore", "--force", FORMAT_1 / "site.blockfit-backup")
    assert labels(site) == ["migrated"] * 2
    assert applied_migration() == latest_migration()
    assert "everything matches" in site.manage("verify").stdout
    with pytest.raises(Exception, match="append-only"):
        site.sql("UPDATE game_command SET points=1")
    races = [f"/race/{token}/" for (token,) in site.sql("SELECT token FROM game_race WHERE starts>0")]
    assert races
    for race in races:
        room = room_at(race)
        assert (room.phase, room.race.seats, room.race.rounds, room.race.host_id) == ("finished", 8, 1, None)
        assert len(room.table) >= 2
        friend().http.get(race).raise_for_status()


def test_a_backup_names_its_migration_and_is_not_migrated_twice(site, add_step, connect, tmp_path):
    connect(site).open()
    site.manage("backup", tmp_path / "backup")
    assert migration_of(io.BytesIO((tmp_path / "backup").read_bytes())) == latest_migration()
    before = labels(site)
    add_step(mark_devices)
    site.manage("restore", "--force", tmp_path / "backup")
    assert sorted(labels(site)) == sorted(before)


@pytest.mark.storage
def test_a_failure_in_the_rows_or_in_a_migration_changes_nothing(site, add_step, connect, tmp_path):
    def fail(apps, schema_editor):
        raise IntegrityError("a row does not fit")

    site.empty()
    player, bot = connect(site), Bot()
    player.open()
    player.play(bot.careful(3))
    with (tmp_path / "orphans").open("wb") as file, OLD.open("rb") as old:
        write_backup(file, (part for part in read_backup(old) if part.table != "game_player"))

    assert (
        "Nothing was changed" in site.manage("restore", "--force", tmp_path / "orphans", check=False).stderr
    )
    add_step(fail)
    assert "does not fit. Nothing was changed" in site.manage("restore", "--force", OLD, check=False).stderr

    assert site.sql("SELECT seq FROM game_run") == [(3,)]
    assert applied_migration() == latest_migration()
    player.play(bot.careful(1))
    if connection.vendor == "sqlite":
        assert connection.cursor().execute("PRAGMA foreign_keys").fetchone() == (1,)


@pytest.mark.storage
@pytest.mark.parametrize("is_database_lost", [False, True])
@sampled("is_old", [False, True])
def test_a_day_that_began_after_the_backup_keeps_its_deal(
    site, friend, today, tmp_path, is_old, is_database_lost
):
    site.empty()
    prepare_database()
    site.manage("backup", tmp_path / "backup")
    friend().boot("/daily/classic/")
    (deal,) = site.sql(DEALS, [today])
    if is_database_lost:
        site.lose_database()
    site.manage("restore", FORMAT_2 / "site.blockfit-backup" if is_old else tmp_path / "backup")
    assert friend().boot("/daily/classic/")["session"]["seed"] == deal[0]
    assert site.sql(DEALS, [today]) == [deal]


def test_a_deal_keeps_its_drawn_seed_and_rules_that_the_backup_lacks(site, today, tmp_path):
    site.empty()
    site.manage("backup", tmp_path / "backup")
    site.sql(
        "INSERT INTO game_edition (revision, slug, spec, offered, imported) "
        "SELECT 'retired', slug, spec, false, 0 FROM game_edition WHERE slug='classic'"
    )
    site.sql(
        "INSERT INTO game_daily (slug, day, edition_id, seed) VALUES ('classic', %s, 'retired', 7)", [today]
    )
    site.manage("restore", tmp_path / "backup")
    assert site.sql(DEALS, [today]) == [(7, "retired", 0, 0, 0)]


def test_a_backup_restores_with_its_puzzles_medal_challenge_and_room(site, add_step, connect):
    site.empty()
    add_step(mark_devices)
    site.manage("restore", OLD)
    assert labels(site) == ["migrated"] * 3
    assert_is_format_2_site(site, connect(site, cookie=expected_of(FORMAT_2)["cookie"]))


def test_an_export_imports_with_its_puzzles_challenge_and_days(site, connect):
    site.empty()
    client = connect(site)
    upload(client, (FORMAT_2 / "full-export.json").read_bytes()).raise_for_status()
    assert_has_format_2_player(client)
    assert "everything matches" in site.manage("verify").stdout

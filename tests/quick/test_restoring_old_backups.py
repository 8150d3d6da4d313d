"""A backup from an older release is taken through the same migrations as its database would be."""

import io

import pytest
from django.db import IntegrityError, connection, migrations
from django.db.migrations.loader import MigrationLoader

from game.backup.file import migration_of, read_backup, write_backup
from game.backup.schema import applied_migration, latest_migration
from tests.formats.checks import FORMAT_1, FORMAT_2
from tests.support.bot import Bot

pytestmark = pytest.mark.storage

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


@pytest.mark.parametrize(("folder", "devices"), [(FORMAT_1, 2), (FORMAT_2, 3)])
def test_the_rows_of_an_old_backup_go_through_later_data_migrations(site, add_step, folder, devices):
    add_step(mark_devices)
    site.manage("restore", "--force", folder / "site.blockfit-backup")
    assert labels(site) == ["migrated"] * devices
    assert applied_migration() == latest_migration()
    assert "everything matches" in site.manage("verify").stdout
    with pytest.raises(Exception, match="append-only"):
        site.sql("UPDATE game_command SET points=1")


def test_a_backup_names_its_migration_and_is_not_migrated_twice(site, add_step, connect, tmp_path):
    connect(site).open()
    site.manage("backup", tmp_path / "backup")
    assert migration_of(io.BytesIO((tmp_path / "backup").read_bytes())) == latest_migration()
    before = labels(site)
    add_step(mark_devices)
    site.manage("restore", "--force", tmp_path / "backup")
    assert sorted(labels(site)) == sorted(before)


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

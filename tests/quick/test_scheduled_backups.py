"""The backups that a site makes by itself, and the owner's say in them."""

import os
import shutil
import stat
from datetime import timedelta

import pytest
from django.db.models import F

from game.backup import whole_site
from game.backup.scheduled import child, folders, making, plan
from game.backup.scheduled.retention import how_long_backups_hold
from game.backup.scheduled.schedule import Schedule
from game.models.backups import BackupFile, BackupPlan
from game.models.owner import OwnerAction
from tests.support.bot import Bot
from tests.support.owner import SiteOwner

PAGE = "/owner/backups/"


@pytest.fixture(autouse=True)
def folder(site, monkeypatch):
    """The child's work is done in this process. tests/hosting/test_scheduled_backups.py starts real ones."""
    site.empty()
    shutil.rmtree(site.data_dir / "backups", ignore_errors=True)
    monkeypatch.setattr(making, "_run_child", lambda draft, *_: child.write_and_read_back(draft))
    return site.data_dir / "backups"


@pytest.fixture
def play(friend):
    def once():
        player = friend()
        player.open()
        player.play(Bot().careful(1))
        return player

    return once


@pytest.fixture
def owner(site):
    """Lets them in afresh each time, as their access lasts less than a day."""
    return lambda: SiteOwner(site)


@pytest.fixture
def days(site):
    def go_by(count):
        for _ in range(count):
            site.skip(days=1, seconds=1)
            Schedule().tick()

    return go_by


def names(folder):
    return sorted(path.name for path in folder.glob("*"))


@pytest.mark.storage
def test_one_is_made_at_a_start_once_somebody_has_played_and_it_restores(site, folder, play):
    running = Schedule()
    running.tick()
    play()
    running.tick()
    assert not folder.exists()
    for worker in (Schedule(), Schedule(), running):
        worker.tick()
    (file,) = folder.iterdir()
    assert [stat.S_IMODE(path.stat().st_mode) for path in (folder, file)] == [0o700, 0o600]
    site.lose_database()
    site.manage("restore", file)
    assert site.sql("SELECT count(*) FROM game_command") == [(1,)]
    Schedule().tick()
    assert names(folder) == [file.name]
    assert "everything matches" in site.manage("verify").stdout


def test_a_site_that_never_restarts_makes_its_first_and_then_one_a_day(site, folder, play):
    running, counts = Schedule(), []
    running.tick()
    play()
    for minutes in (11, 23 * 60, 61):
        site.skip(minutes=minutes)
        running.tick()
        counts.append(len(names(folder)))
    assert counts == [1, 1, 2]


def test_seven_days_are_kept_and_no_other_file_is_dropped(folder, play, owner, days):
    play()
    days(1)
    (first,) = names(folder)
    others = {"notes.txt", "blockfit-2020-01-01-030000.backup", f"{first}.copy"}
    for name in others:
        shutil.copy(folder / first, folder / name)
    days(6)
    assert first in names(folder)
    days(1)
    week = sorted(set(names(folder)) - others)
    assert (len(week), first in week, others <= set(names(folder))) == (7, False, True)
    owner().confirm(f"{PAGE}now/")
    Schedule().tick()
    after = sorted(set(names(folder)) - others)
    assert after[:6] == week[:6] and after[6:] > week[6:] and len(after) == 7


@pytest.mark.parametrize("damage", ["deleted", "cut short", "two days old"])
def test_a_backup_that_is_no_longer_good_does_not_count(folder, play, damage):
    play()
    Schedule().tick()
    (file,) = folder.iterdir()
    if damage == "deleted":
        file.unlink()
    elif damage == "cut short":
        os.truncate(file, 100)
    else:
        os.utime(file, (0, file.stat().st_mtime - 2 * 86_400))
    Schedule().tick()
    assert len(names(folder)) == (2 if damage == "two days old" else 1)
    assert all(path.stat().st_size > 100 for path in folder.iterdir())


def test_one_that_cannot_be_read_back_drops_none_and_is_reported(folder, play, owner, days, monkeypatch):
    play()
    days(1)
    monkeypatch.setattr("game.backup.scheduled.files.KEPT", 1)
    before = names(folder)
    assert "7 days" in how_long_backups_hold()
    with monkeypatch.context() as broken:
        broken.setattr(whole_site, "write_backup", lambda output, *_: output.write(b"\x1f\x8b"))
        days(1)
    assert names(folder) == before
    assert "could not be read back" in owner().http.get("/owner/").text
    assert "until its owner removes them" in how_long_backups_hold()
    days(1)
    assert len(names(folder)) == 1 and names(folder) != before
    assert "failed" not in owner().http.get("/owner/").text


def test_the_margin_is_left_even_if_the_disk_fills_meanwhile(site, folder, play, owner, monkeypatch):
    play()
    running, usage = Schedule(), shutil.disk_usage(site.data_dir)
    with monkeypatch.context() as filling:
        filling.setattr(
            shutil,
            "disk_usage",
            lambda _: usage._replace(free=folders.SPARE_BYTES + 10) if names(folder) else usage,
        )
        running.tick()
    running.tick()
    assert names(folder) == []
    assert "too little room" in owner().http.get(PAGE).text
    site.skip(minutes=61)
    running.tick()
    assert len(names(folder)) == 1


def test_a_site_that_has_lost_its_database_drops_none_of_its_backups(site, folder, play, days, monkeypatch):
    monkeypatch.setattr("game.backup.scheduled.files.KEPT", 1)
    play()
    days(1)
    (good,) = names(folder)
    site.lose_database()
    days(2)
    assert names(folder) == [good]
    play()
    days(2)
    assert names(folder)[0] == good and len(names(folder)) == 2
    assert "until its owner removes them" in how_long_backups_hold()
    site.manage("restore", "--force", folder / good)
    days(1)
    assert len(names(folder)) == 1 and "7 days" in how_long_backups_hold()


@pytest.mark.storage
@pytest.mark.parametrize("seconds", [-60, 3600])
def test_a_claim_holds_others_off_until_it_lapses_and_its_draft_goes(folder, play, seconds):
    play()
    mark, holder = plan.stored_plan().marks, plan.claim()
    folder.mkdir()
    (draft := folder / f".blockfit-{mark}-{holder}.part").write_bytes(b"half")
    Schedule().tick()
    assert names(folder) == [draft.name]
    BackupPlan.objects.update(held_at=F("held_at") + timedelta(seconds=seconds))
    Schedule().tick()
    assert [path.suffix for path in folder.iterdir()] == [".backup"]
    assert not plan.renew(holder)


def test_a_clock_that_was_set_back_stops_no_backup(site, folder, play, days):
    play()
    days(2)
    site.skip(days=-400)
    for _ in range(2):
        Schedule().tick()
    assert len(names(folder)) == 3


@pytest.mark.storage
def test_hosts_with_their_own_folders_share_the_days_and_the_seven(
    site, folder, play, settings, tmp_path, monkeypatch
):
    monkeypatch.setattr("game.backup.scheduled.files.KEPT", 2)
    play()

    def tick_on(*hosts):
        site.skip(days=1, seconds=1)
        for data, secret in hosts:
            settings.DATA_DIR, settings.SECRET_KEY = data, secret
            Schedule().tick()
        return len(names(folder)), len(names(tmp_path / "backups"))

    one, other = (site.data_dir, "one"), (tmp_path, "other")
    assert [tick_on(one, other), tick_on(other, one), tick_on(other, one)] == [(1, 0), (1, 1), (0, 2)]


def test_the_owner_moves_them_and_the_earlier_ones_go_in_turn(
    folder, play, owner, days, tmp_path, monkeypatch
):
    monkeypatch.setattr("game.backup.scheduled.files.KEPT", 2)
    play()
    days(1)
    assert owner().confirm(f"{PAGE}folder/", folder=f" {tmp_path}/new/ ").status_code == 302
    earlier = BackupFile.objects.get()
    with monkeypatch.context() as same_second:
        same_second.setattr("game.clock.now", lambda: earlier.at)
        Schedule().tick()
    assert (len(names(folder)), len(names(tmp_path / "new"))) == (1, 1)
    days(1)
    assert (len(names(folder)), len(names(tmp_path / "new"))) == (0, 2)


def test_an_unfit_folder_is_refused_with_its_cause(owner, settings, tmp_path):
    (tmp_path / "file").touch()
    (tmp_path / "link").symlink_to(settings.STATIC_ROOT)
    for typed, cause in {
        "backups": "whole path",
        f"{tmp_path}/a\0b": "whole path",
        f"{tmp_path}/{'a' * 600}": "whole path",
        f"{tmp_path}/file": "cannot write",
        f"{tmp_path}/no/such": "cannot write",
        f"{settings.STATIC_ROOT}/backups": "on the web",
        f"{tmp_path}/link/backups": "on the web",
    }.items():
        response = owner().confirm(f"{PAGE}folder/", folder=typed)
        assert (response.status_code, cause in response.text) == (400, True), typed
    assert plan.read_plan().folder == ""


def test_off_means_none_is_made_or_dropped_even_after_a_restore(site, folder, play, owner, days):
    play()
    days(1)
    (file,) = folder.iterdir()
    for _ in range(2):
        owner().confirm(f"{PAGE}off/")
    assert OwnerAction.objects.filter(kind="backups off").count() == 1
    site.manage("restore", "--force", file)
    days(9)
    assert names(folder) == [file.name]
    assert "until its owner removes them" in how_long_backups_hold()
    file.unlink()
    days(1)
    assert "makes no backups" in how_long_backups_hold()


def test_only_the_owner_downloads_one_and_is_asked_first(site, folder, play, owner):
    stranger = play()
    Schedule().tick()
    (file,) = folder.iterdir()
    address = f"{PAGE}download/{file.name}/"
    for path in (address, f"{PAGE}now/", f"{PAGE}off/", f"{PAGE}on/", f"{PAGE}folder/"):
        assert (stranger.post(path).status_code, owner().http.get(path).status_code) == (403, 200)
    assert not OwnerAction.objects.filter(kind__startswith="backup")
    assert owner().confirm(address).content == file.read_bytes()
    assert OwnerAction.objects.get(kind="backup downloaded").detail == file.name
    assert owner().http.get(f"{PAGE}download/secret-key/").status_code == 404
    site.skip(hours=3)
    assert "made 3 hours ago" in owner().http.get("/owner/").text


def test_verify_finds_a_listed_name_that_is_no_backups(site):
    BackupFile.objects.create(name="../secret-key", at=0, size=0)
    result = site.manage("verify", check=False)
    assert result.returncode and "not the name of one" in result.stdout + result.stderr

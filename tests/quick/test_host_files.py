"""No command replaces or removes a file that is not the game's."""

import gzip
import os

import pytest

from blockfit_site import assets
from tests.formats.checks import FORMAT_1
from tests.support.bot import Bot

OTHER_FILES = {
    "photos.tar.gz": gzip.compress(b"holiday.jpg\0" * 200),
    "events.jsonl.gz": gzip.compress(b'{"format":"events","version":1}\n'),
    "broken.gz": b"\x1f\x8b broken",
    "notes.txt": b"milk\n",
}


@pytest.mark.parametrize("name", OTHER_FILES)
def test_backup_replaces_no_other_file_even_through_a_link(site, tmp_path, name):
    (tmp_path / name).write_bytes(OTHER_FILES[name])
    (tmp_path / "link").symlink_to(name)
    for target in (name, "link"):
        assert "is not a backup" in site.manage("backup", tmp_path / target, check=False).stderr
    assert (tmp_path / name).read_bytes() == OTHER_FILES[name]


def test_backup_replaces_a_backup_but_not_with_a_site_that_has_lost_its_games(site, connect, tmp_path):
    file, old = tmp_path / "site.backup", (FORMAT_1 / "site.blockfit-backup").read_bytes()
    file.write_bytes(old)
    site.empty()
    assert "Nobody has played in this database" in site.manage("backup", file, check=False).stderr
    assert file.read_bytes() == old
    player = connect(site)
    player.open()
    player.play(Bot().careful(1))
    site.manage("backup", file)
    assert file.read_bytes() != old


def test_only_the_games_own_old_static_files_are_dropped(tmp_path, monkeypatch):
    monkeypatch.setattr(assets, "sources", lambda: {"vendor/htmx.min.js": b""})
    root, versions = tmp_path / "static", [str(digit) * 10 for digit in range(4)]
    for name in ("css", "1234567890"):
        (root / name).mkdir(parents=True)
        os.utime(root / name, (0, 0))
    for age, version in enumerate(versions, start=1):
        assets.collect(root, version, bundled=False)
        os.utime(root / version, (age, age))
    assert {each.name for each in root.iterdir()} == {"css", "1234567890", *versions[1:]}

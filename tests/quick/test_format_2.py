"""The files in tests/formats/2 that need no real server. `make test` opens them on both databases."""

import pytest

from tests.formats.checks import FORMAT_2, assert_has_format_2_player, assert_is_format_2_site, expected_of
from tests.server.forms import upload

pytestmark = pytest.mark.storage


def test_a_backup_restores_with_its_puzzles_medal_challenge_and_room(site, connect):
    site.empty()
    site.manage("restore", FORMAT_2 / "site.blockfit-backup")
    assert_is_format_2_site(site, connect(site, cookie=expected_of(FORMAT_2)["cookie"]))


def test_an_export_imports_with_its_puzzles_challenge_and_days(site, connect):
    site.empty()
    client = connect(site)
    upload(client, (FORMAT_2 / "full-export.json").read_bytes()).raise_for_status()
    assert_has_format_2_player(client)
    assert "everything matches" in site.manage("verify").stdout

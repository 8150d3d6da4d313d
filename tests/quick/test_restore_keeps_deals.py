"""One date is one deal, whatever is restored."""

import pytest

from game.store.preparing import prepare_database
from tests.formats.checks import FORMAT_2
from tests.support.width import sampled

pytestmark = pytest.mark.storage

DEALS = "SELECT seed, edition_id, bronze, silver, gold FROM game_daily WHERE day=%s"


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

"""What a restore keeps from the database that it replaces belongs to that site, and to that member."""

import pytest

from game import models
from game.store.site.deal_secret import keep_deal_secret
from tests.support.groups import make_group


def begin_site(site, word):
    site.empty()
    keep_deal_secret()
    site.manage("moderate", "--add-word", word)
    return models.BackupPlan.objects.create(pk=1).marks


def kept(site):
    record = list(models.OwnerAction.objects.order_by("pk").values_list("detail", flat=True))
    return site.manage("moderate", "--words").stdout.split(), record


def test_another_sites_backup_takes_over_no_record_word_or_backup_file(site, friend, tmp_path):
    begin_site(site, "turnip")
    friend("Swede")
    site.manage("backup", tmp_path / "theirs")
    own_mark = begin_site(site, "turnip")
    site.manage("backup", tmp_path / "ours")
    site.manage("moderate", "--remove-word", "turnip")
    site.manage("moderate", "--add-word", "swede")
    for _ in range(2):  # The data folder still has our notes the second time.
        site.manage("restore", "--force", tmp_path / "theirs")
        assert kept(site) == (["turnip"], ["turnip"])
        assert models.Player.objects.get().name == "Swede"
        assert own_mark not in models.BackupPlan.objects.get().marks
        assert not models.Revocation.objects.filter(marks__contains="swede").exists()
    site.manage("restore", "--force", tmp_path / "ours")
    assert kept(site)[0] == ["swede"]
    site.empty()


@pytest.mark.wide
def test_a_kept_name_has_its_own_spelling(site, friend, tmp_path):
    group = make_group(site, friend, 4)
    site.manage("backup", tmp_path / "backup")
    group.change("title", title="SAM")
    for number, name in ((2, "sam"), (3, "Sam"), (4, "DEV")):
        group.change("rename", member=number, name=name)
    site.manage("restore", "--force", tmp_path / "backup")
    assert group.rows("name") == ["Ann", "sam", "Sam", "DEV"]
    assert models.Group.objects.get(token=group.token).title == "SAM"

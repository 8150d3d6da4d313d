"""The owner's access, and what their page says of the site."""

import logging
import re

import pytest
from django.urls import get_resolver

from blockfit_site.logs import OneLine
from game import models, problems
from game.limits import owner as limits
from game.live import hub
from game.live.redis_connection import RedisConnection
from game.owner import health
from game.owner.address import note_addresses
from game.store.site import owner_access
from game.store.site.owner_record import record
from game.store.site.setup_problems import forget_problems, share_problems
from tests.server.forms import submit
from tests.support.bot import Bot
from tests.support.owner import SiteOwner, owner_link
from tests.support.shared_device import SharedDevice


@pytest.fixture
def owner(site, today):
    site.empty()
    problems.unshared.clear()
    return SiteOwner(site)


def is_in(browser):
    return browser.http.get("/owner/").status_code == 200


def test_a_link_asks_first_and_works_once(site, friend):
    path, browser, other = owner_link(site), SharedDevice(site), friend()
    assert [browser.http.get(path).status_code for _twice in range(2)] == [200, 200]
    assert not is_in(browser)
    assert browser.http.post(path).status_code == 403
    assert browser.post(path).headers["location"] == "/owner/"
    assert is_in(browser)
    assert browser.post(path).headers["location"] == "/owner/"
    assert submit(other, path).status_code == 404
    assert other.reads(path) == other.reads("/owner/link/wrong/")
    assert "wrong, used or too old" in other.reads(path)
    access = browser.http.cookies[owner_access.cookie_name()]
    stored = str(site.sql("SELECT * FROM game_ownerpass") + site.sql("SELECT * FROM game_owneraction"))
    assert not any(secret in stored + site.log for secret in (access, path.split("/")[3]))
    assert submit(other, f"/owner/link/{access}/").status_code == 404


def test_the_log_hides_the_link_and_the_cookie():
    line = f"/owner/link/abcdef/ {owner_access.cookie_name()}=abcdef"
    assert "abcdef" not in OneLine().format(logging.makeLogRecord({"msg": line}))


def test_every_other_address_of_the_owner_refuses_a_player(site, friend):
    player = friend("Ana")
    routes = [str(each.pattern) for each in get_resolver().url_patterns if each.name != "owner-link"]
    paths = ["/" + re.sub("<[^>]+>", "1", route) for route in routes if route.startswith("owner/")]
    assert len(paths) > 12
    for path in paths:
        assert {player.http.get(path).status_code, submit(player, path).status_code} <= {403, 404}, path


def test_access_is_the_browsers_whoever_plays(site):
    tablet = SharedDevice(site)
    tablet.post(owner_link(site))
    tablet.add("Bo")
    assert is_in(tablet)
    tablet.post("/data/delete/")
    tablet.erase()
    assert is_in(tablet)


def test_access_holds_and_ends_on_a_host_with_another_data_folder(owner, settings):
    first_key, settings.SECRET_KEY = settings.SECRET_KEY, "another host's"
    assert is_in(owner)
    owner.confirm("/owner/end/")
    settings.SECRET_KEY = first_key
    assert not is_in(owner)


def test_links_and_access_expire(site, owner):
    path = owner_link(site)
    site.skip(minutes=16)
    assert SharedDevice(site).post(path).status_code == 404
    assert is_in(owner)
    site.skip(hours=12)
    assert not is_in(owner)


def test_access_can_be_ended_and_no_restore_brings_it_back(site, owner, tmp_path):
    second, third, unused = SiteOwner(site), SiteOwner(site), owner_link(site)
    site.manage("backup", tmp_path / "backup")
    copied = dict(owner.http.cookies)
    owner.confirm("/owner/end/")
    owner.http.cookies.update(copied)
    assert [is_in(owner), is_in(second)] == [False, True]
    second.confirm("/owner/end/", option="on")
    assert not is_in(third)
    fourth = SiteOwner(site)
    site.manage("owner", "--end")
    assert not is_in(fourth)
    site.manage("restore", "--force", tmp_path / "backup")
    assert not is_in(owner)
    assert not is_in(third)
    assert SharedDevice(site).post(unused).status_code == 404


@pytest.mark.storage
def test_passes_and_the_record_are_bounded(site, owner, monkeypatch):
    monkeypatch.setattr(limits, "RECORDED_ACTIONS", 5)
    for number in range(limits.PASSES + 2):
        owner_access.new_link()
        record("barred", str(number))
    assert models.OwnerPass.objects.filter(is_link=True).count() == limits.PASSES
    assert sorted(int(each.detail) for each in models.OwnerAction.objects.all()) == [7, 8, 9, 10, 11]


def test_the_link_has_the_address_that_the_site_is_reached_at(site, settings, monkeypatch, tmp_path):
    def printed():
        return site.manage("owner").stdout.partition("owner/link/")[0]

    settings.DATA_DIR = tmp_path
    monkeypatch.delenv("container", raising=False)
    assert printed() == "http://127.0.0.1:8000/"
    note_addresses(["http://127.0.0.1:9000/", "http://192.168.1.5:9000/"])
    assert printed() == "http://127.0.0.1:9000/"
    monkeypatch.setenv("container", "oci")
    for published, address in (
        ("81", "127.0.0.1:81"),
        ("0.0.0.0:82", "127.0.0.1:82"),
        ("[::1]:83", "[::1]:83"),
    ):
        monkeypatch.setenv("BLOCKFIT_PORT", published)
        assert printed() == f"http://{address}/"
    settings.PUBLIC_ORIGIN, settings.PATH_PREFIX = "https://example.org", "/blocks"
    assert printed() == "https://example.org/blocks/"


def test_links_for_other_people_have_an_address_that_their_phones_reach(site, friend, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    friend("Ana")
    note_addresses(["http://127.0.0.1:9000/", "http://192.168.1.5:9000/"])
    number = models.Player.objects.latest("pk").pk
    for command in (("moderate", "--link-for", number), ("invite", "--new", "Family")):
        assert site.manage(*command).stdout.startswith("http://192.168.1.5:9000/")


@pytest.mark.storage
def test_the_page_counts_who_played_and_lists_open_rooms(site, owner, friend):
    assert "Players 0 Games 0 Players today 0" in owner.reads()
    ana, bo, _only_looked = friend("Ana"), friend("Bo"), friend().open()
    for player, seed in ((ana, 1), (ana, 2), (bo, 3)):
        player.open(seed=seed)
        player.play(Bot(seed=seed).careful(1))
    ana.open_lobby(bo)
    page = owner.reads()
    assert "Players 2 Games 3 Players today 2" in page
    assert re.search("Ana 2 games .* Bo 1 game ", page)
    assert "Classic 2 players Waiting to start" in page
    assert re.search(r"Version \d.* Database [\d.]+ [kM]B Free disk [\d.,]+ [MGT]B", page)
    site.skip(days=29)
    page = SiteOwner(site).reads()
    assert "Players 2 Games 3 Players today 0" in page
    assert "No room is open" in page
    site.skip(days=1)
    assert "Players 0 Games 0" in SiteOwner(site).reads()


def test_problems_show_once_without_a_strangers_words_and_fade(site, owner, friend):
    assert "No problems found" in owner.reads()
    stranger = friend()
    stranger.http.post("/together/")  # A missing token says nothing of the set-up.
    assert "No problems found" in owner.reads()
    for number in range(3):
        stranger.http.get("/ws/play/")
        stranger.http.post("/api/play/", json=[], headers={"Origin": f"http://buy-{number}.example"})
    share_problems()
    assert not problems.unshared  # From here on, this worker knows only what any other would.
    page = owner.reads()
    assert [page.count(text) for text in ("Websockets do not", "BLOCKFIT_PUBLIC_URL", "buy-")] == [1, 1, 0]
    site.skip(minutes=61)
    assert "No problems found" in owner.reads()
    stranger.http.get("/ws/play/")
    share_problems()
    forget_problems()
    assert "No problems found" in owner.reads()


def test_a_faulty_edition_and_a_full_disk_show_until_mended(owner, settings, tmp_path, monkeypatch):
    settings.EDITION_FOLDERS = [*settings.EDITION_FOLDERS, tmp_path]
    (broken := tmp_path / "<b>.toml").write_text("size = ")
    with monkeypatch.context() as patched:
        patched.setattr(health, "folder_has_room", lambda: False)
        page = owner.http.get("/owner/").text
    assert "&lt;b&gt;.toml was skipped" in page
    assert "The disk is full" in page
    broken.unlink()
    assert "No problems found" in owner.reads()


def test_a_redis_that_is_away_shows(owner, monkeypatch, tmp_path):
    monkeypatch.setattr(hub, "redis_connection", RedisConnection(f"unix://{tmp_path}/none"))
    assert "Redis does not answer" in owner.reads()

"""A revoked cookie stays revoked, and its browser erases its copy before it shows or sends any."""

import pytest

from tests.server.forms import link, logs_of, other_devices, submit
from tests.support.erasing import erase
from tests.together.helpers import playing

SECRET = "s" * 36


@pytest.fixture(params=["deleted", "unlinked"])
def revoked(request, friend):
    """A device that has played, and the mark that its browser keeps."""
    owner, device = friend(), friend()
    link(owner, device)
    playing(device)
    mark = device.open(device.run, device="")["device"]
    if request.param == "deleted":
        submit(owner, "/data/delete/")
    else:
        submit(owner, "/data/unlink/", device=other_devices(owner)[0])
    return device, mark


def test_erasing_gives_a_new_cookie_and_a_copy_of_the_old_one_stays_revoked(site, connect, revoked):
    device, _mark = revoked
    newcomer = connect(site, cookie=erase(device, secret=SECRET))
    playing(newcomer)
    site.skip(days=500)
    site.manage("prune")
    copy = connect(site, cookie=device.cookie)
    assert copy.open()["code"] == "revoked"
    assert erase(copy, secret="t" * 36) not in (None, newcomer.cookie, device.cookie)
    assert list(logs_of(newcomer)) == [newcomer.run]


def test_a_late_tab_costs_no_new_game(site, connect, revoked):
    device, _mark = revoked
    cookie = erase(device, secret=SECRET)
    assert erase(device, secret=SECRET) == cookie
    assert erase(connect(site, cookie=cookie), secret="t" * 36) is None
    assert erase(device, secret="short") != erase(device, secret="short")
    for path in ("/", "/stars/", "/data/afresh/"):
        assert "blockfit_player=" not in device.http.get(path).headers.get("Set-Cookie", "")


def test_a_cookie_that_never_played_stays_revoked_too(site, friend):
    device = friend()
    submit(device, "/data/delete/")
    erase(device)
    site.skip(days=3)
    site.manage("prune")
    assert device.open()["code"] == "revoked"


def test_a_copy_of_the_games_is_refused_under_any_later_cookie(site, friend, revoked):
    (_device, mark), later, living = revoked, friend(), friend()
    players = site.sql("SELECT count(*) FROM game_player")
    assert later.open(device=mark)["code"] == "revoked"
    assert site.sql("SELECT count(*) FROM game_player") == players
    assert f'data-revoked="{mark}"' in later.http.get("/data/afresh/", params={"was": mark}).text

    unrevoked = living.open(device="")["device"]
    assert later.open(device=unrevoked)["device"] not in (mark, unrevoked)
    for was, is_revoked in ((mark, True), (unrevoked, False), (mark[:8], False), ("", False), ("\0", False)):
        assert later.http.get("/data/afresh/state/", params={"was": was}).json() == {"revoked": is_revoked}


def test_no_page_or_panel_opens_before_the_browser_has_erased_its_copy(revoked):
    device, _mark = revoked
    sections = "games stars runs statistics help settings data together puzzles join daily/classic/board"
    for path in (f"/{section}/" for section in sections.split()):
        assert device.http.get(path).headers["Location"] == f"/data/afresh/?next={path.replace('/', '%2F')}"
    panel = device.http.get("/stars/", headers={"HX-Request": "true"})
    assert (panel.headers["HX-Redirect"], panel.text) == ("/data/afresh/", "")

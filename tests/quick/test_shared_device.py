"""Several players on one device."""

import json
import re

import pytest

from game.models import Player
from tests.server.forms import export, link, logs_of, make_link, other_devices, said, submit, upload
from tests.support.bot import Bot
from tests.support.editions import ROOT
from tests.support.shared_device import SharedDevice

pytestmark = pytest.mark.usefixtures("verified")


@pytest.fixture
def tablet(server):
    return SharedDevice(server)


def pictures_on(device):
    return [int(each) for each in re.findall(r'data-picture="(\d+)"', device.http.get("/players/").text)]


def play(client):
    with client:
        client.open()
        client.play(Bot().careful(2))
        return client.run


def test_each_player_has_their_own_games_and_the_cookies_say_who_is_playing(tablet, transport):
    assert tablet.names == {"first": ""}
    assert [name for name in tablet.http.cookies if "held" in name or "playing" in name] == []
    firsts = play(tablet.client(transport))
    fox = tablet.add("<b>Fox</b>", own_name="Owl")
    foxes = play(tablet.client(transport))
    assert list(tablet.names.items()) == [("first", "Owl"), (fox, "<b>Fox</b>")]
    assert "<b>Fox" not in tablet.http.get("/players/").text
    assert list(logs_of(tablet.client())) == [foxes]
    tablet.switch("first")
    assert list(logs_of(tablet.client())) == [firsts]
    assert tablet.http.get(f"/runs/{foxes}/").status_code == 404


def test_a_tab_plays_as_the_player_it_names_or_as_nobody(tablet, transport):
    fox = tablet.add("Fox")
    run = play(tablet.client(transport, named="first"))
    assert logs_of(tablet.client()) == {}
    assert list(logs_of(tablet.client(named="first"))) == [run]
    for device in (tablet, SharedDevice(tablet)):
        with device.client(transport, named="0123abcd" if device is tablet else fox) as stranger:
            assert stranger.open()["code"] == "no_player"


def test_a_former_players_tab_does_not_take_the_device_back(tablet):
    fox = tablet.add("Fox")
    for named in ("first", "0123abcd"):
        tablet.http.get("/data/", headers={"Blockfit-Player": named}).raise_for_status()
        assert tablet.http.cookies["blockfit_playing"] == fox
        assert list(tablet.names) == ["first", fox]


def test_every_page_with_the_links_shows_who_is_playing():
    entries = {path.stem: path.read_text() for path in (ROOT / "frontend/entries").glob("*.js")}
    assert "followPlayers();" in (ROOT / "frontend/features/background.js").read_text()
    follows = re.compile(r"(followPlayers|startBackgroundWork)\(\);")
    lacking = {name for name, code in entries.items() if not follows.search(code)}
    beside_a_pages_own = {"news", "service-worker", "theme"}
    assert lacking == {"erase", "room-screen", *beside_a_pages_own}


def test_players_whom_only_the_browser_remembers_are_put_back(tablet):
    for handle, name, picture in (("first", "Owl", 5), ("0123abcd", "Fox", 0), ("4567abcd", "x" * 99, 7)):
        assert tablet.post(action="add", player=handle, name=name, picture=picture).status_code == 302
    tablet.post(action="add", player="first", name="Hare", picture=1)
    assert tablet.names == {"first": "Owl", "0123abcd": "Fox", "4567abcd": ""}
    assert pictures_on(tablet) == [5, 0, 7]
    assert tablet.http.cookies["blockfit_playing"] == "first"


def test_someone_who_arrives_does_not_look_like_another(tablet, server):
    home = SharedDevice(server)
    for device in (home, tablet):
        device.post(action="change", picture=3)
    tablet.post(make_link(home.client()), whose="another")
    assert (pictures_on(tablet), pictures_on(home)) == ([3, 0], [3])


def test_a_script_can_switch_only_among_the_players_held(tablet, server):
    run, other = play(tablet.client()), SharedDevice(server)
    fox, hare = tablet.add("Fox"), other.add("Hare")
    refused = tablet.post(action="switch", player=hare)
    assert (refused.status_code, said(refused)) == (400, "That player is not on this device.")
    for handle, runs in (("first", [run]), (fox, []), (hare, [])):
        tablet.http.cookies.set("blockfit_playing", handle, domain=next(iter(tablet.http.cookies.jar)).domain)
        assert list(logs_of(tablet.client())) == runs


def test_a_slow_page_neither_drops_a_new_player_nor_undoes_the_switch(tablet):
    tablet.add("Fox")
    slow = tablet.client().http.get("/")
    hare = tablet.add("Hare")
    run = play(tablet.client())
    tablet.http.cookies.extract_cookies(slow)
    assert hare in tablet.names
    assert list(logs_of(tablet.client())) == [run]


def test_what_cannot_be_added_gets_its_cause(tablet):
    tablet.add("Fox")
    for fields, cause in [
        ({"name": " \u200b"}, "Type a name"),
        ({"name": "f o x"}, "has that name"),
        ({"name": "x" * 25}, "up to 24"),
        ({"name": "Hare", "picture": "12"}, "one of the pictures"),
        ({"name": "Hare", "player": "../"}, "not on this device"),
    ]:
        refused = tablet.post(action="add", **fields)
        assert refused.status_code == 400
        assert cause in said(refused)
    for number in range(6):
        tablet.add(f"Fox {number}")
    assert "can hold 8 players" in said(tablet.post(action="add", name="Hare"))
    assert len(tablet.names) == Player.objects.count() == 8
    assert Player.objects.values("picture").distinct().count() == 8


def test_a_name_typed_elsewhere_does_not_rename_them_here(tablet):
    fox = tablet.add("Fox")
    tablet.post("/together/", name="Speedy").raise_for_status()
    assert tablet.names[fox] == "Fox"
    assert tablet.post(action="change", player=fox, name="Red Fox").status_code == 302
    assert tablet.names[fox] == "Red Fox"


def test_the_owner_can_remove_a_name_from_a_device(tablet, server):
    fox = tablet.add("Fox")
    server.manage("moderate", "--remove-name", "fox")
    assert tablet.names[fox] == ""


def test_a_picture_travels_in_an_export(tablet, client):
    tablet.add("Fox", picture="7")
    upload(client, export(tablet.client()).content).raise_for_status()
    assert json.loads(export(client).content)["together"]["picture"] == 7


@pytest.mark.storage
def test_deleting_one_player_leaves_the_others(tablet):
    run = play(tablet.client())
    tablet.add("Fox")
    play(tablet.client())
    tablet.post("/data/delete/")
    tablet.erase()
    assert list(tablet.names) == ["first"]
    assert list(logs_of(tablet.client())) == [run]


@pytest.mark.storage
def test_removing_warns_of_the_only_way_back_and_deletes_nothing(tablet, server, client, tmp_path):
    fox = tablet.add("Fox")
    run = play(former := tablet.client())
    assert "data-only-way-back" in tablet.http.get("/players/").text
    server.manage("backup", tmp_path / "backup")
    tablet.post(action="remove", player=fox)
    tablet.erase()
    assert list(tablet.names) == ["first"]
    assert not any(fox in name for name in tablet.http.cookies)
    for restores in (False, True):
        if restores:
            server.manage("restore", "--force", tmp_path / "backup")
        server.skip(days=3)
        server.manage("prune")
        assert server.sql("SELECT seq FROM game_run WHERE uuid=%s", [run]) == [(2,)]
        with type(former)(server.url, cookie=former.cookie) as old_cookies:
            assert old_cookies.open(run)["code"] == "revoked"

    hare = tablet.add("Hare")
    link(tablet.client(), client)
    assert "data-only-way-back" not in tablet.http.get("/players/").text
    tablet.post(action="remove", player=hare)
    assert other_devices(client) == []


def test_someone_added_is_not_pruned_before_their_first_game(tablet, server):
    fox = tablet.add("Fox")
    server.skip(days=30)
    server.manage("prune")
    server.manage("prune", "--inactive-days", 31)
    assert tablet.names[fox] == "Fox"


def test_two_who_are_joined_are_listed_once_and_both_tabs_still_save(tablet, client):
    fox = tablet.add("Fox")
    for handle in ("first", fox):
        link(tablet.client(named=handle), client)
    submit(client, "/players/", action="remove", player="first")
    assert len(tablet.names) == 1
    assert "data-only-way-back" in tablet.http.get("/players/").text
    runs = {play(tablet.client(named=handle)) for handle in ("first", fox)}
    assert set(logs_of(tablet.client())) == runs


def test_a_barred_player_cannot_add_another(tablet, server):
    play(tablet.client())
    server.manage("moderate", "--bar", Player.objects.get().pk)
    for fields in ({}, {"player": "0123abcd"}):
        refused = tablet.post(action="add", name="Fox", **fields)
        assert refused.status_code == 403
        assert "barred" in said(refused)
    assert Player.objects.count() == 1

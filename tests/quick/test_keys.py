"""Recovery keys, and whose a browser becomes when a key or a link is used in it."""

import html
import re

import pytest

from game.limits import sizes
from game.players import device_links, joining, keys
from game.players.identity import hash_token
from game.store.players import find_player
from tests.server.forms import export, link, logs_of, make_link, other_devices, said, submit, upload
from tests.support.bot import Bot
from tests.support.shared_device import SharedDevice


def key_on(page):
    return re.search(r'data-key="([^"]+)"', page.raise_for_status().text)[1]


def make_key(client):
    return key_on(submit(client, "/data/key/"))


def recover(client, key):
    return submit(client, "/recover/", key=key).status_code


def id_of(client):
    return find_player(hash_token(client.cookie.partition("=")[2])).id


def play(client):
    client.open()
    client.play(Bot().careful(2))
    return client


@pytest.fixture
def browser(site, connect):
    site.empty()
    return lambda: connect(site, "http")


@pytest.fixture
def played(browser):
    return lambda: play(browser())


@pytest.mark.storage
def test_a_key_brings_its_player_back_each_time_with_what_was_played_meanwhile(site, played):
    home = played()
    key, games = make_key(home), logs_of(home)
    for _ in range(2):
        away = played()
        games |= logs_of(away)
        assert [recover(away, key), recover(away, key)] == [302, 302]
        assert logs_of(away) == logs_of(home) == games
    assert home.http.get("/data/").text.count("data-key-used") == 2
    assert "everything matches" in site.manage("verify").stdout


@pytest.mark.parametrize(
    "typed",
    [
        "ac2v 5d86 efhj kmnp",
        "ACZUSDBGEFHJKMNP",
        "here AC2V-5D86-EFHJ-KMNP mnpq",
        "https://games.example/blocks/recover/#AC2V-5D86-EFHJ-KMNP",
        "ＡＣ２Ｖ–5D86–EFHJ–KMNP\n",
    ],
)
def test_a_key_is_read_however_it_was_written(typed):
    assert keys.key_in(typed) == "AC2V-5D86-EFHJ-KMNP"


def test_a_key_is_shown_once_and_kept_nowhere(site, browser, played):
    home = played()
    page = submit(home, "/data/key/")
    key = key_on(page)
    assert "no-store" in page.headers["Cache-Control"]
    assert site.sql("SELECT key_hash FROM game_recoverykey") == [(hash_token(key),)]
    file = export(home)
    assert list(file.json()["together"]["keys"][0]) == ["created"]
    for text in (file.text, home.http.get("/data/").text):
        assert key not in text
        assert hash_token(key) not in text
    upload(browser(), file.content).raise_for_status()
    assert site.sql("SELECT count(*) FROM game_recoverykey") == [(1,)]
    assert key_on(submit(home, "/data/key/kept/", key=key)) == key
    assert submit(played(), "/data/key/kept/", key=key).status_code == 400


def test_a_wrong_replaced_or_deleted_key_gets_one_answer_and_makes_no_player(site, browser, played):
    home, gone = played(), played()
    replaced, turned_off, deleted = make_key(home), make_key(home), make_key(gone)
    submit(home, "/data/key/off/")
    submit(gone, "/data/delete/")
    answers = [submit(browser(), "/recover/", key=each) for each in (replaced, turned_off, deleted, "A" * 16)]
    assert len({(each.status_code, said(each)) for each in answers}) == 1
    assert answers[0].status_code == 410
    assert [recover(browser(), each) for each in ("", "abc", "\0" * 16)] == [400] * 3
    assert site.sql("SELECT count(*) FROM game_player") == [(1,)]


def test_a_page_that_showed_no_key_does_not_replace_one(site, browser, played):
    home = played()
    key = make_key(home)
    assert submit(home, "/data/key/", first="1").status_code == 400
    assert recover(browser(), key) == 302


def test_a_key_typed_as_a_link_code_leads_to_recovery(site, browser):
    answer = browser().http.get("/link/", params={"code": "ac2v 5d86 efhj kmnp"})
    assert answer.headers["Location"] == "/recover/#AC2V-5D86-EFHJ-KMNP"


def test_cleared_browsers_make_room_and_devices_in_use_stay(site, browser, played, monkeypatch):
    monkeypatch.setattr(sizes, "DEVICES_PER_PLAYER", 4)
    home, tablet = played(), browser()
    key = make_key(home)
    recover(tablet, key)
    for _ in range(6):
        site.skip(hours=2)
        assert tablet.http.get("/data/").status_code == 200
        assert recover(browser(), key) == 302
    assert len(other_devices(home)) == len(other_devices(tablet)) == 3
    assert submit(browser(), f"/link/{device_links.create_link_for(id_of(home))}/").status_code == 302
    assert len(other_devices(home)) == 3


@pytest.mark.storage
def test_merged_players_keep_both_keys_up_to_a_limit(site, browser, played, monkeypatch):
    monkeypatch.setattr(sizes, "KEYS_PER_PLAYER", 2)
    one, two, three = played(), played(), played()
    made = [make_key(each) for each in (one, two, three)]
    joining.join_players(id_of(two), id_of(one))
    assert "can have 2 keys" in said(submit(three, "/recover/", key=made[0]))
    assert id_of(three) != id_of(one) == id_of(two)
    assert [recover(browser(), key) for key in made] == [302] * 3
    make_key(two)
    assert [recover(browser(), key) for key in made] == [410, 410, 302]


def test_a_device_that_knows_the_key_can_be_unlinked_with_it(site, browser, played):
    home, linked, thief = played(), browser(), browser()
    key = make_key(home)
    link(home, linked)
    recover(thief, key)
    (handle,) = re.findall(r'name="unlink" value="(\w+)"', home.http.get("/data/").text)
    newer = key_on(submit(home, "/data/key/", unlink=handle))
    assert thief.open()["code"] == "revoked"
    assert [recover(browser(), each) for each in (key, newer)] == [410, 302]


@pytest.mark.parametrize("is_first_device_gone", [False, True])
def test_a_restore_keeps_a_replaced_key_dead_and_the_others_alive(
    site, browser, played, tmp_path, is_first_device_gone
):
    home, other = played(), played()
    old, untouched, games = make_key(home), make_key(other), logs_of(home)
    site.manage("backup", tmp_path / "backup")
    between, new = make_key(home), make_key(home)
    if is_first_device_gone:
        phone = browser()
        recover(phone, new)
        submit(phone, "/data/unlink/", device=other_devices(phone)[0])
    site.lose_database()
    site.manage("restore", "--force", tmp_path / "backup")
    back = browser()
    assert [recover(back, each) for each in (old, between, new)] == [410, 410, 302]
    assert logs_of(back) == games
    assert recover(browser(), untouched) == 302
    assert "everything matches" in site.manage("verify").stdout


def test_pruning_spares_a_key_that_was_made_before_any_move(site, browser):
    key = make_key(browser())
    site.skip(days=30)
    site.manage("prune")
    assert recover(browser(), key) == 302


def test_the_owners_link_outlasts_an_ordinary_one_and_works_once(site, browser, played):
    home, back = played(), browser()
    path = f"/link/{device_links.create_link_for(id_of(home))}/"
    site.skip(hours=device_links.OWNER_LINK_HOURS - 1)
    assert [submit(each, path).status_code for each in (back, browser())] == [302, 410]
    assert logs_of(back) == logs_of(home)


@pytest.fixture(params=["key", "link"])
def way_to(request):
    """Gives the address and fields that bring a browser to this player."""
    if request.param == "key":
        return lambda client: {"path": "/recover/", "key": make_key(client)}
    return lambda client: {"path": make_link(client)}


def test_a_browser_with_games_asks_whose_they_are_and_can_keep_both(site, played, way_to):
    home, tablet = played(), SharedDevice(site)
    theirs, way = logs_of(play(tablet.client())), way_to(home)
    assert "Add me as another player" in tablet.post(**way, whose="ask").text
    assert logs_of(tablet.client()) == theirs
    assert tablet.post(**way, whose="another", player="first").status_code == 302
    assert logs_of(tablet.client()) == logs_of(home) != theirs
    tablet.switch("first")
    assert logs_of(tablet.client()) == theirs

    assert tablet.post(**way_to(home)).status_code == 302
    assert logs_of(tablet.client()) == logs_of(home)
    assert len(tablet.names) == 2
    assert logs_of(tablet.client(named="first")) == theirs


def test_an_empty_browser_is_asked_only_if_it_holds_unsent_games(site, played, way_to):
    way, tablet = way_to(played()), SharedDevice(site)
    assert tablet.post(**way, whose="ask", played="1").status_code == 200
    assert tablet.post(**way, whose="ask").status_code == 302


def test_an_answer_about_one_player_is_not_taken_for_another(site, played, way_to):
    way, tablet = way_to(played()), SharedDevice(site)
    ben = tablet.add("Ben")
    assert "Ben" in html.unescape(tablet.post(**way, whose="mine", player="first").text)
    assert tablet.post(**way, whose="mine", player=ben).status_code == 302


def test_a_full_device_refuses_another_and_spends_nothing(site, played, way_to, monkeypatch):
    monkeypatch.setattr(sizes, "PLAYERS_PER_DEVICE", 2)
    way, tablet = way_to(played()), SharedDevice(site)
    tablet.add("Ben")
    assert "can hold 2 players" in said(tablet.post(**way, whose="another"))
    assert SharedDevice(site).post(**way).status_code == 302


def test_a_key_is_a_way_back_for_someone_who_leaves_a_device(site, browser):
    tablet = SharedDevice(site)
    ben = tablet.add("Ben")
    games = logs_of(play(tablet.client()))
    assert "data-only-way-back" in tablet.http.get("/players/").text
    key = key_on(tablet.post("/data/key/"))
    assert "data-only-way-back" not in tablet.http.get("/players/").text
    tablet.post(action="remove", player=ben)
    back = browser()
    assert recover(back, key) == 302
    assert logs_of(back) == games


def test_a_key_is_worth_offering_on_a_third_day_in_a_row(site, played):
    home, answers = played(), []
    for _ in range(3):
        answers.append(home.http.get("/data/key/offer/").json()["hasMuchToLose"])
        site.skip(days=1)
        play(home)
    assert answers == [False, False, True]
    assert home.http.get("/data/key/offer/").json()["lacksKey"]
    make_key(home)
    assert not home.http.get("/data/key/offer/").json()["lacksKey"]

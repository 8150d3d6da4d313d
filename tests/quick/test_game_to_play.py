"""An address that asks for a game gives one to play, and not an old ending."""

import pytest

from tests.server.helpers import page_session
from tests.support.bot import Bot


def finish(player, **deal):
    player.open(**deal)
    player.play(Bot(**deal).careless())
    return player.run


@pytest.mark.parametrize("path", ["/play/", "/play/grand/", "/play/grand/?mode=zen"])
def test_play_offers_one_new_game_of_the_same_edition_and_mode_after_an_ending(client, path):
    ended = finish(client, edition="grand", mode="zen", seed=3)
    offered = page_session(client, path)
    assert (offered["edition"], offered["mode"], offered["seq"]) == ("grand", "zen", 0)
    assert page_session(client, path)["run"] == offered["run"] != ended


def test_each_ending_is_followed_by_another_game(client):
    offered = []
    for _ in range(3):
        session = page_session(client, "/play/classic/")
        offered.append((session["run"], session["seed"]))
        client.open(session["run"], edition="classic", seed=session["seed"])
        client.play(Bot(seed=session["seed"]).careless())
    assert [len(set(column)) for column in zip(*offered, strict=True)] == [3, 3]


def test_an_ending_stays_at_its_own_addresses_and_for_an_hour_at_the_front_page(server, client):
    ended = finish(client, seed=3)
    assert page_session(client)["run"] == ended
    server.skip(minutes=61)
    assert page_session(client)["seq"] == 0
    for path in (f"/runs/{ended}/", "/play/classic/?seed=3"):
        assert page_session(client, path)["run"] == ended


def test_the_day_after_a_daily_the_front_page_shows_neither_its_ending_nor_an_earlier_one(server, friend):
    player = friend()
    finish(player, seed=3)
    player.finish_daily()
    assert page_session(player)["kind"] == "daily"
    server.next_day()
    session = page_session(player)
    assert (session.get("kind", ""), session["seq"]) == ("", 0)

"""Who has a seat and under which name: through a rematch, a removal and a device link."""

import re

import pytest

from game.together.race import options
from tests.server.forms import export, link, said
from tests.support.room_actions import (
    act,
    begin_round,
    labels,
    open_room,
    play_round,
    racer,
    results,
    room_at,
    score,
)
from tests.support.width import sampled

pytestmark = pytest.mark.usefixtures("verified")

REMOVED = "The host has removed you from this race."


def name_field(player, path):
    return re.search(r'<input name="name" value="(.*?)"', player.http.get(path).text)[1]


def test_a_name_given_to_a_room_stays_there_and_in_its_rematch(site, friend):
    host, owl = friend(), friend("Tile Owl")
    race = open_room(host, friend("Bo"))
    assert name_field(owl, race) == "Tile Owl"
    act(owl, race, "join", name="Real")
    owl.post(race, name="Real Name")
    saved = export(owl).json()["together"]
    assert (saved["name"], [seat["name"] for seat in saved["seats"]]) == ("Tile Owl", ["Real Name"])
    assert [name_field(owl, path) for path in (race, "/together/", open_room(host))] == [
        "Real Name",
        "Tile Owl",
        "Tile Owl",
    ]
    owl.post("/together/", name="Later")
    assert labels(race) == ["Bo", "Real Name"]
    play_round(site, host, race, {})
    following = act(host, race, "rematch")
    assert name_field(owl, following) == "Real Name"
    act(owl, race, "rematch")
    assert (labels(following), labels(open_room(host, owl))) == (["Real Name"], ["Later"])


def test_a_racer_with_no_name_is_never_shown_under_a_later_one(friend):
    host, player, other = friend(), friend(), friend("Other")
    race = open_room(host, player)
    link(other, player)
    player.post("/together/", name="Later")
    assert labels(race) == ["Player 1"]


def test_a_name_that_comes_after_the_start_is_kept_until_the_first_move(site, friend):
    host, ana, bo = friend(), friend(), friend()
    race = open_room(host, ana, bo)
    act(host, race, "start")
    ana.post(race, name="Ana")
    site.skip(seconds=5)
    bo.post(race, name="Bo")
    score(bo, race, 1)
    bo.post(race, name="Changed")
    site.skip(minutes=3)
    ana.post(race, name="Changed")
    assert labels(race) == ["Ana", "Bo"]


def test_a_label_stays_with_its_player_when_others_go_and_in_the_rematch(site, friend):
    host, first, nameless, second, third = friend(), friend("Sam"), friend(), friend("Sam"), friend()
    race = open_room(host, first, nameless, second, third)
    act(first, race, "leave")
    nameless.post("/data/delete/")
    act(friend(), race, "join")
    assert labels(race) == ["Sam (2)", "Player 4", "Player 5"]
    play_round(site, host, race, {})
    following = act(host, race, "rematch")
    act(friend(), following, "join")
    for player in (third, second):
        act(player, race, "rematch")
    assert labels(following) == ["Player 6", "Player 4", "Sam (2)"]


def test_a_friendly_name_is_the_same_in_the_rematch(site, friend):
    host, ana = friend(), friend()
    race = open_room(host, ana, friend(), friendly_names="on")
    play_round(site, host, race, {})
    following = act(host, race, "rematch")
    act(ana, race, "rematch")
    assert labels(following) == labels(race)[:1]


def test_a_removal_and_a_lock_hold_in_every_rematch_until_the_host_takes_them_back(site, friend):
    host, ana, bo, rude, stranger = friend(), friend("Ana"), friend("Bo"), friend("Rude"), friend()
    race = open_room(host, ana, bo, rude)
    act(host, race, "remove", racer=racer(race, "Rude"))
    act(host, race, "lock")
    for _ in range(2):
        play_round(site, host, race, {})
        earlier, race = race, act(host, race, "rematch")
        act(ana, earlier, "rematch")
        assert "Join the race" in bo.reads(race)
        act(bo, race, "join")
        assert said(rude.post(race, action="join")) == REMOVED
        assert said(stranger.post(race, action="join")).startswith("The host has locked")
    assert len(export(rude).json()["together"]["races"]) == 1
    chosen = re.search(r'name="racer" value="(\d+)">Let back in', host.http.get(race).text)[1]
    assert said(ana.post(race, action="let-back", racer=chosen)) == "Only the host can do that."
    for _ in range(2):
        act(host, race, "let-back", racer=chosen)
    act(host, race, "unlock")
    act(stranger, race, "join")
    assert labels(race) == ["Rude", "Ana", "Bo", "Player 4"]
    assert play_round(site, host, race, {rude: 1}) == [results(host, race)[0][-1]]


def test_a_lock_set_in_the_rematch_keeps_the_earlier_racers_out_too(site, friend):
    host, ana = friend(), friend()
    race = open_room(host, ana, friend())
    play_round(site, host, race, {})
    act(host, act(host, race, "rematch"), "lock")
    assert said(ana.post(race, action="rematch")).startswith("The host has locked")


def test_someone_let_back_in_has_their_points_if_there_is_a_seat_and_reopens_no_round(site, friend):
    host, ana, bo = friend(), friend("Ana"), friend("Bo")
    race = open_room(host, ana, bo, seats=2, rounds=2)
    begin_round(site, host, race)
    points, chosen = score(bo, race, 3), racer(race, "Bo")
    act(host, race, "remove", racer=chosen)
    ana.play(ana.sit(race).careless())
    site.skip(seconds=10)
    act(friend("Bo"), race, "join")
    assert said(host.post(race, action="let-back", racer=chosen)).startswith("Every seat is taken.")
    act(host, race, "options", seats=3)
    act(host, race, "let-back", racer=chosen)
    assert room_at(race).phase == "between"
    assert ["Bo (2)", points] in [row[1:3] for row in results(host, race)]


@sampled("leader_makes_the_link", [True, False])
@pytest.mark.parametrize("is_between", [True, False], ids=["between rounds", "before the leader leads"])
def test_of_two_linked_seats_the_better_goes_on(site, friend, leader_makes_the_link, is_between):
    host, leader, trailer = friend(), friend("Leader"), friend("Trailer")
    race = open_room(host, trailer, leader, rounds=2)
    pair = (leader, trailer) if leader_makes_the_link else (trailer, leader)
    begin_round(site, host, race)
    behind, bot = score(trailer, race, 1), leader.sit(race)
    if not is_between:
        link(*pair)
    leader.play(bot.careful(8))
    site.skip(minutes=3)
    if is_between:
        link(*pair)
    (second,) = play_round(site, host, race, {trailer: 2})
    assert [row[1:4] for row in results(host, race)] == [
        ["Leader", bot.state["score"], second],
        ["Trailer", behind, 0],
    ]


@pytest.mark.parametrize("is_reversed", [True, False])
def test_linking_to_a_duplicate_that_the_host_removed_keeps_the_seat(friend, is_reversed):
    host, ana, twin = friend(), friend("Ana"), friend("Twin")
    race = open_room(host, ana, twin)
    act(host, race, "remove", racer=racer(race, "Twin"))
    link(*((twin, ana) if is_reversed else (ana, twin)))
    assert "You are in as Ana" in twin.reads(race)


def test_no_more_seats_are_offered_than_the_server_has_connections_for(friend, monkeypatch):
    monkeypatch.setattr(options, "most_phones", lambda: 30)
    host = friend()
    assert 'name="seats" value="30" min="2" max="30"' in host.http.get("/races/new/").text
    assert said(host.post("/races/", edition="classic", seats=31)) == "Choose from 2 to 30 seats."
    race = open_room(host, seats=30)
    assert said(host.post(race, action="options", seats=31)) == "Choose from 2 to 30 seats."

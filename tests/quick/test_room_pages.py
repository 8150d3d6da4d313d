"""What a room's pages and its screen show to each person."""

import re

from blockfit_site import bundles
from tests.server.forms import said
from tests.support.friend import ranking, words
from tests.support.room_actions import begin_round, open_room, racer, score
from tests.together.helpers import standings


def on_screen(viewer, room):
    return viewer.poll(f"/room-screen/{room.split('/')[2]}/")["parts"]


def offered(viewer, room):
    return words(viewer.poll(room)["parts"]["actions"])


def test_a_bad_option_is_named_and_the_form_keeps_what_was_chosen(friend):
    chosen = {"edition": "grand", "hosted": "on", "seats": "101", "rounds": "7", "friendly_names": "on"}
    answer = friend().post("/races/", **chosen)
    assert (answer.status_code, said(answer)) == (400, "Choose from 2 to 100 seats.")
    kept = ['"grand" selected', '"seats" value="101"', '"rounds" value="7"', '"friendly_names" checked']
    assert [each for each in kept if each not in answer.text] == []


def test_a_newcomer_gets_one_button_and_a_name_field_unless_the_room_gives_names(friend):
    host, pupil = friend(), friend("Typed")
    typed, given = open_room(host), open_room(host, friendly_names="on")
    assert [offered(pupil, room) for room in (typed, given)] == ["Join the race"] * 2
    assert ['name="name"' in pupil.http.get(room).text for room in (typed, given)] == [True, False]
    pupil.post(given, action="join")
    (name,) = ranking(on_screen(pupil, given)["players"])
    assert name != "Typed" and f"You are in as {name}" in pupil.reads(given)


def test_each_person_is_told_why_they_are_not_playing(site, friend):
    host, one, other, late = friend(), friend(), friend(), friend()
    room = open_room(host, one, other, seats=2, rounds=2)
    assert offered(late, room) == "This race is full, but you can watch it from here."
    host.post(room, action="options", seats=3)
    host.post(room, action="lock")
    assert offered(late, room) == "The host has locked this room, but you can watch."
    host.post(room, action="unlock")
    begin_round(site, host, room)
    assert offered(late, room) == "Join the next round"
    late.post(room, action="join")
    assert "You play from round 2." in late.reads(room)
    host.post(room, action="remove", racer=racer(room, "Player 1"))
    assert ("The host has removed you" in one.reads(room), offered(one, room)) == (True, "")


def test_a_room_closed_in_its_lobby_says_so_and_has_no_code_or_winner(friend):
    host, pupil = friend(), friend()
    room = open_room(host, pupil)
    assert "data-code" in pupil.http.get(room).text
    host.post(room, action="end")
    for path in (room, f"{room}screen/"):
        page = pupil.http.get(path).text
        assert "The host closed this room" in page and not re.search("data-code|podium|wins", page)


def test_in_a_large_room_a_phone_gets_the_leaders_and_its_neighbours_until_the_end(site, friend):
    host, players = friend(), [friend(f"P{number}") for number in range(12)]
    room = open_room(host, *players, seats=12)
    begin_round(site, host, room)
    for count, player in enumerate(players):
        score(player, room, 12 - count)

    def listed(viewer):
        return [int(re.search(r"P(\d+)", row)[1]) for row in standings(viewer, room)]

    assert listed(players[8]) == [0, 1, 2, 7, 8, 9]
    assert listed(players[11]) == [0, 1, 2, 9, 10, 11]
    assert listed(players[0]) == listed(host) == [0, 1, 2, 3, 4, 5]
    assert ["players" in viewer.poll(room)["parts"] for viewer in (host, players[0])] == [True, False]
    site.skip(minutes=3)
    assert listed(players[8]) == list(range(12))


def test_the_result_gives_each_round_and_a_dash_for_one_that_was_missed(site, friend):
    host, early, late = friend(), friend("Early"), friend("Late")
    room = open_room(host, early, friend(), rounds=2)
    begin_round(site, host, room)
    first = score(early, room, 3)
    late.post(room, action="join")
    site.skip(minutes=3)
    begin_round(site, host, room)
    second, only = score(early, room, 2), score(late, room, 1)
    site.skip(minutes=3)
    assert standings(host, room)[:2] == [
        f"1 Early {first} · {second} {first + second}",
        f"2 Late \N{EN DASH} · {only} {only}",
    ]


def test_those_who_tie_share_a_step_of_the_podium(site, friend):
    host, players = friend(), [friend(name) for name in ("<i>A", "B", "C", "D", "E", "F")]
    room = open_room(host, *players)
    begin_round(site, host, room)
    (points,) = {score(player, room, 2) for player in players[:2]}
    site.skip(minutes=3)
    assert ranking(on_screen(host, room)["boards"]) == [f"<i>A B 1 {points}", "C D E and 1 more 3 0"]
    assert "2 players share first place." in host.reads(room)


def test_only_the_host_has_buttons_on_the_screen_and_a_refusal_is_shown_there(friend):
    host, pupil = friend(), friend()
    screen = open_room(host, pupil) + "screen/"
    assert ["Start the race" in viewer.reads(screen) for viewer in (host, pupil)] == [True, False]
    assert said(pupil.post(screen, action="start")) == "Only the host can do that."
    assert host.post(screen, action="lock").headers["location"] == screen


def test_a_host_who_plays_can_still_reach_the_controls(site, friend):
    host, pupil = friend(), friend()
    room = open_room(host, host, pupil)
    begin_round(site, host, room)
    assert "Back to my game" in host.reads(f"{room}?controls")
    assert host.boot(room)["session"]["kind"] == pupil.boot(f"{room}?controls")["session"]["kind"] == "race"


def test_the_number_that_tells_names_apart_is_kept_out_of_what_may_be_cut(friend):
    host = friend()
    room = open_room(host, friend("<Sam>"), friend("<Sam>"), friend())
    for names in (on_screen(host, room)["players"], host.poll(room)["parts"]["players"]):
        spans = [re.findall("<span>(.*?)</span>", name) for name in re.findall("<bdi.*?</bdi>", names)]
        assert spans == [["&lt;Sam&gt;"], ["&lt;Sam&gt;", "(2)"], ["Player", "3"]]


def test_the_screen_keeps_the_code_to_the_end_unless_the_room_is_locked(site, friend):
    host = friend()
    room = open_room(host, friend(), friend(), seats=2)
    begin_round(site, host, room)
    for action, is_shown in (("lock", False), ("unlock", True)):
        host.post(room, action=action)
        assert ("invitation" in on_screen(host, room)["sections"]) == is_shown
        assert "invitation" in host.poll(room)["parts"]["sections"]
    site.skip(minutes=3)
    assert "invitation" not in on_screen(host, room)["sections"]


def test_a_latecomer_is_promised_no_round_once_the_host_ends_the_race(site, friend):
    host, late = friend(), friend()
    room = open_room(host, friend(), friend(), rounds=2)
    begin_round(site, host, room)
    late.post(room, action="join")
    host.post(room, action="end")
    assert words(late.poll(room)["parts"]["phase"]) == "The race is on."


def test_the_lobby_fetches_the_game_for_those_with_a_seat(friend):
    host, pupil = friend(), friend()
    room = open_room(host, pupil)
    ahead, none = (
        re.findall(r'rel="prefetch" href="/static/\w+/(.*?)"', viewer.http.get(room).text)
        for viewer in (pupil, host)
    )
    assert {"entries/main.js", "entries/game.css", "entries/main.shared.features.feeds.index.js"} <= set(
        ahead
    ) and none == []
    assert set(ahead) <= set(bundles.files())

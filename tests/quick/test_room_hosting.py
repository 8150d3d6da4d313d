"""Rounds, latecomers and what a host can do, also twice or from a page that is out of date."""

import pytest

from game.together.race.options import Options, options_of
from tests.server.forms import link, said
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


@pytest.fixture
def host(friend):
    return friend()


@pytest.fixture
def ana(friend):
    return friend("Ana")


@pytest.fixture
def bo(friend):
    return friend("Bo")


def test_options_out_of_range_are_refused_by_name_and_make_no_room(site, host):
    before = site.sql("SELECT count(*) FROM game_race")
    for field, wrong in {
        "seats": (1, 101, "²"),
        "minutes": (0, 11, "1.5"),
        "rounds": (-1, 11, "9" * 5_000),
    }.items():
        for value in wrong:
            refused = host.post("/races/", edition="classic", **{field: value})
            assert (refused.status_code, f" {field}." in refused.text) == (400, True)
    assert site.sql("SELECT count(*) FROM game_race") == before


def test_only_the_host_runs_the_room(host, ana, bo, friend):
    race = open_room(host, ana, bo)
    before = room_at(race)
    for other in (ana, friend()):
        for action in (
            "start",
            "options",
            "lock",
            "unlock",
            "remove",
            "rename",
            "hand-on",
            "end-round",
            "end",
        ):
            refused = other.post(race, action=action, racer=racer(race, "Bo"), seats=50)
            assert (refused.status_code, said(refused)) == (400, "Only the host can do that.")
    after = room_at(race)
    assert (after.entrants, options_of(after.race), after.phase) == (
        before.entrants,
        options_of(before.race),
        "lobby",
    )


def test_rounds_add_up_and_a_latecomer_begins_in_the_next(site, host, ana, bo, friend):
    race, late = open_room(host, ana, bo, rounds=2, minutes=1), friend("Cy")
    begin_round(site, host, race)
    first = [score(ana, race, 9), score(bo, race, 1)]
    act(late, race, "join")
    assert 'id="boot"' not in late.http.get(race).text
    site.skip(minutes=1)
    assert (room_at(race).phase, results(host, race)) == (
        "between",
        [[1, "Ana", first[0], first[0]], [2, "Bo", first[1], first[1]]],
    )
    seed = room_at(race).race.seed
    second = play_round(site, host, race, {ana: 9, bo: 6, late: 1})
    assert results(host, race) == [
        [1, "Ana", first[0], second[0], first[0] + second[0]],
        [2, "Bo", first[1], second[1], first[1] + second[1]],
        [3, "Cy", "", second[2], second[2]],
    ]
    assert room_at(race).race.seed != seed
    assert said(friend().post(race, action="join")) == "This race is over."


def test_only_someone_who_has_not_played_can_leave(site, host, ana, bo, friend):
    race, late = open_room(host, ana, bo, rounds=2), friend()
    begin_round(site, host, race)
    act(late, race, "join")
    for player in (ana, late, late):
        act(player, race, "leave")
    assert labels(race) == ["Ana", "Bo"]


def test_an_old_page_never_starts_or_ends_another_round(site, host, ana, bo):
    race = open_room(host, ana, bo, rounds=3)
    play_round(site, host, race, {})
    for action, number, phase in (
        ("start", 1, "between"),
        ("start", 2, "countdown"),
        ("end-round", 1, "countdown"),
    ):
        act(host, race, action, round=number)
        assert room_at(race).phase == phase


def test_a_locked_or_full_room_takes_nobody_until_the_host_makes_room(host, ana, bo, friend):
    race, third = open_room(host, ana, seats=2), friend()
    act(host, race, "lock")
    assert said(bo.post(race, action="join")).startswith("The host has locked this room")
    act(ana, race, "join")
    act(host, race, "unlock")
    act(bo, race, "join")
    assert said(third.post(race, action="join")).startswith("This race has its 2 players")
    act(host, race, "options", seats=3)
    act(third, race, "join")
    assert said(host.post(race, action="options", seats=2)) == "More players than that have joined already."


def test_a_removed_player_frees_a_seat_leaves_the_table_and_cannot_come_back(site, host, ana, bo, friend):
    race, linked = open_room(host, ana, bo, rounds=2, seats=2), friend("Other")
    begin_round(site, host, race)
    score(bo, race, 3)
    chosen = racer(race, "Bo")
    for _ in range(2):
        act(host, race, "remove", racer=chosen)
    assert results(host, race) == [[1, "Ana", 0, 0]]
    assert "race" not in bo.boot(f"/runs/{bo.run}/")["extras"]
    act(bo, race, "leave")
    link(linked, bo)
    for player in (bo, linked):
        assert said(player.post(race, action="join")) == "The host has removed you from this race."
    act(friend(), race, "join")


def test_a_host_cannot_reach_into_another_room(host, ana, bo):
    race, other = open_room(host, ana), open_room(ana, bo)
    for action in ("remove", "rename", "hand-on"):
        host.post(race, action=action, racer=racer(other, "Bo"), name="Changed")
    assert (labels(other), room_at(race).race.host_id != room_at(other).entrants[0].player_id) == (
        ["Bo"],
        True,
    )


def test_a_room_is_handed_on_once(host, ana, bo):
    race = open_room(host, ana, bo)
    for _ in range(2):
        act(host, race, "hand-on", racer=racer(race, "Ana"))
    assert said(host.post(race, action="hand-on", racer=racer(race, "Bo"))) == "Only the host can do that."
    assert said(ana.post(race, action="remove", racer=racer(race, "Ana"))) == "You cannot remove yourself."
    act(ana, race, "start")


def test_ending_early_counts_moves_on_their_way_and_a_rematch_has_the_same_options(site, host, ana, bo):
    race = open_room(host, host, ana, bo, rounds=4, minutes=7, seats=30, friendly_names="on")
    begin_round(site, host, race)
    bot = ana.sit(race)
    for _ in range(2):
        act(host, race, "end")
    ana.play(bot.careful(1))
    counted = bot.state["score"]
    site.skip(seconds=3)
    ana.play(bot.careful(2))
    assert (room_at(race).phase, results(host, race)[0][2:]) == ("finished", [counted, counted])
    assert said(ana.post(race, action="rematch")) == "Only the host can do that."
    (following,) = {act(player, race, "rematch") for player in (host, host, ana)}
    assert options_of(room_at(following).race) == Options(True, 30, 7, 4, True)
    assert len(labels(following)) == 2


def test_ending_before_any_play_calls_the_race_off(site, host, ana, bo, friend):
    race = open_room(host, ana, bo, rounds=2)
    for action in ("start", "end", "end", "start"):
        act(host, race, action)
    site.skip(seconds=6)
    assert (room_at(race).phase, room_at(race).race.cancelled) == ("finished", True)
    assert said(friend().post(race, action="join")) == "This race is over."
    for player in (host, ana):
        player.http.get(race).raise_for_status()


def test_ending_in_a_later_countdown_leaves_that_round_out(site, host, ana, bo, friend):
    race, late = open_room(host, ana, bo, rounds=3), friend("Cy")
    play_round(site, host, race, {ana: 9, bo: 1})
    before = results(host, race)
    act(late, race, "join")
    for action in ("start", "end", "end", "start"):
        act(host, race, action)
    site.skip(seconds=6)
    assert (room_at(race).phase, results(host, race)) == ("finished", before)
    assert ana.boot(f"/runs/{ana.run}/")["extras"]["raceResult"] == race
    for player in (host, ana, late):
        assert 'id="boot"' not in player.http.get(race).raise_for_status().text
    assert options_of(room_at(act(host, race, "rematch")).race).rounds == 3
    site.manage("verify")


def test_nothing_changes_a_finished_result(site, host, ana, bo):
    race = open_room(host, ana, bo)
    begin_round(site, host, race)
    bot = ana.sit(race)
    ana.play(bot.careful(2))
    site.skip(minutes=3)
    before, chosen = results(host, race), racer(race, "Ana")
    for action, fields in {"options": {"rounds": 5}, "remove": {}, "rename": {"name": "Other"}}.items():
        assert said(host.post(race, action=action, racer=chosen, **fields)) == "This race is over."
    for action in ("start", "end-round", "end", "lock"):
        act(host, race, action)
    act(ana, race, "leave")
    ana.post("/together/", name="Bo")
    ana.play(bot.careful(3))
    assert (room_at(race).phase, results(host, race)) == ("finished", before)

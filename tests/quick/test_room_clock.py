"""A round's start and end, a room's end and a lapsed code are stored, and no clock takes them back."""

import pytest

from game import clock
from tests.server.forms import export, link, said
from tests.support.friend import start_race, words
from tests.support.room_actions import act, begin_round, open_room, results, room_at
from tests.support.width import sampled

pytestmark = pytest.mark.usefixtures("verified")


def phase(viewer, race):
    return viewer.poll(race)["data"]["phase"]


def rivals(viewer, race):
    return viewer.poll(race.replace("/race/", "/rivals/"))["data"]


@pytest.mark.parametrize(("rounds", "back"), [(1, 60), (2, 2)], ids=["before its start", "into the round"])
def test_a_round_stays_ended_when_the_clock_is_set_back(site, friend, rounds, back):
    host, ana, bo = friend(), friend("Ana"), friend("Bo")
    race = open_room(host, ana, bo, rounds=rounds)
    begin_round(site, host, race)
    ana.play(ana.sit(race).careful(2))
    bot = bo.sit(race)
    site.skip(minutes=3)
    before = phase(host, race), results(host, race)
    site.skip(minutes=-back)
    bo.play(bot.careful(12))
    assert (phase(host, race), results(host, race)) == before
    assert before[0] == ("finished" if rounds == 1 else "between")
    assert 'id="boot"' not in bo.http.get(race).text


def test_after_one_late_move_none_counts_even_if_nobody_saw_the_end(site, friend):
    ana = friend("Ana")
    race = start_race(site, ana, friend())
    bot = ana.sit(race)
    site.skip(minutes=4)
    ana.play(bot.careful(1))
    site.skip(minutes=-3)
    ana.play(bot.careful(3))
    assert [row[-1] for row in results(ana, race)] == [0, 0]


def test_a_round_that_has_started_stays_started_and_gains_no_hour(site, friend):
    ana = friend("Ana")
    race = start_race(site, ana, friend())
    bot = ana.sit(race)
    site.skip(minutes=1)
    ana.play(bot.careful(1))
    started = export(ana).json()["together"]["races"][0]["started"]
    site.skip(hours=-1)
    data = ana.poll(race)["data"]
    assert (data["phase"], round((data["until"] - clock.now()) / clock.MINUTE)) == ("racing", 2)
    assert export(ana).json()["together"]["races"][0]["started"] == started
    ana.play(bot.careful(1))
    site.skip(minutes=2, seconds=1)
    assert (phase(ana, race), results(ana, race)[0][-1]) == ("finished", bot.state["score"])


def test_a_lapsed_code_stays_lapsed(site, friend):
    race, pupil = open_room(friend()), friend()
    address = f"/join/{room_at(race).race.code}/"
    for days in (1, -1):
        site.skip(days=days)
        assert pupil.http.get(address).status_code == 404


def test_verify_finds_a_phase_or_a_count_of_moves_that_cannot_be(site, friend):
    ana = friend()
    race = start_race(site, ana, friend())
    ana.play(ana.sit(race).careful(2))
    for damage, repair, finding in (
        (
            "game_race SET phase='between'",
            "game_race SET phase='racing'",
            "its phase, 'between', does not fit",
        ),
        ("game_race SET phase='countdown'", "game_race SET phase='racing'", "the round has not started"),
        ("game_racer SET placements=1", "game_racer SET placements=2", "its listed score is"),
        ("game_racer SET placements=3", "game_racer SET placements=2", "but the log has 2"),
    ):
        site.sql(f"UPDATE {damage}")
        assert finding in site.manage("verify", check=False).stdout
        site.sql(f"UPDATE {repair}")


def test_a_game_loads_in_the_countdown_without_its_pieces_and_is_dealt_at_the_start(site, friend):
    host, ana, bo, absent = friend(), friend("Ana"), friend("Bo"), friend()
    race = open_room(host, ana, bo, absent)
    act(host, race, "start")
    seed = room_at(race).race.seed
    for player in (ana, ana, bo):
        page = player.http.get(f"{race}?ready").text
        assert not {"run", "seed", "state", "live"} & set(player.boot(f"{race}?ready")["start"]["session"])
        assert str(seed) not in page + str(rivals(player, race)) + export(player).text
    assert rivals(ana, race)["playsNext"]
    assert 'id="boot"' not in host.http.get(f"{race}?ready").text
    assert site.sql("SELECT count(*) FROM game_run") == [(0,)]

    site.skip(seconds=5)
    game = rivals(ana, race)["game"]
    assert site.sql("SELECT count(*) FROM game_run") == [(2,)]
    assert all("game" not in rivals(other, race) for other in (host, absent, friend()))
    session = ana.boot(f"{race}?ready")["session"]
    assert (session["run"], session["seed"], session["kind"]) == (game["run"], seed, "race")
    bot = ana.sit(race)
    ana.play(bot.careful(2))
    assert results(host, race)[0][1:3] == ["Ana", bot.state["score"]]


@sampled("is_dealt", [False, True], 1, ids=["in the countdown", "before the first move"])
@pytest.mark.parametrize("has_seat", [False, True])
def test_a_round_counts_when_its_device_is_linked_in_another_tab(site, friend, is_dealt, has_seat):
    host, laptop, phone = friend(), friend("Laptop"), friend()
    phone.open()
    race = open_room(host, laptop, friend("Bo"), *[phone] * has_seat)
    act(host, race, "start")
    laptop.http.get(f"{race}?ready")
    if not is_dealt:
        link(phone, laptop)
    site.skip(seconds=5)
    game = rivals(laptop, race)["game"]
    if is_dealt:
        link(phone, laptop)
    bot = phone.sit(race)
    assert laptop.open(game["run"], edition="classic", mode="pure", seed=game["seed"])["kind"] == "race"
    laptop.play(bot.careful(3))
    assert (phone.run, results(host, race)[0][1:3]) == (game["run"], ["Laptop", bot.state["score"]])


def test_nobody_waits_out_the_clock_for_a_racer_who_never_opens_the_game(site, friend):
    ana, bo = friend(), friend()
    race = start_race(site, ana, bo, friend())
    site.skip(seconds=40)
    assert phase(ana, race) == "racing"
    for player in (ana, bo):
        player.sit(race)
    for player in (ana, bo):
        assert phase(ana, race) == "racing"
        player.play(player.sit(race).careless())
    site.skip(seconds=10)
    assert phase(ana, race) == "finished"


def test_those_who_are_out_can_end_a_quick_race_once_the_rest_have_stopped_moving(site, friend):
    ana, bo = friend(), friend()
    race = start_race(site, ana, bo)
    bot = bo.sit(race)
    ana.play(ana.sit(race).careless())
    site.skip(seconds=40)
    bo.play(bot.careful(1))
    site.skip(seconds=40)
    assert "End the round" not in ana.reads(race)
    assert said(ana.post(race, action="end-round")) == "Someone is still playing."
    site.skip(seconds=6)
    assert said(friend().post(race, action="end-round")) == "You are not in this race."
    assert said(bo.post(race, action="end-round")) == "Someone is still playing."
    assert "End the round" in ana.reads(race)
    act(ana, race, "end-round")
    site.skip(seconds=3)
    assert phase(ana, race) == "finished"


def test_a_race_with_every_racer_removed_has_no_winner_and_no_tie(site, friend):
    host = friend()
    race = open_room(host, friend(), friend())
    begin_round(site, host, race)
    for entrant in room_at(race).entrants:
        act(host, race, "remove", racer=entrant.id)
    assert words(host.poll(race)["parts"]["phase"]) == "Nobody is left in this race, so it has no winner."
    assert "it has no winner" in host.reads(f"{race}screen/")


def test_looking_at_a_room_makes_no_player(site, friend):
    host = friend()
    race = open_room(host, friend(), friend())
    paths = [
        race,
        f"{race}?ready",
        f"{race}?controls",
        f"{race}screen/",
        f"{race}results.csv",
        f"/feed{race}",
    ]
    paths += [f"/join/{room_at(race).race.code}/", "/join/", "/races/new/", "/your-races/"]
    for step in (lambda: None, lambda: act(host, race, "start"), lambda: site.skip(seconds=5)):
        step()
        for path in paths:
            assert friend().http.get(path).status_code < 500
    assert site.sql("SELECT count(*) FROM game_player") == [(3,)]

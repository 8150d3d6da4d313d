"""A race's transitions, with no database and no clock."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from game.clock import DAY, HOUR, MINUTE
from game.together.race.rules import admission, hosting, rounds
from game.together.race.rules.race import Race, next_step
from game.together.race.rules.refusals import Refused
from game.together.race.rules.room import Racer, RoomState

HOST, ANA, NEWCOMER = (SimpleNamespace(id=number) for number in (9, 1, 3))
LOBBY = RoomState(
    Race(created=DAY, code="CFHJKM", seats=3, minutes=3, rounds=2, host_id=HOST.id),
    [Racer(1, 1, 1, "Ana"), Racer(2, 2, 2, "Bo")],
    now=DAY,
    most_seats=100,
)


def after(room, wait, *, left=True, playing=True, out=False, moved=0, ran_out=0):
    """The room once that long has passed, and every step that is due has been taken."""
    racers = SimpleNamespace(
        any_left=lambda: left,
        any_playing=lambda: playing,
        any_played_out=lambda: out,
        last_out_with_a_try=lambda: ran_out,
        last_move=lambda: moved,
    )
    race, now = room.race, room.now + wait
    while (stepped := next_step(race, now, racers)) != race:
        race = stepped
    return replace(room, race=race, now=now)


COUNTDOWN = rounds.start(LOBBY, HOST, 1, seed=7)
RACING = after(COUNTDOWN, 5_000)
BETWEEN = after(RACING, 3 * MINUTE)
LAST_COUNTDOWN = rounds.start(BETWEEN, HOST, 2, seed=8)
FINISHED = after(LAST_COUNTDOWN, HOUR)


def test_the_clock_moves_a_race_on_at_its_stored_times_and_never_back():
    waits = (4_999, 5_000, 184_999, 185_000)
    assert [after(COUNTDOWN, wait).phase for wait in waits] == ["countdown", "racing", "racing", "between"]
    assert (FINISHED.phase, FINISHED.race.round, FINISHED.race.code) == ("finished", 2, "")
    assert [bool(after(LOBBY, wait).race.code) for wait in (DAY - 1, DAY)] == [True, False]
    for room in (BETWEEN, FINISHED):
        assert after(room, -2 * MINUTE).race == after(room, -2 * HOUR).race == room.race


def test_a_clock_that_is_set_back_gives_no_extra_time():
    assert [after(after(COUNTDOWN, -HOUR), wait).phase for wait in (0, 5_000)] == ["countdown", "racing"]
    room = after(RACING, -HOUR, moved=RACING.now + MINUTE)
    assert (room.race.starts, room.race.ends - room.now) == (RACING.race.starts, 2 * MINUTE)


def test_a_round_waits_for_absent_racers_only_briefly_or_if_nobody_has_played():
    assert after(RACING, 1, left=False).phase == "between"
    assert after(RACING, 29_999, playing=False, out=True).phase == "racing"
    assert after(RACING, 30_000, playing=False, out=True).phase == "between"
    assert after(RACING, 30_000, playing=False).phase == after(RACING, 30_000, out=True).phase == "racing"


def test_a_second_press_or_an_old_page_changes_nothing():
    for room, number in ((COUNTDOWN, 0), (BETWEEN, 1), (LAST_COUNTDOWN, 2), (FINISHED, 0)):
        assert rounds.start(room, HOST, number, seed=1) == room
    assert rounds.end_round(LAST_COUNTDOWN, HOST, 1) == LAST_COUNTDOWN
    assert after(rounds.end_round(RACING, HOST, 1), 3_000).phase == "between"
    for change in (rounds.end_race, lambda room: hosting.set_locked(room, True)):
        assert all(change(change(room)) == change(room) != room for room in (LOBBY, RACING, LAST_COUNTDOWN))


def test_ending_a_race_keeps_only_the_rounds_that_were_played():
    assert all(rounds.end_race(room).race.cancelled for room in (LOBBY, COUNTDOWN))
    for room in (RACING, BETWEEN, LAST_COUNTDOWN):
        race = after(rounds.end_race(room), 3_000).race
        assert (race.phase, race.round, race.rounds_dropped, race.cancelled) == ("finished", 1, 1, False)


@pytest.mark.parametrize(
    ("reason", "change"),
    [
        ("not the host", lambda: rounds.start(LOBBY, ANA, 0, seed=1)),
        ("too few racers", lambda: rounds.start(hosting.remove(LOBBY, 2), HOST, 0, seed=1)),
        ("too few rounds", lambda: hosting.change_options(LAST_COUNTDOWN, 3, 3, 1, "")),
        ("started", lambda: admission.first_round_for(LAST_COUNTDOWN, NEWCOMER)),
        ("full", lambda: admission.first_round_for(replace(LOBBY, most_seats=2), NEWCOMER)),
        ("no such racer", lambda: hosting.hand_on(hosting.remove(LOBBY, 2), 2)),
    ],
)
def test_a_change_that_the_rules_forbid_names_its_reason(reason, change):
    with pytest.raises(Refused, match=reason):
        change()

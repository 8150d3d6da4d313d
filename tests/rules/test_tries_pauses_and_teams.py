"""Starting again, pausing and teams, with no database and no clock."""

from collections import Counter
from dataclasses import replace

import pytest

from game.clock import HOUR, MINUTE
from game.together.race.rules import hosting, pauses, rounds, teams, tries
from game.together.race.rules.refusals import Refused
from game.together.race.rules.room import Racer
from tests.rules.test_race import ANA, BETWEEN, COUNTDOWN, FINISHED, HOST, LOBBY, NEWCOMER, RACING, after

OUT = RACING.with_racer(1, over=True, round_score=40, try_score=40, run_id=1, moved=RACING.now)
PAUSED = pauses.pause(after(RACING, MINUTE), 1)


def left(room):
    return room.race.ends - max(room.now, room.race.resumes)


def test_a_racer_who_is_out_has_five_tries_and_keeps_their_best():
    room = OUT
    for number in (2, 3, 4, 5):
        room = tries.start_again(room, ANA)
        own = room.entrant_for(ANA)
        assert (own.tries, own.over, own.try_score, own.score) == (number, False, 0, 40)
        assert tries.start_again(room, ANA) is room and not room.may_rename(own)
        room = room.with_racer(1, over=True)
    with pytest.raises(Refused, match="no try left"):
        tries.start_again(room, ANA)
    with pytest.raises(Refused, match="not a racer"):
        tries.start_again(OUT, NEWCOMER)


def test_nobody_starts_again_in_a_pause_after_the_round_or_at_a_puzzle():
    for room in (pauses.pause(OUT, 0), after(OUT, 3 * MINUTE), OUT.with_race(puzzles="[{}]")):
        assert tries.start_again(room, ANA) is room


def test_each_try_has_pieces_of_its_own():
    seeds = [tries.seed_of_try(seed, number) for seed in (7, 8) for number in range(1, 6)]
    assert seeds[0] == 7 and len(set(seeds)) == 10 and all(0 <= seed < 2**32 for seed in seeds)


def test_a_round_in_which_all_are_out_waits_ten_seconds_for_a_new_try():
    phases = [after(OUT, wait, left=False, ran_out=OUT.now).phase for wait in (9_999, 10_000)]
    assert phases == ["racing", "between"]
    assert (OUT.changes_at, OUT.phase_ends) == (OUT.now + 10_000, OUT.race.ends)
    assert after(OUT.with_race(puzzles="[{}]"), 1, left=False, ran_out=OUT.now).phase == "between"


def test_pauses_keep_exactly_the_time_that_was_left():
    room = PAUSED
    for wait in (1, 1_500, 14 * MINUTE):
        room = after(room, wait, left=False)
        assert (room.phase, room.is_held, left(room)) == ("racing", True, 2 * MINUTE)
        assert pauses.pause(room, 0) == room and not room.is_stalled
        room = pauses.go_on(room)
        assert pauses.go_on(after(room, 1_000)).race == room.race
        room = pauses.pause(after(room, 2_000), 0)
    room = after(pauses.go_on(room), 3_000)
    assert (room.is_paused, left(room), room.now - room.race.began) == (False, 2 * MINUTE, MINUTE)


def test_a_forgotten_pause_ends_whatever_the_clock_does():
    for room in (PAUSED, after(PAUSED, -HOUR)):
        assert [after(room, 15 * MINUTE + wait).is_paused for wait in (-1, 0)] == [True, False]
        assert [after(room, 17 * MINUTE + wait).phase for wait in (-1, 0)] == ["racing", "between"]


def test_only_a_round_that_is_on_is_paused_and_ending_it_ends_the_pause():
    assert all(pauses.pause(room, 0) == room for room in (LOBBY, COUNTDOWN, BETWEEN, FINISHED))
    assert pauses.pause(RACING, 2) == RACING
    for room, phase in (
        (rounds.end_round(PAUSED, HOST, 1), "between"),
        (rounds.end_race(PAUSED), "finished"),
    ):
        assert (after(room, 0).phase, after(room, 0).is_paused) == (phase, False)


@pytest.mark.parametrize("count", teams.TEAMS)
def test_teams_are_even_and_a_second_press_keeps_them(count):
    for size in range(31):
        room = replace(LOBBY, racers=[Racer(each, each, each) for each in range(1, size + 1)])
        room = teams.split(room, count, seed=size)
        sizes = Counter(racer.team for racer in room.racers)
        assert sorted(sizes[team] for team in range(1, count + 1)) == sorted(
            (size + each) // count for each in range(count)
        )
        assert teams.split(room, count, seed=99) == room
        assert sizes[room.team_for()] == size // count
        assert not any(racer.team for racer in teams.split(room, 0, seed=1).racers)


def test_teams_made_after_a_round_are_even_in_strength():
    racers = [Racer(each, each, each, round_score=each * 10) for each in range(1, 9)]
    room = teams.split(replace(BETWEEN, racers=racers), 2, seed=1)
    assert [team.score for team in teams.scored(room)] == [45, 45]


def test_a_team_scores_its_average_in_each_round_among_those_who_were_in_it():
    racers = [
        Racer(1, 1, 1, team=1, past_scores={1: 100}, round_score=100),
        Racer(2, 2, 2, team=1, first_round=2, round_score=51),
        Racer(3, 3, 3, team=2, past_scores={1: 90}, round_score=90),
        Racer(4, 4, 4, team=2, past_scores={1: 0}, round_score=30),
        Racer(5, None, 5, team=2, past_scores={1: 60}),
        Racer(6, 6, 6, team=2, past_scores={1: 900}, removed=True),
    ]
    room = replace(FINISHED, racers=racers).with_race(teams=2)
    assert teams.scored(room) == [teams.Team(1, 2, 176), teams.Team(2, 2, 110)]


def test_one_who_is_let_back_gets_a_team_and_no_other_team_can_be_chosen():
    room = hosting.let_back(teams.split(hosting.remove(LOBBY, 2), 2, seed=1), 2)
    assert [racer.team for racer in room.racers] == [1, 2]
    for reason, change in (
        ("no such team", lambda: teams.move(room, 1, 3)),
        ("no such teams", lambda: teams.split(room, 7, seed=1)),
        ("over", lambda: teams.split(FINISHED, 2, seed=1)),
    ):
        with pytest.raises(Refused, match=reason):
            change()

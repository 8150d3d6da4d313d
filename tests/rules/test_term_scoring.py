"""How rooms add up to a term."""

import random

from game.groups.classes.scoring import room_results, term_points


def test_points_fall_evenly_and_a_tie_shares_those_of_its_places():
    assert room_results({1: 900, 2: 50, 3: 50, 4: 7}) == {
        1: (900, 1, 100),
        2: (50, 2, 55),
        3: (50, 2, 55),
        4: (7, 4, 10),
    }
    assert room_results({1: 900}) == {}


def test_every_room_gives_the_same_points_on_average_whatever_its_size_and_scores():
    chance = random.Random(1)
    for size in range(2, 101):
        results = room_results({each: chance.randrange(3 * size) for each in range(size)}).values()
        assert abs(sum(result.points for result in results) / size - 55) <= 0.5
        in_order = [result.points for result in sorted(results)]
        assert in_order == sorted(in_order)


def test_missing_up_to_half_the_rooms_costs_nothing_and_one_lucky_room_does_not_win():
    assert term_points(800, 10, 10) == term_points(400, 5, 10) == 80
    assert term_points(100, 1, 10) == 20

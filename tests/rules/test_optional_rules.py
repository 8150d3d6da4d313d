"""Boxes, the grace, the sweep bonus and the stars' scores, by example. The vectors cover JavaScript."""

import random
from itertools import product

import msgspec
from msgspec.structs import replace

from game.rules.position import Placement, place, starting_position
from game.rules.regions import most_cleared_by, regions_of
from tests.rules.player import Player
from tests.rules.random_editions import random_shape
from tests.support.bot import careful_placement
from tests.support.editions import EDITIONS

BURST, BOXES = EDITIONS["burst"], EDITIONS["boxes"]


def drop_dot(edition, rows, row=0, col=0, **counts):
    board = "".join(text.ljust(edition.size, ".") for text in rows).ljust(edition.size**2, ".")
    before = replace(starting_position(edition, 0), board=board, hand=("dot",) * 3, **counts)
    return place(edition, 0, before, Placement(0, row, col))


def test_a_box_clears_with_a_row_and_a_column_and_counts_as_a_line():
    outcome = drop_dot(BOXES, ["...a", "...a", "...a", "aaa.aaaaa", *["...aaa"] * 2, *["...a"] * 3], 3, 3)
    assert [(region.kind, region.number) for region in outcome.cleared] == [
        ("row", 3),
        ("column", 3),
        ("box", 4),
    ]
    assert (outcome.points, outcome.position.lines, outcome.swept) == (1 + 60, 3, True)


def test_a_full_square_across_two_boxes_stays():
    assert drop_dot(BOXES, ["..aa", ".aaa", ".aaa"], 0, 1).cleared == []


def test_a_combo_survives_two_moves_that_clear_nothing_and_a_clear_renews_that():
    counts, seen = {}, []
    for clears in (0, 1, 0, 0, 1, 0, 1, 0, 0, 0, 1):
        outcome = drop_dot(BURST, [".aaaaaaa" * clears, "a"], **counts)
        counts = {"streak": outcome.position.streak, "grace": outcome.position.grace}
        seen.append((*counts.values(), outcome.points - 1))
    assert seen == [
        *[(0, 0, 0), (1, 2, 20), (1, 1, 0), (1, 0, 0), (2, 2, 40), (2, 1, 0)],
        *[(3, 2, 60), (3, 1, 0), (3, 0, 0), (0, 0, 0), (1, 2, 20)],
    ]


def test_the_sweep_bonus_is_not_multiplied():
    assert drop_dot(BURST, [".aaaaaaa"], streak=4, grace=1).points == 1 + 5 * 20 + 500


def test_an_edition_without_a_grace_has_none_in_its_states_and_checkpoints():
    for edition in EDITIONS.values():
        player = Player(edition).start(7)
        player.play(careful_placement(edition, player.run.position))
        found = {"grace" in player.state, b"grace" in msgspec.json.encode(player.run)}
        assert found == {edition is BURST}


def test_the_score_stars_come_at_the_editions_own_scores():
    def stars_at(score):
        player = Player(BURST).start(7)
        player.run = replace(
            player.run, position=replace(player.run.position, hand=("dot",) * 3, score=score - 1)
        )
        return sorted(star for star in player.play((0, 0, 0)).record.stars if star.startswith("score"))

    found = [stars_at(score) for score in (2499, 2500, 4999, 5000)]
    assert found == [[], ["score-300"], ["score-300"], ["score-300", "score-600"]]


def test_the_most_that_a_piece_can_clear_is_the_most_regions_that_it_can_lie_in():
    rng = random.Random(1)
    for size, boxes in [(6, 2), (6, 3), (8, 4), (9, 3), (6, 6), (7, None)] * 20:
        shape, regions = random_shape(rng, range(1, 7)), regions_of(size, boxes)
        mask = int(
            "".join(row.ljust(size, ".") for row in shape)[::-1].replace(".", "0").replace("#", "1"), 2
        )
        spots = product(range(size - len(shape) + 1), range(size - len(shape[0]) + 1))
        most = max(sum(bool(each.mask & mask << row * size + col) for each in regions) for row, col in spots)
        assert most_cleared_by(shape, size, boxes) == most


def test_boxes_has_every_turn_and_mirror_image_of_its_shapes_once_at_equal_odds():
    shapes = [
        *["#", "##", "###", "####", "#####", "#. .#", "#.. .#. ..#", "## #.", "## ##", "### #.."],
        *["### .#.", "##. .##", "### .#. .#.", "#.# ###", "### #.. #..", ".#. ### .#."],
    ]
    images = set()
    for shape in (tuple(text.split()) for text in shapes):
        for _ in range(4):
            shape = tuple("".join(col) for col in zip(*shape[::-1], strict=True))
            images |= {shape, shape[::-1]}
    assert sorted(piece.shape for piece in BOXES.rules.pieces) == sorted(images)
    assert {piece.weights for piece in BOXES.rules.pieces} == {(1,)}

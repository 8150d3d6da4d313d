"""The journey's files against the server's rules. tests/puzzles/ checks their ideas and every grade."""

import json
import re
from pathlib import Path

import pytest

from game.rules.position import Placement, ending_at, place, starting_position
from game.rules.setup import setup_from
from tests.support.editions import EDITIONS

FILES = sorted((Path(__file__).parents[2] / "seeds" / "puzzles").glob("*.json"))
CHAPTERS = [json.loads(path.read_text()) for path in FILES]
PUZZLES = [puzzle for chapter in CHAPTERS for puzzle in chapter["puzzles"]]


def start(puzzle):
    edition = EDITIONS[puzzle["edition"]]
    setup = setup_from(edition, puzzle["setup"])
    return edition, setup, starting_position(edition, 0, setup)


def chance_by_random_play(edition, setup, position):
    if outcome := ending_at(edition, setup, position)[1]:
        return float(outcome == "solved")
    lines = range(edition.size)
    tried = (Placement(slot, row, col) for slot in range(3) for row in lines for col in lines)
    legal = [made for placement in tried if (made := place(edition, 0, position, placement, setup))]
    return sum(chance_by_random_play(edition, setup, made.position) for made in legal) / len(legal)


def mirrors_and_turns(board):
    grid = tuple(re.sub("[^.]", "#", row) for row in board)
    for _ in range(4):
        grid = tuple("".join(column) for column in zip(*grid[::-1], strict=True))
        yield from (grid, grid[::-1])


def test_the_journey_has_120_puzzles_on_two_editions_with_every_goal():
    assert len({puzzle["id"] for puzzle in PUZZLES}) == len(PUZZLES) >= 120
    assert {(puzzle["edition"], puzzle["setup"]["goal"]["kind"]) for puzzle in PUZZLES} == {
        (edition, kind) for edition in ("classic", "streak") for kind in ("fit", "lines", "sweep", "collect")
    }


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda chapter: chapter["id"])
def test_every_solution_meets_its_goal_with_the_last_piece(chapter):
    for puzzle in chapter["puzzles"]:
        edition, setup, position = start(puzzle)
        for placement in puzzle["solution"]:
            assert ending_at(edition, setup, position)[1] == "", puzzle["id"]
            position = place(edition, 0, position, Placement(*placement), setup).position
        assert ending_at(edition, setup, position)[1] == "solved", puzzle["id"]
        assert position.placements == len(setup.pieces), puzzle["id"]


def test_random_play_solves_each_of_the_first_chapter_more_than_one_time_in_five():
    for puzzle in CHAPTERS[0]["puzzles"]:
        chance = chance_by_random_play(*start(puzzle))
        assert 0.2 < chance == pytest.approx(puzzle["grade"]["chance"], rel=0.005), puzzle["id"]


def test_the_last_chapter_is_graded_below_one_percent_and_beyond_greedy_play():
    for puzzle in CHAPTERS[-1]["puzzles"]:
        assert puzzle["grade"]["chance"] < 0.01, puzzle["id"]
        assert not puzzle["grade"]["greedy"], puzzle["id"]


def test_the_first_three_teach_a_row_a_column_and_a_whole_hand():
    assert [puzzle["lesson"] for puzzle in PUZZLES[:3]] == ["row", "column", "hand"]
    firsts = []
    for puzzle in PUZZLES[:3]:
        edition, setup, position = start(puzzle)
        firsts.append(place(edition, 0, position, Placement(*puzzle["solution"][0]), setup))
    row, column, hand = firsts
    assert [region.kind for region in row.cleared] == ["row"]
    assert [region.kind for region in column.cleared] == ["column"]
    assert hand.lines
    assert [len(puzzle["solution"]) for puzzle in PUZZLES[:3]] == [1, 1, 3]


def test_no_board_is_a_copy_mirror_or_turn_of_another():
    assert len({min(mirrors_and_turns(puzzle["setup"]["board"])) for puzzle in PUZZLES}) == len(PUZZLES)


def test_boards_are_made_of_pieces_and_not_of_scattered_squares():
    for puzzle in PUZZLES:
        board = puzzle["setup"]["board"]
        hues = {
            (row, col): hue for row, text in enumerate(board) for col, hue in enumerate(text) if hue != "."
        }
        assert set(hues.values()) <= {piece.hue for piece in EDITIONS[puzzle["edition"]].pieces.values()}
        joined = sum(
            any(
                hues.get(beside) == hue
                for beside in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1))
            )
            for (row, col), hue in hues.items()
        )
        assert joined >= 0.75 * len(hues), puzzle["id"]

"""Every vector through the Python engine. vectors.test.js does the same for JavaScript."""

import json
import re
from pathlib import Path

import msgspec
import pytest
from msgspec import UNSET

from game.rules.board import board_rows
from game.rules.deal import draw_piece, roll
from game.rules.match import FaultyMatch, Match, recorded_moves, rival_positions
from game.rules.position import Placement, Position, is_over, place
from game.rules.setup import setup_from
from game.store.log import LoggedCommand
from tests.rules.player import Player
from tests.support.editions import EDITIONS

COUNTS = ("drawn", "score", "streak", "lines", "placements", "grace")


def each_case(*names):
    files = [Path(__file__).parent / "vectors" / f"{name}.jsonl" for name in names]
    cases = [json.loads(line) for file in files for line in file.read_text().splitlines()]
    assert cases
    return pytest.mark.parametrize(
        "case", cases, ids=lambda case: f"{case['edition']}-{case.get('name', '')}"
    )


def without_hues(rows):
    return [re.sub(r"[^.]", "#", row) for row in rows]


def as_vector(edition, position):
    board = without_hues(board_rows(edition, position.board))
    counts = {name: count for name in COUNTS if (count := getattr(position, name)) is not UNSET}
    return {"board": board, "hand": list(position.hand), **counts, "over": is_over(edition, position)}


@each_case("deals")
def test_a_seed_deals_the_listed_rolls_and_pieces(case):
    edition, seed = EDITIONS[case["edition"]], case["seed"]
    assert [roll(seed, draw) for draw in range(len(case["rolls"]))] == case["rolls"]
    pieces = [draw_piece(edition, seed, draw, case["score"]) for draw in range(len(case["pieces"]))]
    assert pieces == case["pieces"]


@each_case("placements")
def test_a_placement_leads_to_the_listed_position(case):
    edition, given = EDITIONS[case["edition"]], case["before"]
    before = Position(
        "".join(given["board"]), tuple(given["hand"]), **{name: given.get(name, UNSET) for name in COUNTS}
    )
    outcome = place(edition, case["seed"], before, Placement(*case["move"]))
    assert as_vector(edition, before) == given
    assert (outcome and as_vector(edition, outcome.position)) == case["after"]


@each_case("runs", "setups", "things", "matches")
def test_a_run_has_the_listed_refusals_states_and_record(case):
    edition = EDITIONS[case["edition"]]
    setup = setup_from(edition, case["setup"]) if "setup" in case else None
    player = Player(edition).start(case["seed"], case["mode"], setup=setup, hands=case.get("hands", 0))
    refused, states = {}, {}
    for index, command in enumerate(case["commands"]):
        if code := player.attempt(command):
            refused[str(index)] = code
        if expected := case["states"].get(str(index)):
            state = player.state | {"board": without_hues(player.state["board"])}
            states[str(index)] = {name: state[name] for name in expected}
    assert refused == case["refused"]
    assert states == case["states"]
    best, finished, stars = player.record.best, player.record.finished, player.record.stars
    assert {"best": best, "finished": len(finished), "stars": sorted(stars)} == case["record"]


@each_case("rivals")
def test_a_log_gives_the_listed_rival_and_scores(case):
    edition = EDITIONS[case["edition"]]
    log = [
        LoggedCommand(0, "", each) if isinstance(each, str) else LoggedCommand(0, "", "place", *each)
        for each in case["log"]
    ]
    moves = recorded_moves(log, case["hands"])
    assert moves == tuple(Placement(*move) for move in case["moves"])

    def scores_of(moves):
        match = msgspec.convert({"hands": case["hands"], "rival": {"kind": "self", "moves": moves}}, Match)
        return [position.score for position in rival_positions(edition, case["seed"], match)]

    assert scores_of(case["moves"]) == case["scores"]
    with pytest.raises(FaultyMatch):
        scores_of([*case["moves"], case["illegal"]])

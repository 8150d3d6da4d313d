"""The puzzle worker's bundle, asked as the page asks it and held against the server's rules."""

import msgspec
import pytest
from playwright.sync_api import Error

from game.rules.position import Placement, ending_at, place, starting_position
from game.rules.setup import setup_from
from tests.support.editions import EDITIONS

_MAKE_AND_SOLVE = """async ([rules, level]) => {
  const files = document.querySelector("script[type=module]").src;
  const load = (name) => import(new URL(`../${name}`, files));
  const [{ makePuzzle, solve }, { buildEdition }, { startingPosition }] = await Promise.all(
    ["engine/solver/ask.js", "engine/rules/edition.js", "engine/rules/position.js"].map(load));
  const [puzzle, again] = await Promise.all([makePuzzle(rules, level, 5), makePuzzle(rules, level, 5)]);
  const start = startingPosition(buildEdition(rules), 0, puzzle.setup);
  return { puzzle, again, answer: await solve(rules, puzzle.setup, start) };
}"""


def test_the_worker_makes_and_solves_a_puzzle_even_after_a_refusal(open_game):
    game = open_game()
    edition = EDITIONS["streak"]
    rules = msgspec.to_builtins(edition.rules)
    with pytest.raises(Error, match="from 0 to 19, not 20"):
        game.page.evaluate(_MAKE_AND_SOLVE, [rules, 20])

    made = game.page.evaluate(_MAKE_AND_SOLVE, [rules, 19])
    assert made["puzzle"] == made["again"]
    setup = setup_from(edition, made["puzzle"]["setup"])
    position = starting_position(edition, 0, setup)
    for placement in made["answer"]["placements"]:
        position = place(edition, 0, position, Placement(*placement), setup).position
    assert ending_at(edition, setup, position)[1] == "solved"

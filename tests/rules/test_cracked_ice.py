"""Where the cracked ice is, for somebody who has not seen the moves."""

from game.adventure.stages.setups import setup_of
from game.rules.cracked_ice import cracked_ice
from game.rules.run import start_run
from tests.browser.stages import first_of_world, play_out
from tests.support.bot import apply
from tests.support.editions import EDITIONS


def test_a_crack_goes_with_its_tile_though_another_of_the_same_hue_takes_the_square():
    stage, seed = first_of_world(2), 10
    edition = EDITIONS[stage.edition]
    run = start_run(edition, "standard", seed, setup=setup_of(stage))
    start, gone, lookalikes = run.position, set(), 0
    for move in play_out(stage, seed)[0]:
        run = apply(edition, run, move)[0]
        board = run.position.board
        gone |= {square for square in start.things.ice if board[square] == "."}
        lookalikes += sum(board[square] == start.board[square] for square in gone)
        assert cracked_ice(edition, run) == sorted({*start.things.ice} - {*run.position.things.ice} - gone)
    assert lookalikes > 0

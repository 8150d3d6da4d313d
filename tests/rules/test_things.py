"""What must hold of any setup that is dealt from a seed."""

import random
from collections import Counter

import msgspec
import pytest
from msgspec.structs import replace

from game.adventure.stages.setups import setup_of
from game.adventure.stages.worlds import adventure
from game.rules.board import filled_mask, spots_for
from game.rules.deal import draw_hand
from game.rules.fair_deal import fair_hand
from game.rules.position import Placement, is_over, place, starting_position
from game.rules.regions import clear_full
from game.rules.setup import FaultySetup, check_setup, setup_from, setup_id
from tests.rules.random_setups import random_dealt_setup
from tests.support.bot import careless_placement
from tests.support.editions import EDITIONS
from tests.support.setups import gem_setup, two_gaps

BURST, BOXES = EDITIONS["burst"], EDITIONS["boxes"]
BLANK = ["." * 8] * 7


def can_place_hand(setup, position):
    """Tries everything, by the rules of play."""
    for slot, piece in enumerate(position.hand):
        spots = spots_for(filled_mask(position.board), BURST.pieces[piece]) if piece else 0
        if spots and position.hand.count(None) == 2:
            return True
        for square in (square for square in range(64) if spots >> square & 1):
            after = place(BURST, 0, position, Placement(slot, *divmod(square, 8)), setup).position
            if can_place_hand(setup, after):
                return True
    return False


def test_the_fair_deal_is_exact_among_things():
    rng, seen = random.Random(1), Counter()
    for seed in range(150):
        setup = random_dealt_setup(BURST, "gems", rng, 0.62)
        setup = replace(setup, big_percent=msgspec.UNSET, gem_percent=msgspec.UNSET)
        start = starting_position(BURST, seed, setup)
        assert can_place_hand(setup, start)
        own = draw_hand(BURST, seed, 0, 0)
        assert (start.hand == own) == can_place_hand(setup, replace(start, hand=own))
        seen["own"] += start.hand == own
        seen["things mattered"] += start.hand != fair_hand(BURST, seed, 0, 0, filled_mask(start.board))
    assert min(seen.values()) >= 5, seen


@pytest.mark.parametrize("edition", [BURST, BOXES], ids=lambda edition: edition.id)
def test_no_region_stays_full_no_thing_floats_and_no_gem_is_lost(edition):
    rng, cleared = random.Random(2), 0
    for seed in range(90):
        setup = random_dealt_setup(edition, "gems", rng, 0.35)
        position = starting_position(edition, seed, setup)
        gems = len(position.targets)
        while not is_over(edition, position) and position.placements < 40:
            placement = Placement(*careless_placement(edition, position, rng))
            gems += position.things.carried[placement.slot] is not None
            position = place(edition, seed, position, placement, setup).position
            things = position.things
            assert not clear_full(edition.regions, filled_mask(position.board))[1]
            squares = [*things.ice, *things.rocks, *things.fireworks, *things.keys, *things.locks]
            assert all(position.board[square] != "." for square in (*squares, *position.targets))
            assert things.collected + len(position.targets) == gems
        cleared += position.lines
    assert cleared > 50


def test_about_the_stated_share_of_pieces_bring_a_gem_and_big_pieces_can_be_rare():
    def first_hands(**keys):
        setup = setup_from(BURST, gem_setup(**keys))
        return [starting_position(BURST, seed, setup) for seed in range(400)]

    carried = [gem for start in first_hands(gem_percent=30) for gem in start.things.carried]
    assert 0.26 < 1 - carried.count(None) / len(carried) < 0.34
    assert {0, 1, 2, 3} <= set(carried)
    small, large = (
        sum(
            len(BURST.pieces[piece].offsets)
            for start in first_hands(big_percent=percent)
            for piece in start.hand
        )
        for percent in (5, 100)
    )
    assert small < 0.8 * large


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"pieces": ["dot"]}, "leave out `pieces`"),
        ({"things": BLANK}, "needs 8 rows of `things`, not 7"),
        ({"things": ["G", *BLANK]}, "Row 0 of the setup's things has 1 squares, not 8"),
        ({"things": ["x.......", *BLANK]}, "one of F, G, I"),
        ({"things": [".......G", *BLANK]}, "in column 7, where the board is empty"),
        ({"things": ["T.......", *BLANK]}, "both a key and a lock"),
        ({"things": ["GK......", *BLANK]}, "both a key and a lock"),
        ({"goal": {"kind": "gems", "gems": 99}}, "no piece brings one"),
        ({"goal": {"kind": "gems", "gems": 1001}}, "goal.gems"),
        ({"goal": {"kind": "fit"}}, "A fit goal needs `pieces`"),
        ({"goal": {"kind": "sweep"}}, "Only a setup with a gems goal has `things`"),
        ({"gem_percent": 0}, "gem_percent"),
        ({"big_percent": 101}, "big_percent"),
        ({"stage": {"id": "apple\n", "stars": [9, 5]}}, "stage.id"),
    ],
)
def test_a_faulty_setup_names_its_cause(changes, cause):
    with pytest.raises(FaultySetup) as fault:
        setup_from(BURST, gem_setup(**changes))
    assert cause in str(fault.value)


def test_a_setup_with_listed_pieces_is_stored_and_named_as_ever():
    setup = setup_from(EDITIONS["classic"], two_gaps())
    assert msgspec.json.encode(setup) == msgspec.json.encode(two_gaps())
    assert setup_id("classic", setup) == "470c9b631eacc32224bf263be9bd8430"


def test_every_stage_gives_a_sound_setup_with_its_own_things():
    for stage in adventure().stages:
        edition = EDITIONS[stage.edition]
        check_setup(edition, setup_of(stage))
        start = starting_position(edition, 0, setup_of(stage))
        assert (start.board, start.targets) == (stage.board, stage.gems)
        for name in ("ice", "rocks", "fireworks", "keys", "locks"):
            assert getattr(start.things, name) == getattr(stage, name)

"""The fair deal, against a plain search that tries everything, and against the other engine."""

import random
import subprocess
from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, permutations
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from game.rules import fair_deal
from game.rules.board import filled_mask
from game.rules.deal import draw_hand, roll, tier_at
from game.rules.edition import Edition
from game.rules.fair_deal import MOST_STEPS, REDRAWS, Search, fair_hand, tally
from game.rules.position import starting_position
from game.rules.regions import clear_full
from game.rules.setup import Fit, Setup
from tests.rules.random_editions import random_board, random_edition
from tests.support.bot import Bot
from tests.support.editions import EDITIONS
from tests.support.programs import require_program

BURST = EDITIONS["burst"]


def is_placeable(edition, filled, hand):
    @cache
    def fits_in_order(filled, pieces):
        if not pieces:
            return True
        piece = edition.pieces[pieces[0]]
        masks = (piece.mask << square for square in range(edition.size**2) if piece.anchors >> square & 1)
        return any(
            fits_in_order(clear_full(edition.regions, filled | mask)[0], pieces[1:])
            for mask in masks
            if not filled & mask
        )

    return any(fits_in_order(filled, order) for order in permutations(hand))


def random_deals(edition, rng, count, **options):
    return [
        (rng.getrandbits(32), 3 * rng.randrange(99), rng.choice([0, 200, 20_000]), board)
        for board in (random_board(edition, rng, **options) for _ in range(count))
    ]


def dealt(edition, seed, drawn, score, board):
    return fair_hand(edition, seed, drawn, score, filled_mask(board))


def test_only_a_hand_that_cannot_be_placed_is_replaced_and_whenever_another_can_be():
    rng, seen = random.Random(1), Counter()
    small = [random_edition(rng, 6, 5, [1, 2, 3, 3, 4]) for _ in range(25)]
    for edition in [BURST] * 3 + small:
        for seed, drawn, score, board in random_deals(edition, rng, 20):
            filled, hand = filled_mask(board), dealt(edition, seed, drawn, score, board)
            own = draw_hand(edition, seed, drawn, score)
            redraws = [draw_hand(edition, roll(seed, drawn), 3 * each, score) for each in range(REDRAWS)]
            first = next((each for each in (own, *redraws) if is_placeable(edition, filled, each)), None)
            pool = [piece.id for piece in edition.rules.pieces if piece.weights[tier_at(edition, score)]]
            if first:
                assert hand == first
                seen["own" if hand == own else "redrawn"] += 1
            elif hand == own:
                hands = combinations_with_replacement(pool, 3)
                assert not any(is_placeable(edition, filled, each) for each in hands)
                seen["none"] += 1
            else:
                assert set(hand) <= set(pool)
                assert is_placeable(edition, filled, hand)
                seen["built"] += 1
    assert min(seen[way] for way in ("own", "redrawn", "built", "none")) >= 5, seen


def test_both_engines_deal_alike_within_the_bound_even_where_a_search_gives_up(monkeypatch):
    searches = []
    monkeypatch.setattr(fair_deal, "Search", lambda *given: searches.append(Search(*given)) or searches[-1])
    rng = random.Random(2)
    cases = [(BURST, random_deals(BURST, rng, 300))]
    for size, count, sides in [(6, 4, [2, 3, 4]), (9, 30, [1, 3, 5]), (12, 60, [4, 5])]:
        cases.append((edition := random_edition(rng, size, count, sides), random_deals(edition, rng, 40)))
    for sides in ([5, 6], [7, 8, 9], [8, 12, 16]):
        edition = random_edition(rng, 16, 200, sides)
        cases.append((edition, random_deals(edition, rng, 12, fullest=0.12)))

    hands = []
    for edition, deals in cases:
        for deal in deals:
            before = tally.steps
            hands.append(list(dealt(edition, *deal)))
            assert 0 < tally.steps - before < 4 * MOST_STEPS
    assert sum(search.steps_left <= 0 for search in searches) >= 3

    command = [require_program("node"), Path(__file__).with_name("fair-hands.js")]
    script = msgspec.json.encode([(edition.rules, deals) for edition, deals in cases])
    assert msgspec.json.decode(subprocess.check_output(command, input=script)) == hands


def test_a_tier_with_a_single_square_has_a_hand_within_a_few_steps_on_any_board():
    rng = random.Random(3)
    awkward = random_edition(rng, 16, 199, [8, 12, 16]).rules
    dot = replace(BURST.rules.pieces[0], weights=(1, 1))
    with_dot = Edition(replace(awkward, pieces=(*awkward.pieces, dot)))
    assert not Edition(awkward).deals_only_placeable_hands
    for edition in (BURST, with_dot):
        assert edition.deals_only_placeable_hands
        for tier in range(len(edition.rules.tiers)):
            for _ in range(5):
                filled = filled_mask(random_board(edition, rng, fullest=1))
                assert Search(edition).any_hand(filled, tier) == ("dot",) * 3


@pytest.mark.parametrize("seed", range(8))
def test_every_loss_in_burst_could_have_been_avoided_and_undo_brings_back_the_same_hands(seed):
    bot, positions = Bot(BURST, seed), []
    commands = Bot(BURST, seed).careless()
    for command in commands:
        positions.append(bot.run.position)
        bot.play(command)
    for position in positions[::3]:
        filled, own = filled_mask(position.board), draw_hand(BURST, seed, position.drawn - 3, position.score)
        assert position.drawn == position.placements + 3
        assert is_placeable(BURST, filled, position.hand)
        assert (position.hand == own) == is_placeable(BURST, filled, own)
    ending = bot.run.position
    assert None in ending.hand
    for position in reversed(positions):
        bot.play("undo")
        assert bot.run.position == position
    for again in (["redo"] * len(commands), ["restart", *commands]):
        bot.play(*again)
        assert bot.run.position == ending


def test_a_setup_keeps_its_own_pieces_even_if_they_cannot_be_placed():
    setup = Setup(board=("#.#.#.#.", ".#.#.#.#") * 4, pieces=("square3",) * 3, goal=Fit())
    assert starting_position(BURST, 0, setup).hand == setup.pieces

"""What the fair deal costs the writer: in Burst, and in editions made to be as hard to search as can be."""

import random
import time

from game.rules.board import filled_mask
from game.rules.deal import draw_hand
from game.rules.fair_deal import fair_hand
from tests.rules.random_editions import random_board, random_edition
from tests.support.bot import Bot, careful_placement, careless_placement
from tests.support.editions import EDITIONS

HANDS = 5_000


def deals_in_play(edition, choose):
    for seed in range(HANDS):
        bot = Bot(edition, seed)
        while not bot.run.over:
            bot.play(choose(edition, bot.run.position))
            if all((position := bot.run.position).hand):
                yield seed, position.drawn - 3, position.score, filled_mask(position.board)


def cost(edition, deals):
    times, replaced = [], 0
    for _, deal in zip(range(HANDS), deals, strict=False):
        began = time.thread_time()
        hand = fair_hand(edition, *deal)
        times.append(1000 * (time.thread_time() - began))
        replaced += hand != draw_hand(edition, *deal[:3])
    times.sort()
    return (
        f"median {times[len(times) // 2]:.2f} ms, p99 {times[len(times) * 99 // 100]:.2f} ms, "
        f"slowest {times[-1]:.1f} ms; {replaced:,} of {len(times):,} hands replaced"
    )


def measure():
    burst, rng = EDITIONS["burst"], random.Random(1)
    yield "Burst, tidy play", cost(burst, deals_in_play(burst, careful_placement))
    yield "Burst, random play", cost(burst, deals_in_play(burst, lambda *at: careless_placement(*at, rng)))
    for sides in ([5, 6], [7, 8, 9], [8, 12, 16]):
        edition = random_edition(rng, 16, 200, sides)
        deals = ((seed, 3, 0, filled_mask(random_board(edition, rng, 0.2))) for seed in range(100))
        yield f"16×16, 200 pieces with sides of {sides[0]} to {sides[-1]}", cost(edition, deals)

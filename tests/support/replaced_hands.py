"""A game in which the fair deal had to step in."""

from game.rules.deal import draw_hand
from tests.support.bot import Bot


def with_a_replaced_hand():
    """A bot at the end of a game of Burst, and its state at a hand that was not the seed's own."""
    for seed in range(100):
        bot, replaced = Bot("burst", seed), None
        for command in Bot("burst", seed).careless():
            bot.play(command)
            at = bot.run.position
            if all(at.hand) and at.hand != draw_hand(bot.edition, seed, at.drawn - 3, at.score):
                replaced = bot.state
        if replaced:
            return bot, replaced
    raise LookupError("No hand was replaced.")

"""A lost game whose last hand could have been saved."""

import random

from tests.support.bot import Bot, apply, careless_placement, legal_placements


def way_out(edition, run):
    """Placements that fit the rest of the hand, or None."""
    for placement in legal_placements(edition, run.position):
        after, outcome = apply(edition, run, placement)
        rest = [] if outcome.dealt else way_out(edition, after)
        if rest is not None:
            return [placement, *rest]
    return None


def lost_needlessly(seed=0, **run):
    """A bot one move from an ending, that move, the state when its hand was dealt, and a way out."""
    for rng in map(random.Random, range(100)):
        loser, bot = Bot(seed=seed, **run), Bot(seed=seed, **run)
        while not loser.run.over:
            loser.play(careless_placement(loser.edition, loser.run.position, rng))
        commands = loser.commands
        dealt_at = len(commands) - len(commands) % 3
        bot.play(*commands[:dealt_at])
        if dealt_at < len(commands) and (saving := way_out(bot.edition, bot.run)):
            dealt = bot.state
            bot.play(*commands[dealt_at:-1])
            return bot, commands[-1], dealt, saving
    raise LookupError("No careless run had a way out.")

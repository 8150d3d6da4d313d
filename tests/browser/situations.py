"""Special boards, found by letting bots play real runs. Each gives a bot that has just reached one."""

from game.rules.board import filled_mask, fits_anywhere
from tests.support.bot import Bot, apply, legal_placements


def piece_in(bot, slot):
    return bot.edition.pieces[bot.run.position.hand[slot]]


def squares_of(piece, row, col):
    return {
        (row + down, col + right)
        for down, line in enumerate(piece.shape)
        for right, mark in enumerate(line)
        if mark == "#"
    }


def placements(bot):
    return legal_placements(bot.edition, bot.run.position)


def spots(bot, slot):
    return [(row, col) for held, row, col in placements(bot) if held == slot]


def outcome_of(bot, placement):
    return apply(bot.edition, bot.run, placement)[1]


def lines_of(bot, placement):
    """The squares that this placement would clear."""
    cleared = outcome_of(bot, placement).cleared
    return {divmod(square, bot.edition.size) for region in cleared for square in region.squares}


def dealt(*pieces):
    """A new run whose first hand begins with these pieces."""
    bots = (Bot(seed=seed) for seed in range(100_000))
    return next(bot for bot in bots if bot.run.position.hand[: len(pieces)] == pieces)


def _search(is_wanted, edition="classic", *, is_careful=False):
    """The first bot with a legal placement that `is_wanted(bot, placement)`, and that placement."""
    for seed in range(1000):
        bot = Bot(edition, seed)
        for command in Bot(edition, seed).careful(40) if is_careful else Bot(edition, seed).careless():
            for placement in placements(bot):
                if is_wanted(bot, placement):
                    return bot, placement
            bot.play(command)
    raise LookupError("No run reached such a board.")


def before_a_clear(edition="classic"):
    def clears(bot, placement):
        outcome = outcome_of(bot, placement)
        return outcome.lines and not outcome.dealt

    return _search(clears, edition, is_careful=True)


def before_a_cross():
    def crosses(bot, placement):
        return {region.kind for region in outcome_of(bot, placement).cleared} == {"row", "column"}

    return _search(crosses, is_careful=True)


def before_a_rescue():
    """Only one piece fits, and its clear makes room for all the others."""

    def rescues(bot, placement):
        outcome = outcome_of(bot, placement)
        filled = filled_mask(outcome.position.board)
        others = [bot.edition.pieces[piece] for piece in outcome.position.hand if piece]
        return (
            not outcome.dealt
            and all(fits_anywhere(filled, piece) for piece in others)
            and all(slot == placement[0] for slot, _, _ in placements(bot))
        )

    return _search(lambda bot, move: outcome_of(bot, move).lines and rescues(bot, move))


def with_one_spot(is_wanted):
    """A piece fits in just one spot, and `is_wanted(squares to spare below it, to its right, row, col)`."""

    def is_alone(bot, placement):
        slot, row, col = placement
        piece, size = piece_in(bot, slot), bot.edition.size
        spare = size - piece.height - row, size - piece.width - col
        is_crowded = bot.run.position.placements > 8
        return is_crowded and is_wanted(*spare, row, col) and len(spots(bot, slot)) == 1

    return _search(is_alone)


def with_one_inner_spot():
    return with_one_spot(lambda *margins: min(margins) > 0)


def with_room_only_at_the_bottom_right():
    return with_one_spot(lambda below, right, *_: below == right == 0)


def before_the_end():
    """A bot one placement from an ending, and that placement."""
    *commands, last = Bot().careless()
    bot = Bot()
    bot.play(*commands)
    return bot, last

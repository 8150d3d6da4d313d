"""Matches for the browser's tests."""

from playwright.sync_api import expect

from tests.support.bot import Bot, careful_placement

MOVES = 45
# A seed is the only random number that the page asks for singly.
SEEDS_FROM_7 = """{
  const random = crypto.getRandomValues.bind(crypto);
  const nextSeed = () => (localStorage.seed = Number(localStorage.seed ?? 6) + 1);
  crypto.getRandomValues = (words) => (words.length === 1 ? words.fill(nextSeed()) : random(words));
}"""


def careful_game(count=MOVES, **run):
    """A bot that has made so many placements, or run out of room."""
    bot = Bot(**run)
    while len(bot.commands) < count and not bot.run.over:
        bot.play(careful_placement(bot.edition, bot.run.position))
    return bot


def store_match(player, own, rival, opponent="crab"):
    """Gives a protocol client a match between two bots on one deal, and returns its address."""
    moves = [list(move) for move in rival.commands]
    match = {
        "hands": MOVES // 3,
        "rival": {"kind": "computer", "id": opponent, "rating": 1000, "moves": moves},
    }
    player.open(edition=own.edition.id, seed=own.run.seed, match=match)
    player.play(own.commands)
    return f"/runs/{player.run}/"


def rival_score(game):
    hook = game.page.locator("[data-rival-score]")
    expect(hook).to_be_visible()
    return int(hook.get_attribute("data-rival-score"))


def rival_board(game):
    """Its squares in reading order, as drawn."""
    game.wait_for_words()
    squares = game.page.locator("[data-extra=rival] .match-board rect:not(.socket)")
    return squares.evaluate_all(
        "all => all.map((each) => (each.hasAttribute('data-on') ? '#' : '.')).join('')"
    )

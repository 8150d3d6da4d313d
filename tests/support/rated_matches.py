"""Matches that end as a test wants them to."""

import uuid
from functools import cache

from game.matches.opponents.roster import MATCH_HANDS
from tests.support.bot import Bot, legal_placements
from tests.support.model_matches import ratings_in

CAREFUL_MOVES = 9


def _soon_stuck(bot):
    while not bot.run.over:
        bot.play(legal_placements(bot.edition, bot.run.position)[0])


@cache
def _decisive_deal(number, edition):
    """A seed for each number, with a winner's moves and a loser's."""
    for seed in range(1_000 * (number + 1), 1_000 * (number + 2)):
        better, worse = (Bot(edition, seed, hands=MATCH_HANDS) for _ in range(2))
        better.careful(CAREFUL_MOVES)
        better.careless()
        _soon_stuck(worse)
        if better.state["score"] > worse.state["score"]:
            return seed, *([tuple(move) for move in bot.commands] for bot in (better, worse))
    raise LookupError(f"no deal near {number} tells the two players apart")


def open_match(client, deal, outcome, opponent="crab", edition="classic", **rival):
    """Returns the moves that reach that outcome. Each `deal` is a small number that stands for its pieces."""
    seed, better, worse = _decisive_deal(deal, edition)
    own, theirs = {"won": (better, worse), "lost": (worse, better), "tied": (worse, worse)}[outcome]
    rival = {"kind": "computer", "id": opponent, "rating": ratings_in(edition)[opponent]} | rival
    match = {"hands": MATCH_HANDS, "rival": rival | {"moves": theirs}}
    reply = client.open(str(uuid.uuid4()), edition=edition, seed=seed, match=match)
    assert reply["type"] == "session", reply
    return own


def play_match(client, deal, outcome, *more, **rival):
    """Returns what its ending is told about the rating."""
    client.play(open_match(client, deal, outcome, *more, **rival))
    return client.http.get(f"/runs/{client.run}/rating/").raise_for_status().json()

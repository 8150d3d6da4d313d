"""Short matches that end as a test wants them to."""

import uuid
from functools import cache

from tests.support.bot import Bot, legal_placements
from tests.support.model_matches import ratings_in

HANDS, MOVES = 4, 12


@cache
def _decisive_deal(number, edition):
    """A seed for each number, with a winner's moves and a loser's."""
    for seed in range(1_000 * (number + 1), 1_000 * (number + 2)):
        better, worse = Bot(edition, seed), Bot(edition, seed)
        better.careful(MOVES)
        while not worse.run.over and len(worse.commands) < MOVES:
            worse.play(next(iter(legal_placements(worse.edition, worse.run.position))))
        if len(better.commands) == len(worse.commands) and better.state["score"] > worse.state["score"]:
            return seed, *([tuple(move) for move in bot.commands] for bot in (better, worse))
    raise LookupError(f"no deal near {number} tells the two players apart")


def open_match(client, deal, outcome, opponent="crab", edition="classic", **rival):
    """Returns the moves that reach that outcome. Each `deal` is a small number that stands for its pieces."""
    seed, better, worse = _decisive_deal(deal, edition)
    own, theirs = {"won": (better, worse), "lost": (worse, better), "tied": (worse, worse)}[outcome]
    rival = {"kind": "computer", "id": opponent, "rating": ratings_in(edition)[opponent]} | rival
    match = {"hands": HANDS, "rival": rival | {"moves": theirs}}
    reply = client.open(str(uuid.uuid4()), edition=edition, seed=seed, match=match)
    assert reply["type"] == "session", reply
    return own


def play_match(client, deal, outcome, *more, **rival):
    """Returns what its ending is told about the rating."""
    client.play(open_match(client, deal, outcome, *more, **rival))
    return client.http.get(f"/runs/{client.run}/rating/").raise_for_status().json()

"""The recorded games that challenges are played against."""

import threading
from collections.abc import Iterator

from cachetools import LRUCache, cached

from game import models
from game.matches.opponents.roster import MATCH_HANDS
from game.rules.match import MOST_HANDS, Match, Rival, hands_for, recorded_moves
from game.store import log
from game.store.editions import edition_at
from game.store.matches import IS_MATCH, StoredMatch, hands_in, match_columns, read_match
from game.store.setups import IS_GAME
from game.store.summaries import Summary


def may_be_challenge(run: models.Run) -> bool:
    """A match against a friend, or a plain game, as challenges were before there were matches."""
    if not run.match:
        return not (run.kind or run.has_goal)
    rival = read_match(run.match).rival
    return rival is None or rival.kind == "friend"


def match_for(share: models.Share, player_id: int | None) -> StoredMatch | None:
    """What this player meets at the link. None if they have begun its challenge as a whole game."""
    slug, seed = share.run.edition.slug, share.run.seed
    runs = models.Run.objects.filter(
        IS_GAME, player_id=player_id or 0, seed=seed, edition__slug=slug, started=True
    )
    taken = models.TakenChallenge.objects.filter(player_id=player_id or 0, slug=slug, seed=seed, hands=0)
    if taken.exists() and runs.exclude(IS_MATCH).exists():
        return None
    return _match_against(share)


@cached(LRUCache(256), key=lambda share: (share.token, share.run_id, share.score), lock=threading.Lock())
def _match_against(share: models.Share) -> StoredMatch:
    """A link from before matches promised a whole game's score, so its match lasts as long as that game."""
    row = share.run
    moves = recorded_moves(_log_until_score(row, share.score), MOST_HANDS)
    match = Match(hands_in(row.match) or max(MATCH_HANDS, hands_for(moves)), Rival("friend", moves))
    return read_match(match_columns(edition_at(row.revision), row.seed, match)["match"])


def _log_until_score(row: models.Run, score: int) -> Iterator[log.LoggedCommand]:
    """A log only grows, so whatever is played after the link was made changes nothing."""
    summary = Summary.of(row)
    run = summary.start()
    for command in log.stream_commands(row.pk, row.seq):
        if run.position.score == score:
            return
        run, _ = log.replay_command(summary.edition, run, command)
        yield command

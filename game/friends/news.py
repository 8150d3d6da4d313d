"""Gathers a player's news from every feature."""

from collections.abc import Sequence

from game import clock, models
from game.friends.seen import last_seen
from game.players.membership import memberships_of
from game.store.database import sql
from game.store.kinds import offered_features
from game.store.news import NewsItem, NewsReader
from game.store.players import PlayerRef
from game.together.share.service import CHALLENGE

# News stays for a week once it has been seen, and waits five weeks for someone who is away.
_KEPT_MS = 7 * clock.DAY
_KEPT_UNSEEN_MS = 35 * clock.DAY
# Every page asks, and the ORM would take a tenth of its time to write this.
_HAS_PEOPLE = """
    SELECT 1 FROM game_device d WHERE d.token_hash = %s AND (
        EXISTS (SELECT 1 FROM game_member WHERE player_id = d.player_id)
        OR EXISTS (
            SELECT 1 FROM game_share s JOIN game_run r ON r.id = s.run_id
            WHERE r.player_id = d.player_id AND s.kind = %s
        )
    )
"""


def has_people(token_hash: str) -> bool:
    """Whether this device's player could have news: they are in a group, or have sent a challenge."""
    return bool(sql.fetch(_HAS_PEOPLE, [token_hash, CHALLENGE]))


def recent_news(player: PlayerRef, places: Sequence[models.Member], seen: int) -> list[NewsItem]:
    """Newest first."""
    return _gather(player, places, min(seen, clock.now() - _KEPT_MS))


def count_unseen(player: PlayerRef) -> int:
    seen = last_seen(player.id)
    return sum(item.at > seen for item in _gather(player, list(memberships_of(player)), seen))


def _gather(player: PlayerRef, places: Sequence[models.Member], since: int) -> list[NewsItem]:
    now = clock.now()
    reader = NewsReader(player, places, max(since, now - _KEPT_UNSEEN_MS))
    items = [item for feature in offered_features() for item in feature.news(reader)]
    joined = {place.group_id: place.joined for place in places}
    current = (
        item
        for item in items
        if item.at <= now
        and not 0 < item.until <= now
        and (item.answer or item.at >= joined.get(item.group_id or 0, 0))
    )
    return sorted(current, key=lambda item: -item.at)

"""Whether a key is worth offering: its player has none, and has something to lose."""

from datetime import timedelta, tzinfo

from game import clock
from game.players.keys import keys_of
from game.players.statistics import played_runs
from game.store.players import PlayerRef

DAYS_IN_A_ROW = 3
MANY_GAMES = 10


def lacks_key(player: PlayerRef | None) -> bool:
    return player is not None and not keys_of(player.id).exists()


def has_much_to_lose(player: PlayerRef | None, zone: tzinfo) -> bool:
    """Asked at an ending, so today counts as played even if its moves are still on their way."""
    times = list(played_runs(player).values_list("created", "touched")[:MANY_GAMES])
    days = {clock.date_at(moment, zone) for both in times for moment in both}
    today = clock.date_at(clock.now(), zone)
    return len(times) >= MANY_GAMES or all(today - timedelta(ago) in days for ago in range(1, DAYS_IN_A_ROW))

"""Which edition's daily game the navigation leads a player to."""

from collections import Counter
from collections.abc import Sequence

from game import models
from game.players.membership import memberships_of
from game.store.editions import offered_editions
from game.store.players import PlayerRef
from game.store.setups import IS_GAME
from game.together.daily import deals
from game.together.daily.attempts import attempts_of

# Enough that one game of something else does not change it, and few enough that a new habit soon does.
_GAMES_WEIGHED = 7


def featured_slug(player: PlayerRef | None) -> str:
    """One begun today, or else their group's, their usual daily, their usual game, or the site's first."""
    offered = [edition.id for edition in offered_editions()]
    if player is None:
        return offered[0]
    begun = attempts_of(player).filter(run__started=True, daily__slug__in=offered)
    newest_first = begun.order_by("-daily__day", "-run__touched").values_list("daily__slug", "daily__day")
    tries, today = list(newest_first[:_GAMES_WEIGHED]), deals.today()
    slugs, todays = [slug for slug, _day in tries], [slug for slug, day in tries if day == today]
    places = memberships_of(player).filter(plays=True, group__slug__in=offered)
    if choices := todays or list(places.values_list("group__slug", flat=True)) or slugs:
        return _most_played(choices, slugs)
    games = models.Run.objects.filter(IS_GAME, player_id=player.id, started=True, edition__slug__in=offered)
    slugs = list(games.order_by("-created").values_list("edition__slug", flat=True)[:_GAMES_WEIGHED])
    return _most_played(slugs or offered, slugs)


def _most_played(choices: Sequence[str], played: Sequence[str]) -> str:
    """Of equals, the first."""
    counts = Counter(played)
    return max(choices, key=lambda slug: counts[slug])

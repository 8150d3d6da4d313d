"""Finding a race by its token, and a player's races."""

from django.db.models import Q, QuerySet

from game import models
from game.players.membership import memberships_of
from game.store.database import sql
from game.store.players import PlayerRef

RACES_LISTED = 10

Race = models.Race
"""For views, which hand one on and leave its table alone."""


def find_race(token: str) -> models.Race | None:
    return models.Race.objects.filter(token=token).first()


def is_for_a_group(token: str) -> bool:
    """Every address of every room asks, so it reads no more than that."""
    return bool(sql.fetch("SELECT 1 FROM game_race WHERE token = %s AND group_id IS NOT NULL", [token]))


def all_races_of(player: PlayerRef | None) -> QuerySet[models.Race]:
    """Those that they have joined or host, the newest first."""
    player_id = player.id if player else 0
    places = models.Racer.objects.filter(player_id=player_id, removed=False).values("race_id")
    hosted = models.Race.objects.filter(host_id=player_id).values("pk")
    # A union, as PostgreSQL answers an OR of the two by reading every race.
    is_theirs = Q(group=None) | Q(group__in=memberships_of(player).values("group_id"))
    return models.Race.objects.filter(is_theirs, pk__in=places.union(hosted)).order_by("-id")

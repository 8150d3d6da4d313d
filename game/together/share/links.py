"""A player's own links, and the game that a new challenge would be on."""

from typing import Any

from django.db.models import Count, Q, QuerySet

from game import models
from game.pages.goals import setup_name
from game.store.editions import edition_at
from game.store.players import PlayerRef
from game.store.setups import IS_GAME
from game.together.share import service

LINKS_LISTED = 20
# More than one day's daily games, which cannot be sent.
_GAMES_TRIED = 12


def links_of(player: PlayerRef | None) -> QuerySet[models.Share]:
    """The newest first."""
    shares = models.Share.objects.filter(run__player_id=player.id if player else 0)
    is_counted = Q(answers__ended__gt=0, answers__is_withdrawn=False, answers__player__bar=None)
    return shares.select_related("run").annotate(results=Count("answers", filter=is_counted)).order_by("-id")


def listed_link(share: models.Share) -> dict[str, Any]:
    """For one from `links_of`."""
    run, is_challenge = share.run, share.kind == service.CHALLENGE
    return {
        "run": run,
        "rules": edition_at(run.revision).rules,
        "setup_name": setup_name(run),
        "is_challenge": is_challenge,
        "results": vars(share)["results"],
        "score": None if run.has_goal or service.hides_score(run) else (share if is_challenge else run).score,
    }


def game_to_challenge(player: PlayerRef | None) -> models.Run | None:
    """Their latest that can be sent, and for choice one that has ended."""
    games = models.Run.objects.filter(IS_GAME, player_id=player.id if player else 0, started=True)
    latest = games.select_related("edition").order_by("-created")[:_GAMES_TRIED]
    return next(filter(service.can_challenge, sorted(latest, key=lambda run: not run.over)), None)

"""The daily deal: one seed a day for each edition, and a board of first attempts."""

import secrets
from datetime import date, datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery

from game import clock, models
from game.errors import Declined
from game.live import hub
from game.players.devices import locked_player
from game.rules.edition import Edition
from game.store.players import PlayerRef
from game.together.hosted import create_hosted_run

ENTRIES_SHOWN = 50
DAYS_LISTED = 14


def today() -> date:
    return datetime.fromtimestamp(clock.now() / 1000, settings.DAILY_ZONE).date()


def todays_daily(edition: Edition) -> models.Daily:
    """Its seed is drawn when it is first asked for, so there is nothing to guess beforehand."""
    drawn = {"edition_id": edition.revision, "seed": secrets.randbits(32)}
    return models.Daily.objects.get_or_create(slug=edition.id, day=today(), defaults=drawn)[0]


def daily_on_deal(run: models.Run) -> models.Daily | None:
    """The daily whose pieces this run would give away, however the run came by them."""
    return models.Daily.objects.filter(slug=run.edition.slug, seed=run.seed).order_by("-day").first()


def attempt_at(daily: models.Daily, player: PlayerRef | None) -> models.Attempt | None:
    return daily.attempts.filter(player_id=player.id).select_related("run").first() if player else None


def begin_attempt(
    daily: models.Daily, token_hash: str, label: str, address: str
) -> tuple[PlayerRef, models.Attempt]:
    with transaction.atomic():
        player = locked_player(token_hash, label, address)
        if attempt := attempt_at(daily, player):
            return player, attempt
        run = create_hosted_run(player, "daily", daily.edition_id, "standard", daily.seed)
        return player, models.Attempt.objects.create(daily=daily, player_id=player.id, run=run)


def set_posted(daily: models.Daily, player: PlayerRef | None, *, posted: bool) -> None:
    attempt = attempt_at(daily, player)
    if attempt is None or not attempt.ended:
        raise Declined("Finish this day’s deal first.")
    if not attempt.is_clean:
        raise Declined("Only a first attempt with no undo, hint or restart can go on the board.")
    if not daily.attempts.filter(pk=attempt.pk, removed=False).update(posted=posted):
        raise Declined("The host has removed this entry.")
    hub.announce(board_topic(daily), "")


def board_topic(daily: models.Daily) -> str:
    return f"daily:{daily.slug}:{daily.day}"


def entries_of(daily: models.Daily) -> QuerySet[models.Attempt]:
    """The best first; of equal scores, the earlier."""
    return daily.attempts.filter(posted=True).select_related("player").order_by("-score", "ended", "id")


def rank_of(attempt: models.Attempt) -> int:
    """Equal scores share a rank."""
    return entries_of(attempt.daily).filter(score__gt=attempt.score).count() + 1


def days_in_a_row(player: PlayerRef | None, until: date) -> int:
    """In any edition. The last day may still be played, so missing it does not break the row."""
    attempts = models.Attempt.objects.filter(player_id=player.id if player else 0, run__started=True)
    played = set(attempts.values_list("daily__day", flat=True))
    day, count = until if until in played else until - timedelta(days=1), 0
    while day in played:
        day, count = day - timedelta(days=1), count + 1
    return count


def days_before(slug: str, day: date, player: PlayerRef | None) -> list[tuple[date, int | None, int | None]]:
    """Each earlier day with its top score and the player's own."""
    attempts = models.Attempt.objects.filter(daily=OuterRef("pk"))
    top = attempts.filter(posted=True).order_by("-score").values("score")[:1]
    own = attempts.filter(player_id=player.id if player else 0, ended__gt=0).values("score")
    days = models.Daily.objects.filter(slug=slug, day__lt=day).order_by("-day")
    return list(days.values_list("day", Subquery(top), Subquery(own))[:DAYS_LISTED])

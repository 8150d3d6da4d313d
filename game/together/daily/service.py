"""Finding a day's deal, beginning an attempt at it, and posting the result."""

import secrets
from datetime import date, datetime, time, timedelta

from django.conf import settings
from django.db.models import OuterRef, QuerySet, Subquery

from game import clock, models
from game.caller import Caller
from game.errors import Declined
from game.live import hub
from game.players.devices import holding_own_player
from game.players.new_runs import create_run_of_kind
from game.rules.edition import Edition
from game.store.editions import find_edition
from game.store.players import PlayerRef

KIND = "daily"
DAYS_LISTED = 14


def today() -> date:
    return datetime.fromtimestamp(clock.now() / 1000, settings.DAILY_ZONE).date()


def ms_until_day_ends(day: date) -> int:
    midnight = datetime.combine(day + timedelta(days=1), time(), settings.DAILY_ZONE)
    return max(0, round(midnight.timestamp() * 1000) - clock.now())


def todays_daily(edition: Edition) -> models.Daily:
    """Its seed is drawn when it is first asked for, so there is nothing to guess beforehand."""
    drawn = {"edition_id": edition.revision, "seed": secrets.randbits(32)}
    return models.Daily.objects.get_or_create(slug=edition.id, day=today(), defaults=drawn)[0]


def find_daily(slug: str, day: date) -> models.Daily | None:
    """An earlier day that nobody opened never had a deal."""
    if day == today() and (edition := find_edition(slug)):
        return todays_daily(edition)
    return models.Daily.objects.filter(slug=slug, day=day).first()


def daily_on_deal(run: models.Run) -> models.Daily | None:
    """The daily whose pieces this run would give away, however the run came by them."""
    return models.Daily.objects.filter(slug=run.edition.slug, seed=run.seed).order_by("-day").first()


def attempt_at(daily: models.Daily, player: PlayerRef | None) -> models.Attempt | None:
    return daily.attempts.filter(player_id=player.id).select_related("run").first() if player else None


def is_practice(daily: models.Daily, attempt: models.Attempt | None, *, again: bool) -> bool:
    """Whether playing the deal now would be practice instead of the player's attempt."""
    return bool(attempt.ended and again) if attempt else daily.day != today()


def begin_attempt(daily: models.Daily, caller: Caller) -> tuple[PlayerRef, models.Attempt]:
    with holding_own_player(caller) as player:
        if attempt := attempt_at(daily, player):
            return player, attempt
        run = create_run_of_kind(player, KIND, daily.edition_id, "standard", daily.seed)
        return player, models.Attempt.objects.create(daily=daily, player_id=player.id, run=run)


def set_posted(daily: models.Daily, player: PlayerRef | None, *, posted: bool) -> None:
    attempt = attempt_at(daily, player)
    if attempt is None or not attempt.ended:
        raise Declined("Finish this day’s deal first.")
    if not attempt.is_clean:
        raise Declined("Only a first attempt with no undo, hint or restart can go on the board.")
    if not daily.attempts.filter(pk=attempt.pk, removed=False).update(posted=posted):
        raise Declined("The host has removed this entry.")
    hub.announce(ranking_topic(daily))


def remove_entry(attempt_id: int) -> int:
    """For the host. Returns how many it took off their ranking."""
    return models.Attempt.objects.filter(pk=attempt_id, posted=True).update(posted=False, removed=True)


def ranking_topic(daily: models.Daily) -> str:
    return f"daily:{daily.slug}:{daily.day}"


def entries_of(daily: models.Daily) -> QuerySet[models.Attempt]:
    """The best first; of equal scores, the earlier."""
    return daily.attempts.filter(posted=True).select_related("player").order_by("-score", "ended", "id")


def days_played(player_id: int) -> set[date]:
    attempts = models.Attempt.objects.filter(player_id=player_id, run__started=True)
    imported = models.ImportedDay.objects.filter(player_id=player_id).values_list("day", flat=True)
    return set(attempts.values_list("daily__day", flat=True).union(imported))


def days_in_a_row(player: PlayerRef | None, until: date) -> int:
    """In any edition. The last day may still be played, so missing it does not break the row."""
    played = days_played(player.id) if player else set()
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

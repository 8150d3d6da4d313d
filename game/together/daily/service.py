"""Finding a day's deal, beginning an attempt at it, and posting the result."""

import secrets
import threading
from datetime import date, datetime, time, timedelta

from django.conf import settings
from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _

from game import clock, models
from game.caller import Caller
from game.errors import Declined
from game.live import hub
from game.players.devices import holding_own_player
from game.players.new_runs import create_run_of_kind
from game.rules.edition import Edition
from game.store.editions import edition_at, find_edition
from game.store.players import PlayerRef
from game.together.daily.marks import Marks, work_out_marks

KIND = "daily"
DAYS_LISTED = 14

_working_out_marks = threading.Lock()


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
    """With its marks, so call it only in a request's thread. A day that nobody opened had no deal."""
    edition = find_edition(slug) if day == today() else None
    daily = todays_daily(edition) if edition else models.Daily.objects.filter(slug=slug, day=day).first()
    if daily and not daily.gold:
        _store_marks(daily)
    return daily


def _store_marks(daily: models.Daily) -> None:
    """Of a crowd at midnight, one does the work. Another process may repeat it, with the same result."""
    with _working_out_marks:
        daily.refresh_from_db(fields=Marks._fields)
        if not daily.gold:
            daily.bronze, daily.silver, daily.gold = work_out_marks(edition_at(daily.edition_id), daily.seed)
            daily.save(update_fields=Marks._fields)


def marks_of(daily: models.Daily) -> Marks:
    return Marks(daily.bronze, daily.silver, daily.gold)


def daily_on_deal(run: models.Run) -> models.Daily | None:
    """The daily whose pieces this run would give away, however the run came by them."""
    if run.setup:
        return None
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
        raise Declined(_("Finish this day’s game first."))
    if not attempt.is_clean:
        raise Declined(_("Only a first try with no undo, hint or restart can go in the ranking."))
    if not daily.attempts.filter(pk=attempt.pk, removed=False).update(posted=posted):
        raise Declined(_("The site’s owner has removed this entry."))
    hub.announce(ranking_topic(daily))


def remove_entry(attempt_id: int) -> int:
    """For the host. Returns how many it took off their ranking."""
    return models.Attempt.objects.filter(pk=attempt_id, posted=True).update(posted=False, removed=True)


def ranking_topic(daily: models.Daily) -> str:
    return f"daily:{daily.slug}:{daily.day}"


def entries_of(daily: models.Daily) -> QuerySet[models.Attempt]:
    """The best first; of equal scores, the earlier."""
    return daily.attempts.filter(posted=True).select_related("player").order_by("-score", "ended", "id")


def days_before(slug: str, day: date, player: PlayerRef | None) -> list[tuple[date, int | None, int | None]]:
    """Each earlier day with its top score and the player's own."""
    attempts = models.Attempt.objects.filter(daily=OuterRef("pk"))
    top = attempts.filter(posted=True).order_by("-score").values("score")[:1]
    own = attempts.filter(player_id=player.id if player else 0, ended__gt=0).values("score")
    days = models.Daily.objects.filter(slug=slug, day__lt=day).order_by("-day")
    return list(days.values_list("day", Subquery(top), Subquery(own))[:DAYS_LISTED])

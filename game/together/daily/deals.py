"""Each date's deal and its marks. One date is one deal, in every time zone and after any restore."""

import hmac
import threading
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from time import monotonic

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from game import clock, models
from game.rules.edition import Edition
from game.store.database.steps import in_order
from game.store.editions import edition_at, find_edition
from game.together.daily.marks import Marks, work_out_marks

DAYS_TO_POST = 2
"""After its date, a ranking stays open for this many more."""

Daily = models.Daily
"""For views, which hand one on and leave its table alone."""

_working_out_marks = threading.Lock()


def players_zone() -> tzinfo:
    """For the player whose request this is."""
    return settings.DAILY_ZONE or timezone.get_current_timezone()


def today() -> date:
    return clock.date_at(clock.now(), players_zone())


def latest_date() -> date:
    """The latest that it is anywhere."""
    return clock.date_at(clock.now() + 14 * clock.HOUR, UTC)


def ms_until_day_ends(day: date) -> int:
    midnight = datetime.combine(day + timedelta(days=1), time(), players_zone())
    return max(0, round(midnight.timestamp() * 1000) - clock.now())


def is_ranking_open(daily: models.Daily) -> bool:
    """It closes at one moment for everyone."""
    return (clock.date_at(clock.now(), settings.DAILY_ZONE or UTC) - daily.day).days <= DAYS_TO_POST


def own_dailies() -> QuerySet[models.Daily]:
    return models.Daily.objects.filter(imported=False)


def seed_for(slug: str, day: date) -> int:
    digest = hmac.digest(models.DealSecret.of_site().encode(), f"{slug} {day}".encode(), "sha256")
    return int.from_bytes(digest[:4])


def daily_of(edition: Edition, day: date) -> models.Daily:
    """Its row keeps the revision, should the host edit the edition during that day."""
    if found := own_dailies().filter(slug=edition.id, day=day).first():
        return found
    dealt = {"edition_id": edition.revision, "seed": seed_for(edition.id, day)}
    return own_dailies().get_or_create(slug=edition.id, day=day, defaults=dealt)[0]


def find_daily(slug: str, day: date) -> models.Daily | None:
    """An earlier day that nobody opened had no deal."""
    edition = find_edition(slug) if day == today() else None
    return daily_of(edition, day) if edition else own_dailies().filter(slug=slug, day=day).first()


def daily_dealing(edition: Edition, day: date, seed: int) -> models.Daily:
    """For a game that a file says was a day's: this site's deal if it is that, and otherwise another's."""
    deal = {"slug": edition.id, "day": day, "edition_id": edition.revision, "seed": seed}
    if found := models.Daily.objects.filter(**deal).order_by("imported").first():
        return found
    is_free = not own_dailies().filter(slug=edition.id, day=day).exists()
    offered = find_edition(edition.id) if is_free and seed == seed_for(edition.id, day) else None
    if offered and offered.revision == edition.revision:
        return daily_of(offered, day)
    return models.Daily.objects.create(**deal, imported=True)


def daily_on_deal(run: models.Run) -> models.Daily | None:
    """The daily whose pieces this run would give away, however the run came by them."""
    if run.has_goal:
        return None
    return own_dailies().filter(slug=run.edition.spec["id"], seed=run.seed).order_by("-day").first()


def stored_marks(daily: models.Daily) -> Marks:
    return Marks(daily.bronze, daily.silver, daily.gold)


def marks_of(daily: models.Daily) -> Marks:
    """Never call it from the writer. Of a crowd at midnight, one does the work."""
    if not daily.gold:
        with _working_out_marks:
            daily.refresh_from_db(fields=Marks._fields)
            if not daily.gold:
                marks = work_out_marks(edition_at(daily.edition_id), daily.seed)
                daily.bronze, daily.silver, daily.gold = marks
                with in_order():
                    models.Daily.objects.filter(pk=daily.pk).update(**marks._asdict())
    return stored_marks(daily)


def fill_in_marks(dailies: Iterable[models.Daily], seconds: float) -> None:
    """The newest first, for as long as that. A file can bring years of them."""
    deadline = monotonic() + seconds
    for daily in sorted(dailies, key=lambda daily: daily.day, reverse=True):
        if monotonic() < deadline:
            marks_of(daily)

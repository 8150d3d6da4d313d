"""One date is one deal, whatever is restored."""

from collections.abc import Iterator
from contextlib import contextmanager

from game.models import Daily, DealSecret, Edition


@contextmanager
def keeping_deals() -> Iterator[None]:
    """Around the replacing of all rows: puts back the deals, and their secret, where the backup has none."""
    secret = DealSecret.of_site()
    dailies = list(Daily.objects.filter(imported=False))
    editions = Edition.objects.in_bulk({daily.edition_id for daily in dailies})
    yield
    DealSecret.objects.get_or_create(pk=1, defaults={"value": secret})
    restored = set(Daily.objects.filter(imported=False).values_list("slug", "day"))
    missing = [daily for daily in dailies if (daily.slug, daily.day) not in restored]
    revisions = {daily.edition_id for daily in missing}
    Edition.objects.bulk_create([editions[each] for each in revisions], ignore_conflicts=True)
    Edition.objects.filter(pk__in=revisions).update(imported=0)  # The backup may know one only from a file.
    for daily in missing:
        daily.pk = None
    Daily.objects.bulk_create(missing, batch_size=100)

"""Moves imported rules to another id when the host's editions change, and their runs' records with them."""

from django.db import transaction

from game import models
from game.store.editions import edition_at, right_slug, slug_at
from game.store.records import replace_record, replayed_record
from game.store.setups import IS_GAME, read_setup, stored_setup


def refile_editions() -> None:
    """Call it once the host's editions are seeded, and before anyone plays."""
    # The host's own come first, as they decide which ids are taken.
    for row in models.Edition.objects.order_by("imported").iterator():
        if (slug := right_slug(row)) != row.slug:
            with transaction.atomic():
                _refile(row, slug)


def _refile(row: models.Edition, slug: str) -> None:
    models.Edition.objects.filter(pk=row.pk).update(slug=slug)
    edition_at.cache_clear()
    slug_at.cache_clear()
    runs = models.Run.objects.filter(edition=row)
    for setup in set(runs.exclude(IS_GAME).values_list("setup", flat=True)):
        runs.filter(setup=setup).update(setup_id=stored_setup(slug, read_setup(setup))[1])
    for player_id in set(runs.values_list("player_id", flat=True)):
        for each in (row.slug, slug):
            replace_record((player_id, each), replayed_record((player_id, each)))

"""Holding a race while it changes, and telling its pages afterward.

Locks are taken in one order: players by id, then races by id. A racer's row is written only under its
player's lock, or once that player is busy, so the writer never waits for one.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from game import models
from game.errors import Declined
from game.live import hub
from game.store.database.steps import in_order


def race_topic(race: models.Race) -> str:
    return f"race:{race.pk}"


def announce(race: models.Race) -> None:
    hub.announce_on_commit(race_topic(race))


def locked_race(race: models.Race) -> models.Race:
    """The race as it is now, held until the transaction ends; everyone on its page then hears of it."""
    announce(race)
    # A weaker lock than FOR UPDATE, which rows that only point at the race need not wait for.
    held = models.Race.objects.select_for_update(no_key=True).filter(pk=race.pk).first()
    if held is None:
        raise Declined(_("This race is over."))
    return held


@contextmanager
def holding_race(race: models.Race) -> Iterator[models.Race]:
    """A transaction that may change any racer. Their moves wait until it ends."""
    with in_order():
        players = models.Player.objects.filter(pk__in=race.racers.values("player_id"))
        list(players.order_by("pk").select_for_update(no_key=True).values_list("pk"))
        yield locked_race(race)

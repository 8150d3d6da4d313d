"""Holding a `models.Task`. Each step renews the hold, so only its true holder can write."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db.models import QuerySet

from game import models
from game.store.database import steps

State = models.Task.State

# A player waits for their merge, so one that has lost its worker is soon taken over.
_HOLD_MS = {State.STAGING: 60_000, State.MERGING: 5_000, State.DELETING: 5_000}
_RENEW_SECONDS = 0.5


class TakenOver(Exception):
    """Someone else holds the task now, and will finish it."""


class HeldTask:
    def __init__(self, row: models.Task) -> None:
        self.player_id, self.state, self.target_id = row.player_id, State(row.state), row.target_id
        self.percent = row.percent
        self._holder, self._renewed = row.holder, time.monotonic()

    @contextmanager
    def step(self) -> Iterator[None]:
        with steps.step():
            self.update(self.state)
            yield

    def keep_holding(self) -> None:
        """Call it often during work that takes no step."""
        if time.monotonic() - self._renewed > _RENEW_SECONDS:
            with self.step():
                pass

    def update(self, state: State, **fields: Any) -> None:
        """Call it in a transaction."""
        changes = {"state": state, "held_until": _held_until(state), "percent": self.percent, **fields}
        if not self._row().update(**changes):
            raise TakenOver
        self.state, self._renewed = state, time.monotonic()
        self.target_id = fields.get("target_id", self.target_id)

    def discard_if_staging(self) -> bool:
        """Asks the database, as a commit whose answer was lost may have begun the merge."""
        staging = self._row().filter(state=State.STAGING)
        self.state, self.percent = State.DELETING, None
        return bool(staging.update(state=self.state, percent=None, held_until=_held_until(self.state)))

    def _row(self) -> QuerySet[models.Task]:
        return models.Task.objects.filter(pk=self.player_id, holder=self._holder)


def begin_task(player_id: int, state: State, token_hash: str = "", **fields: Any) -> HeldTask:
    """Call it in the transaction that takes the player's devices away."""
    hold = {"holder": models.random_key(), "held_until": _held_until(state)}
    return HeldTask(
        models.Task.objects.create(player_id=player_id, state=state, token_hash=token_hash, **hold, **fields)
    )


def begin_staging(token_hash: str, *, percent: int | None = None) -> HeldTask:
    with steps.step():
        return begin_task(models.Player.objects.create().pk, State.STAGING, token_hash, percent=percent)


def take_over(tasks: QuerySet[models.Task]) -> Iterator[HeldTask]:
    """Takes each as it is asked for. What was being staged is to be deleted."""
    for row in list(tasks):
        unchanged = tasks.filter(pk=row.pk, state=row.state)
        state = State.MERGING if row.state == State.MERGING else State.DELETING
        row.state, row.holder, row.percent = state, models.random_key(), None
        if unchanged.update(state=state, holder=row.holder, held_until=_held_until(state), percent=None):
            yield HeldTask(row)


def abandoned_tasks() -> QuerySet[models.Task]:
    """A hold far in the future was made before the clock was set back."""
    current = (_now(), _now() + 2 * max(_HOLD_MS.values()))
    return models.Task.objects.exclude(held_until__range=current)


def _held_until(state: State) -> int:
    return _now() + _HOLD_MS[state]


def _now() -> int:
    return time.time_ns() // 1_000_000

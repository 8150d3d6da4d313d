"""The record of what the site's owner did."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from game.limits import owner as limits
from game.models import OwnerAction

_is_by_command = ContextVar("is_by_command", default=False)


def record(kind: str, detail: str = "", *, player_id: int | None = None) -> None:
    """`kind` is a key of some feature's `owner_actions`. `detail` holds no secret and no player's name."""
    OwnerAction.objects.create(
        kind=kind, detail=detail[:120], player_id=player_id, is_by_command=_is_by_command.get()
    )
    too_old = OwnerAction.objects.order_by("-pk").values_list("pk", flat=True)[limits.RECORDED_ACTIONS :]
    if (newest := too_old.first()) is not None:
        OwnerAction.objects.filter(pk__lte=newest).delete()


@contextmanager
def by_command() -> Iterator[None]:
    """What is recorded meanwhile is marked as done from the command line."""
    earlier = _is_by_command.set(True)
    try:
        yield
    finally:
        _is_by_command.reset(earlier)

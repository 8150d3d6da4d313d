"""The player's own puzzles: endings that could have been saved."""

from typing import NamedTuple

from django.db.models import QuerySet

from game import clock, models
from game.caller import Caller
from game.limits import allowances, sizes
from game.players.devices import holding_own_player
from game.players.solves import solved_setups
from game.puzzles.links import linked_puzzle, linked_puzzles
from game.store.players import PlayerRef


class Listed(NamedTuple):
    code: str
    created: int
    setup_id: str
    is_waiting: bool


def rows_of(player_id: int) -> QuerySet[models.OwnPuzzle]:
    """The newest first."""
    return models.OwnPuzzle.objects.filter(player_id=player_id).order_by("-created", "code")


def own_puzzles(player: PlayerRef | None) -> list[Listed]:
    """The newest first. Beyond the limit, older ones wait out of sight until there is room."""
    rows = list(rows_of(player.id)) if player else []
    ids = {code: each.setup_id for code, each in linked_puzzles([row.code for row in rows]).items()}
    solved = solved_setups(player, list(ids.values())) if ids else {}
    return [
        Listed(row.code, row.created, ids[row.code], not row.dismissed and ids[row.code] not in solved)
        for row in rows
        if row.code in ids
    ]


def waiting(listed: list[Listed]) -> list[Listed]:
    return [puzzle for puzzle in listed if puzzle.is_waiting][: sizes.OWN_PUZZLES_SHOWN]


def keep(caller: Caller, code: str, *, dismissed: bool, age: int = 0) -> None:
    """`age` is how long ago the ending was. Raises DamagedCode, UnknownEdition or Declined."""
    linked_puzzle(code)
    allowances.own_puzzles.spend(caller.token_hash)
    with holding_own_player(caller) as player:
        created = max(0, clock.now() - age)
        add_rows(player.id, [models.OwnPuzzle(code=code, created=created, dismissed=dismissed)])


def add_rows(player_id: int, rows: list[models.OwnPuzzle]) -> None:
    """Call it in a transaction. Beyond the limit, the oldest go.

    A puzzle keeps its earliest time and any dismissal, whichever arrives first.
    """
    own = rows_of(player_id)
    joined: dict[str, models.OwnPuzzle] = {}
    for row in [*own.filter(code__in=[row.code for row in rows]), *rows]:
        other = joined.get(row.code, row)
        created, dismissed = min(row.created, other.created), row.dismissed or other.dismissed
        joined[row.code] = models.OwnPuzzle(
            player_id=player_id, code=row.code, created=created, dismissed=dismissed
        )
    models.OwnPuzzle.objects.bulk_create(
        joined.values(),
        update_conflicts=True,
        update_fields=["created", "dismissed"],
        unique_fields=["player", "code"],
    )
    own.filter(pk__in=list(own.values_list("pk", flat=True)[sizes.OWN_PUZZLES_KEPT :])).delete()

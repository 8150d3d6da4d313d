"""How much a player keeps, and the limits on it. Being over one stops growth, and nothing else."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from game import models
from game.errors import Declined
from game.formats import counted, plural_lazy
from game.limits import sizes
from game.store.database import sql

_UPDATE = (
    "UPDATE game_player SET commands=fresh.column2,touched=fresh.column3 "
    "FROM (VALUES {rows}) AS fresh WHERE id=fresh.column1"
)


class StorageFull(Declined):
    pass


@dataclass(slots=True)
class Totals:
    """`models.Player` explains the fields."""

    commands: int
    touched: int


def add_up(player_id: int) -> Totals:
    statement = "SELECT coalesce(sum(seq),0),coalesce(max(touched),0) FROM game_run WHERE player_id=%s"
    return Totals(*map(int, sql.fetch(statement, [player_id])[0]))


def write_totals(totals: Mapping[int, Totals]) -> None:
    sql.with_rows(_UPDATE, [(player_id, each.commands, each.touched) for player_id, each in totals.items()])


def count_runs(player_id: int) -> int:
    return models.Run.objects.filter(player_id=player_id).count()


def revisions_of(player_id: int) -> set[str]:
    runs = models.Run.objects.filter(player_id=player_id)
    return set(runs.values_list("edition_id", flat=True).distinct())


def check_commands(total: int) -> None:
    if total > sizes.COMMANDS_PER_PLAYER:
        problem = plural_lazy(
            "The limit is %(count)s saved move for one player. Export your data and delete it to make room.",
            "The limit is %(count)s saved moves for one player. Export your data and delete it to make room.",
        )
        raise StorageFull(counted(problem, sizes.COMMANDS_PER_PLAYER))


def check_runs(total: int) -> None:
    if total > sizes.RUNS_PER_PLAYER:
        problem = plural_lazy(
            "The limit is %(count)s game for one player. Export your data and delete it to make room.",
            "The limit is %(count)s games for one player. Export your data and delete it to make room.",
        )
        raise StorageFull(counted(problem, sizes.RUNS_PER_PLAYER))


def check_revisions(held: Collection[str], added: Collection[str]) -> None:
    if len({*held, *added}) > max(len(held), sizes.REVISIONS_PER_PLAYER):
        problem = plural_lazy(
            "The limit is %(count)s edition for one player. Export your data and delete it to make room.",
            "The limit is %(count)s editions for one player. Export your data and delete it to make room.",
        )
        raise StorageFull(counted(problem, sizes.REVISIONS_PER_PLAYER))


def check_new_run(player_id: int, revision: str) -> None:
    statement = (
        "SELECT count(*),EXISTS(SELECT 1 FROM game_run WHERE edition_id=%s AND player_id=%s) "
        "FROM game_run WHERE player_id=%s"
    )
    ((runs, has_revision),) = sql.fetch(statement, [revision, player_id, player_id])
    check_runs(runs + 1)
    if runs >= sizes.REVISIONS_PER_PLAYER and not has_revision:
        check_revisions(revisions_of(player_id), [revision])

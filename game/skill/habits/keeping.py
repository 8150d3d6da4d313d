"""The games that wait to be judged, and the reports that are kept."""

from collections.abc import Collection, Iterable
from typing import Any

import msgspec
from django.db.models import F, QuerySet

from game import models
from game.limits import reports as limits
from game.players.devices import holding_player
from game.skill.habits.reports import Report, check
from game.store import log
from game.store.editions import edition_at
from game.store.players import PlayerRef
from game.store.setups import IS_GAME


class GameMovedOn(LookupError):
    """The player has no such game, or it does not stand at the ending that was judged."""


def reports_of(player_id: int) -> QuerySet[models.GameReport]:
    """The latest game first."""
    return models.GameReport.objects.filter(run__player_id=player_id).order_by("-run__created", "-run_id")


def _finished_games(player_id: int) -> QuerySet[models.Run]:
    """A copy is left out, since its first moves would count twice."""
    games = models.Run.objects.filter(IS_GAME, player_id=player_id, over=True, forked_at=0)
    return games.filter(seq__range=(1, limits.LONGEST_LOG)).order_by("-created", "-pk")


def waiting_games(player_id: int) -> QuerySet[models.Run]:
    latest = list(_finished_games(player_id).values_list("pk", flat=True)[: limits.GAMES_CAUGHT_UP])
    return _finished_games(player_id).filter(pk__in=latest).exclude(report__seq=F("seq"))


def next_game(player: PlayerRef | None, passed_over: Collection[str]) -> dict[str, Any] | None:
    """All that a browser needs to judge the latest game that waits."""
    run = waiting_games(player.id).exclude(uuid__in=passed_over).first() if player else None
    if not run:
        return None
    commands = [
        {"seq": command.seq, "op": command.op}
        | ({"slot": command.slot, "row": command.row, "col": command.col} if command.placement else {})
        for command in log.stream_commands(run.pk, run.seq)
    ]
    rules = msgspec.to_builtins(edition_at(run.revision).rules)
    about = {"run": run.uuid, "seq": run.seq, "revision": run.revision, "mode": run.mode, "seed": run.seed}
    return about | {"rules": rules, "log": commands}


def keep(token_hash: str, report: Report) -> None:
    """Raises GameMovedOn or FaultyReport."""
    with holding_player(token_hash) as player:
        run = _finished_games(player.id).filter(uuid=report.run, seq=report.seq).first() if player else None
        if not run:
            raise GameMovedOn
        check(report, edition_at(run.revision))
        write([row_for(run.pk, report)])
        models.GameReport.objects.filter(pk__in=beyond_limit(run.player_id)).delete()


def row_for(run_id: int, report: Report) -> models.GameReport:
    habits = msgspec.json.encode(report.habits).decode()
    return models.GameReport(
        run_id=run_id, seq=report.seq, accuracy=report.accuracy, hands=report.hands, habits=habits
    )


def write(rows: Iterable[models.GameReport]) -> None:
    fields = ["seq", "accuracy", "hands", "habits"]
    models.GameReport.objects.bulk_create(
        rows, update_conflicts=True, update_fields=fields, unique_fields=["run"]
    )


def beyond_limit(player_id: int) -> list[int]:
    return list(reports_of(player_id).values_list("pk", flat=True)[limits.REPORTS_KEPT :])

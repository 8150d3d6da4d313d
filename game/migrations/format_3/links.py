"""A link keeps its own name, and a challenge says how its score was made."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db import models

_HOW = ("practice", "assisted", "first_score", "first_assisted")


class _Moment(NamedTuple):
    score: int
    practice: bool
    assisted: bool
    first_ending: bool = False
    at: int = 0


def _moments(commands: Any, run: Any) -> Iterator[_Moment]:
    """How a run stood at its start and after each command. The log has each placement's points."""
    scores, practice, assisted = [0], run.born_practice, False
    yield _Moment(0, practice, assisted)
    log = commands.filter(run_id=run.pk).order_by("seq")
    for op, points, made_practice, first_ending, at in log.values_list(
        "op", "points", "made_practice", "first_ending", "at"
    ):
        if op in ("place", "redo"):
            scores.append(scores[-1] + points)
        elif op == "undo":
            scores = scores[:-1] or [0]
        elif op == "restart":
            scores = [0]
        practice = practice or made_practice or op == "restart"
        assisted = assisted or op in ("undo", "hint")
        yield _Moment(scores[-1], practice, assisted, first_ending, at)


def fill_in_links(apps: Any, schema_editor: Any) -> None:
    shares, taken, players, runs, commands = (
        apps.get_model("game", name).objects.using(schema_editor.connection.alias)
        for name in ("Share", "TakenChallenge", "Player", "Run", "Command")
    )
    shares.update(name=models.Subquery(players.filter(runs=models.OuterRef("run_id")).values("name")[:1]))
    doubtful = models.Q(run__practice=True) | models.Q(run__assisted=True)
    for share in shares.filter(doubtful, kind="challenge").select_related("run__edition"):
        run = share.run
        shared = next((each for each in _moments(commands, run) if each.score == share.score), None)
        if shared is None or not (shared.practice or shared.assisted):
            continue
        share.practice, share.assisted = shared.practice, shared.assisted
        tries = runs.filter(player_id=run.player_id, seed=run.seed, setup="", edition__slug=run.edition.slug)
        endings = [moment for each in tries for moment in _moments(commands, each) if moment.first_ending]
        first = min(endings, key=lambda moment: moment.at, default=None)
        if first and not first.practice and first.at <= shared.at and first[:3] != shared[:3]:
            share.first_score, share.first_assisted = first.score, first.assisted
        how = {field: getattr(share, field) for field in _HOW}
        shares.filter(pk=share.pk).update(**how)
        taken.filter(share_id=share.pk, score=share.score).update(**how)

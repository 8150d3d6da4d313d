"""What the core asks of shared links, and of the challenges that a player has taken up."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import msgspec
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from game import models
from game.limits import sizes
from game.live import hub
from game.play.messages import Name, Seed
from game.store.editions import slug_at
from game.store.kinds import Feature
from game.store.steps import in_groups
from game.store.tasks import HeldTask
from game.together.share.service import WATCH, share_topic


class _SavedChallenge(msgspec.Struct):
    edition: Name
    seed: Seed
    score: Annotated[int, msgspec.Meta(ge=0, le=2**53)]


class _Saved(msgspec.Struct):
    challenges: list[_SavedChallenge] = []


class SharedLinks(Feature):
    def export(self, player_id: int) -> dict[str, Any]:
        shares = models.Share.objects.filter(run__player_id=player_id).order_by("id")
        taken = _taken_by(player_id).order_by("id").values_list("slug", "seed", "score")
        return {
            "links": [{"kind": kind, "run": run} for kind, run in shares.values_list("kind", "run__uuid")],
            "challenges": [_SavedChallenge(*fields) for fields in taken],
        }

    def stage_import(self, saved: Mapping[str, Any], task: HeldTask) -> None:
        """Links belong to their own server, so only the scores to beat come along."""
        for some in in_groups(msgspec.convert(saved, _Saved).challenges[: sizes.RUNS_PER_PLAYER]):
            rows = [
                models.TakenChallenge(
                    player_id=task.player_id, slug=each.edition, seed=each.seed, score=each.score
                )
                for each in some
            ]
            with task.step():
                models.TakenChallenge.objects.bulk_create(rows, ignore_conflicts=True)

    def merge(self, task: HeldTask, target_id: int) -> None:
        is_held = Exists(_taken_by(target_id).filter(slug=OuterRef("slug"), seed=OuterRef("seed")))
        room = max(0, sizes.RUNS_PER_PLAYER - _taken_by(target_id).count())
        for some in in_groups(
            list(_taken_by(task.player_id).exclude(is_held).values_list("pk", flat=True)[:room])
        ):
            with task.step():
                models.TakenChallenge.objects.filter(pk__in=some).update(player_id=target_id)

    def note_runs_replaced(self, kept_by_dropped: Mapping[int, int]) -> None:
        """The links already sent out go on working."""
        for share in models.Share.objects.filter(run_id__in=kept_by_dropped):
            kept = kept_by_dropped[share.run_id]
            if not models.Share.objects.filter(run_id=kept, kind=share.kind).exists():
                models.Share.objects.filter(pk=share.pk).update(run_id=kept)

    def note_deletion(self, player_id: int) -> None:
        for share in models.Share.objects.filter(run__player_id=player_id, watchers__isnull=False).distinct():
            hub.announce_on_commit(share_topic(share))

    def leftovers(self, now: int, old: int) -> dict[str, QuerySet[Any]]:
        tries = models.Run.objects.filter(player=OuterRef("player"), seed=OuterRef("seed"), setup="")
        return {
            "watchers who have left": models.Watcher.objects.filter(expires__lte=now),
            "challenges that were never tried": models.TakenChallenge.objects.filter(
                ~Exists(tries), created__lt=old
            ),
        }

    def badges(self, runs: Sequence[models.Run]) -> Mapping[int, str]:
        taken = _taken_by(runs[0].player_id if runs else 0).filter(seed__in=[run.seed for run in runs])
        deals = set(taken.values_list("slug", "seed"))
        return {
            # Translators: a noun: a badge on a game that began from a challenge link.
            run.pk: _("Challenge")
            for run in runs
            if not (run.kind or run.setup) and (slug_at(run.revision), run.seed) in deals
        }

    def page_extras(self, run: models.Run) -> dict[str, Any]:
        extras: dict[str, Any] = {"isWatched": True} if run.shares.filter(kind=WATCH).exists() else {}
        taken = _taken_by(run.player_id).filter(slug=slug_at(run.revision), seed=run.seed)
        if not (run.kind or run.setup) and (
            challenge := taken.values_list("score", "share__run__player__name").first()
        ):
            extras |= {"target": challenge[0], "challenger": challenge[1] or ""}
        return extras


def _taken_by(player_id: int) -> QuerySet[models.TakenChallenge]:
    return models.TakenChallenge.objects.filter(player_id=player_id)

"""What the core asks of shared links, and of the challenges that a player has taken up."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any

import msgspec
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from game import models
from game.limits import challenges as limits
from game.limits import sizes
from game.live import hub
from game.play.messages import Name, Seed
from game.rules.match import MOST_HANDS
from game.rules.run import Refused
from game.store.database.snapshot import snapshot
from game.store.database.steps import in_groups
from game.store.editions import slug_at
from game.store.kinds import Feature, StandIn
from game.store.matches import read_match
from game.store.setups import IS_GAME
from game.store.tasks import HeldTask
from game.together.share import answers, first_results, recordings, scores
from game.together.share.pages import challenge_extras, watch_feed, watchers_feed
from game.together.share.service import CHALLENGE, RENAMED, REVOKED, WATCH, marks_of, share_topic


class _SavedChallenge(scores.Score, kw_only=True):
    edition: Name
    seed: Seed
    hands: Annotated[int, msgspec.Meta(ge=0, le=MOST_HANDS)] = 0


class _Saved(msgspec.Struct):
    challenges: list[_SavedChallenge] = []


class SharedLinks(Feature):
    urls = "game.together.share.urls"
    stand_ins = (StandIn(r"challenge/[\w-]+/"),)
    feeds = (watch_feed, watchers_feed)
    needs_together = True

    news = staticmethod(answers.news)
    note_ending = staticmethod(answers.note_ending)
    note_late_help = staticmethod(answers.note_late_help)

    def export(self, player_id: int) -> dict[str, Any]:
        shares = models.Share.objects.filter(run__player_id=player_id).order_by("id")
        taken = _taken_by(player_id).order_by("id")
        return {
            "links": [
                {"kind": kind, "run": run, "name": name}
                for kind, run, name in shares.values_list("kind", "run__uuid", "name")
            ],
            "challenges": [
                _SavedChallenge(
                    edition=each.slug, seed=each.seed, hands=each.hands, **scores.columns_of(each)
                )
                for each in taken
            ],
        } | ({"answers": given} if (given := answers.export(player_id)) else {})

    def stage_import(self, saved: Mapping[str, Any], task: HeldTask) -> None:
        """Links belong to their own server, so only the scores to beat come along."""
        for some in in_groups(msgspec.convert(saved, _Saved).challenges[: sizes.RUNS_PER_PLAYER]):
            rows = [
                models.TakenChallenge(
                    player_id=task.player_id,
                    slug=each.edition,
                    seed=each.seed,
                    hands=each.hands,
                    **scores.columns_of(each),
                )
                for each in some
            ]
            with task.step():
                models.TakenChallenge.objects.bulk_create(rows, ignore_conflicts=True)

    def merge(self, task: HeldTask, target_id: int) -> None:
        """Of two challenges on one deal, the player's own stays, unless only the other has a first result."""
        answers.merge(task, target_id)
        same_deal = {"slug": OuterRef("slug"), "seed": OuterRef("seed")}
        only_practice = {"practice": True, "first_score": None}
        is_outdone = Exists(_taken_by(task.player_id).filter(**same_deal).exclude(**only_practice))
        outdone = _taken_by(target_id).filter(is_outdone, **only_practice)
        for some in in_groups(list(outdone.values_list("pk", flat=True))):
            with task.step():
                models.TakenChallenge.objects.filter(pk__in=some).delete()
        is_held = Exists(_taken_by(target_id).filter(**same_deal))
        room = max(0, sizes.RUNS_PER_PLAYER - _taken_by(target_id).count())
        for some in in_groups(
            list(
                _taken_by(task.player_id).exclude(is_held).order_by("pk").values_list("pk", flat=True)[:room]
            )
        ):
            with task.step():
                models.TakenChallenge.objects.filter(pk__in=some).update(player_id=target_id)

    def note_runs_replaced(self, kept_by_dropped: Mapping[int, int]) -> None:
        """The links already sent out go on working."""
        first_results.follow_kept_copies(models.Answer.objects.all(), kept_by_dropped)
        for share in models.Share.objects.filter(run_id__in=kept_by_dropped):
            kept = kept_by_dropped[share.run_id]
            if not models.Share.objects.filter(run_id=kept, kind=share.kind).exists():
                models.Share.objects.filter(pk=share.pk).update(run_id=kept)

    def note_deletion(self, player_id: int) -> None:
        answers.note_deletion(player_id)
        for share in models.Share.objects.filter(run__player_id=player_id, watchers__isnull=False).distinct():
            hub.announce_on_commit(share_topic(share))

    def revoke_again(self, kind: str, player_ids: Sequence[int], marks: set[str]) -> None:
        answers.revoke_again(kind, player_ids, marks)
        if kind not in (REVOKED, RENAMED):
            return
        theirs = models.Share.objects.filter(run__player_id__in=player_ids)
        meant = [share.pk for share in theirs.select_related("run") if marks.intersection(marks_of(share))]
        if kind == REVOKED:
            theirs.filter(pk__in=meant).delete()
        else:
            theirs.filter(pk__in=meant).update(name="")

    def leftovers(self, now: int, old: int) -> dict[str, QuerySet[Any]]:
        tries = models.Run.objects.filter(IS_GAME, player=OuterRef("player"), seed=OuterRef("seed"))
        return {
            "answers to links that were never finished": models.Answer.objects.filter(
                ended=0, is_withdrawn=False, created__lt=now - limits.UNFINISHED_KEPT_MS
            ),
            "watchers who have left": models.Watcher.objects.filter(expires__lte=now),
            "challenges that were never tried": models.TakenChallenge.objects.filter(
                ~Exists(tries), created__lt=old
            ),
        }

    def audit(self) -> Iterator[str]:
        yield from first_results.audit(models.Answer.objects.all())
        shares = models.Share.objects.filter(kind=CHALLENGE, run__player__is_busy=False)
        for share_id in list(shares.order_by("id").values_list("pk", flat=True)):
            # A log that does not replay is reported with its player.
            with snapshot(), suppress(Refused):
                for share in shares.filter(pk=share_id).select_related("run__edition"):
                    for problem in scores.differences(share):
                        yield f"player {share.run.player_id}, run {share.run.uuid}: {problem}"

    def badges(self, runs: Sequence[models.Run]) -> Mapping[int, str]:
        taken = _taken_by(runs[0].player_id if runs else 0).filter(seed__in=[run.seed for run in runs])
        deals = set(taken.values_list("slug", "seed"))
        return {
            # Translators: a noun: a badge on a game that began from a challenge link.
            run.pk: _("Challenge")
            for run in runs
            if recordings.may_be_challenge(run) and (slug_at(run.revision), run.seed) in deals
        }

    def page_extras(self, run: models.Run) -> dict[str, Any]:
        extras: dict[str, Any] = {"isWatched": True} if run.shares.filter(kind=WATCH).exists() else {}
        if recordings.may_be_challenge(run) and (challenge := _challenge_in(run)):
            name = challenge.share.name if challenge.share else ""
            extras |= challenge_extras(challenge, name, run, run.player_id)
            extras |= answers.report_extras(challenge.share, run.player_id) if challenge.share else {}
        return extras


def _challenge_in(run: models.Run) -> models.TakenChallenge | None:
    """Several links can share a deal, and a match must not get the name of another's sender."""
    taken = _taken_by(run.player_id).filter(slug=slug_at(run.revision), seed=run.seed).select_related("share")
    if not run.match:
        return taken.first()
    score = read_match(run.match).rival_score
    if challenge := taken.filter(score=score).first():
        return challenge
    answered = models.Answer.objects.filter(player_id=run.player_id, seed=run.seed, target=score)
    answer = answered.select_related("share").first()
    columns = scores.columns_of(answer.share) | {"score": score} if answer else {}
    return models.TakenChallenge(share=answer.share, **columns) if answer else None


def _taken_by(player_id: int) -> QuerySet[models.TakenChallenge]:
    return models.TakenChallenge.objects.filter(player_id=player_id)

"""The results that go back to a link's sender, and what each taker lets them see."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from game import clock, models
from game.caller import Caller
from game.errors import Declined
from game.formats import figure, isolated
from game.limits import challenges as limits
from game.live import hub
from game.players.bars import refuse_if_barred, why_barred
from game.players.devices import holding_own_player
from game.players.names import checked_name
from game.rules.run import Run
from game.store.database.steps import in_groups
from game.store.news import MOST_NEWS, NewsItem, NewsReader, news_topic
from game.store.records import has_finished
from game.store.site import revocations
from game.store.tasks import HeldTask
from game.together.share import first_results, recordings
from game.together.share.scores import Result

LISTED = 20
# What a restore must do again, by the kind of its note.
_WITHDRAWN, _RENAMED = "withdrawn answer", "renamed answer"
_REVOCATIONS: dict[str, dict[str, object]] = {
    _WITHDRAWN: {"name": "", "is_withdrawn": True},
    _RENAMED: {"name": ""},
}


def shown() -> QuerySet[models.Answer]:
    """Those that their links' senders see."""
    return models.Answer.objects.filter(is_withdrawn=False, player__bar=None)


def will_report(share: models.Share, player_id: int | None) -> bool:
    """Whether playing the link now sends a result back. One who has met its game before must choose to."""
    if player_id is None:
        return _has_room(share)
    deal = {"slug": share.run.edition.slug, "seed": share.run.seed}
    has_taken = models.TakenChallenge.objects.filter(player_id=player_id, **deal).exists()
    has_met = has_taken or has_finished((player_id, share.run.edition.slug), share.run.seed)
    return not has_met and _may_answer(share, player_id)


def _has_room(share: models.Share) -> bool:
    return share.answers.count() < limits.ANSWERS_PER_LINK


def _may_answer(share: models.Share, player_id: int) -> bool:
    return player_id != share.run.player_id and not why_barred(player_id) and _has_room(share)


def terms_of(share: models.Share, player_id: int) -> dict[str, int]:
    """An answer's `target` and `hands`."""
    if match := recordings.match_for(share, player_id):
        return {"target": match.rival_score, "hands": match.hands}
    return {"target": share.score if share.first_score is None else share.first_score, "hands": 0}


def begin(share: models.Share, player_id: int) -> None:
    """For a player who has been told. Call it with their lock."""
    if _may_answer(share, player_id) and not share.answers.filter(player_id=player_id).exists():
        deal = {"edition_id": share.run.revision, "seed": share.run.seed}
        answer = share.answers.create(
            player_id=player_id, created=clock.now(), **deal, **terms_of(share, player_id)
        )
        first_results.catch_up(answer)
        _tell_sender(share.run.player_id)


def send(share: models.Share, caller: Caller, typed_name: str) -> None:
    """The taker chooses to show their result, under this name or none."""
    with holding_own_player(caller) as player:
        refuse_if_barred(player.id)
        name = checked_name(typed_name, player.id)
        if player.id == share.run.player_id:
            raise Declined(_("This is your own challenge."))
        begin(share, player.id)
        answer = share.answers.filter(player_id=player.id).first()
        if answer is None:
            raise Declined(_("This link can take no more results."))
        if answer.name not in ("", name):
            revocations.note(_RENAMED, player.id, revocations.mark_of(share.token))
        share.answers.filter(pk=answer.pk).update(name=name, is_withdrawn=False)
        _tell_sender(share.run.player_id)


def withdraw(share: models.Share, caller: Caller) -> None:
    with holding_own_player(caller) as player:
        begin(share, player.id)  # The page's own request to take the challenge may still be on its way.
        revocations.note(_WITHDRAWN, player.id, revocations.mark_of(share.token))
        share.answers.filter(player_id=player.id).update(**_REVOCATIONS[_WITHDRAWN])
        _tell_sender(share.run.player_id)


def _tell_sender(player_id: int) -> None:
    hub.announce_on_commit(news_topic(player_id))


def _tell_senders(answers: QuerySet[models.Answer]) -> None:
    for sender in set(answers.values_list("share__run__player_id", flat=True)):
        _tell_sender(sender)


def report_extras(share: models.Share, player_id: int | None, *, is_told: bool = False) -> dict[str, Any]:
    """What the taker's game page needs to say, and to change, what the sender sees."""
    answer = share.answers.filter(player_id=player_id or 0).first()
    if not (answer or is_told or (player_id and _may_answer(share, player_id))):
        return {}
    suggested = models.Player.objects.filter(pk=player_id or 0).values_list("name", flat=True).first()
    report = {
        "address": reverse("answer-challenge", args=[share.token]),
        "isShown": not answer.is_withdrawn if answer else is_told,
        "name": answer.name if answer else "",
        "suggestion": suggested or "",
    }
    return {"report": report}


def result_of(answer: models.Answer) -> Result:
    return Result(answer.score, answer.practice, answer.assisted)


def outcome_words(answer: models.Answer) -> str:
    """As its link's sender reads it."""
    if answer.score == answer.target:
        verdict = _("You tied at %(yours)s.")
    elif answer.score > answer.target:
        verdict = _("They won, %(theirs)s to %(yours)s.")
    else:
        verdict = _("You won, %(yours)s to %(theirs)s.")
    scores = {"yours": figure(answer.target), "theirs": figure(answer.score)}
    return f"{verdict % scores} {first_results.their_help(result_of(answer))}".strip()


def listed(share: models.Share) -> dict[str, Any]:
    ended = shown().filter(share=share, ended__gt=0)
    latest = [
        {"name": each.name, "outcome": outcome_words(each)}
        for each in ended.order_by("-heard", "-pk")[:LISTED]
    ]
    playing = shown().filter(share=share, ended=0).count()
    return {"latest": latest, "earlier": ended.count() - len(latest), "playing": playing}


def news(reader: NewsReader) -> list[NewsItem]:
    answers = shown().filter(share__run__player_id=reader.player.id, ended__gt=0, heard__gte=reader.since)
    return [
        NewsItem(
            each.heard,
            f"{_who_took_it(each)} {outcome_words(each)}",
            "share",
            address=reverse("share", args=[each.share.run.uuid]),
        )
        for each in answers.select_related("share__run").order_by("-heard")[:MOST_NEWS]
    ]


def _who_took_it(answer: models.Answer) -> str:
    if not answer.name:
        return _("Someone took your challenge.")
    return _("%(name)s took your challenge.") % {"name": isolated(answer.name)}


def note_ending(run_id: int, run: Run, at: int) -> None:
    if decided := first_results.note_ending(models.Answer.objects.all(), run_id, run, at):
        _tell_senders(models.Answer.objects.filter(pk__in=[each.pk for each in decided]))


def note_late_help(player_id: int, seed: int, at: int) -> None:
    if changed := first_results.note_late_help(models.Answer.objects.all(), player_id, seed, at):
        _tell_senders(models.Answer.objects.filter(pk__in=[each.pk for each in changed]))


def export(player_id: int) -> list[dict[str, Any]]:
    own = models.Answer.objects.filter(player_id=player_id, is_withdrawn=False).order_by("pk")
    return [
        first_results.exported(each, result_of(each)) | {"target": each.target, "name": each.name}
        for each in own
    ]


def merge(task: HeldTask, target_id: int) -> None:
    """Of two answers to one link, the first to end stays. It is private if either was."""
    answers = models.Answer.objects
    for some in in_groups(list(answers.filter(player_id=task.player_id).values_list("pk", flat=True)), 20):
        with task.step():
            for incoming in answers.filter(pk__in=some):
                both = [*answers.filter(player_id=target_id, share_id=incoming.share_id), incoming]
                kept = min(both, key=lambda each: (not each.ended, each.ended))
                answers.filter(pk__in=[each.pk for each in both]).exclude(pk=kept.pk).delete()
                is_withdrawn = any(each.is_withdrawn for each in both)
                name = "" if is_withdrawn else kept.name or max(each.name for each in both)
                answers.filter(pk=kept.pk).update(player_id=target_id, is_withdrawn=is_withdrawn, name=name)
    with task.step():
        answers.filter(player_id=target_id, share__run__player_id=target_id).delete()
    for some_open in in_groups(list(answers.filter(player_id=target_id, ended=0)), 20):
        with task.step():
            for answer in some_open:
                first_results.catch_up(answer)


def note_deletion(player_id: int) -> None:
    own = models.Answer.objects.filter(player_id=player_id)
    _tell_senders(own)
    own.update(**_REVOCATIONS[_WITHDRAWN])


def revoke_again(kind: str, player_ids: Sequence[int], marks: set[str]) -> None:
    if kind in _REVOCATIONS:
        theirs = models.Answer.objects.filter(player_id__in=player_ids)
        tokens = theirs.values_list("pk", "share__token")
        meant = [pk for pk, token in tokens if revocations.mark_of(token) in marks]
        theirs.filter(pk__in=meant).update(**_REVOCATIONS[kind])

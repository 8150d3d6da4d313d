"""A day's ranking, and posting to it."""

from collections.abc import Sequence
from datetime import date

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _

from game import models
from game.caller import Caller
from game.errors import Declined
from game.live import hub
from game.players.bars import why_barred
from game.players.devices import holding_player
from game.players.names import given_name
from game.store.database.steps import in_order
from game.store.players import PlayerRef, find_player
from game.store.site import revocations
from game.together.daily import deals
from game.together.daily.attempts import attempts_of, ranking_topic, result_of_day, standing_by_day

DAYS_LISTED = 14
# What a restore must do again to an entry, by the kind of its note.
_REVOCATIONS: dict[str, dict[str, object]] = {
    "renamed entry": {"name": ""},
    "withdrawn entry": {"name": "", "posted": False},
    "removed entry": {"name": "", "posted": False, "removed": True},
}


def why_unranked(attempt: models.Attempt) -> str:
    """Why a try that has ended cannot be posted, or ""."""
    if attempt.removed:
        return _("The site’s owner has removed this entry.")
    if reason := why_barred(attempt.player_id):
        return reason
    if attempt.imported:
        return _("This game came from a file, so it stays out of the ranking.")
    if not attempt.is_clean:
        return _("Only a first try with no undo, hint or restart can go in the ranking.")
    return "" if deals.is_ranking_open(attempt.daily) else _("This day’s ranking has closed.")


def post(daily: models.Daily, caller: Caller, typed_name: str | None, shown_name: str | None) -> None:
    _postable(daily, find_player(caller.token_hash))
    name = given_name(typed_name, shown_name, caller)
    with holding_player(caller.token_hash) as player:
        attempt = _postable(daily, player)
        if typed_name is not None or shown_name is not None or not attempt.posted:
            if attempt.name not in ("", name):
                _note("renamed entry", attempt)
            models.Attempt.objects.filter(pk=attempt.pk).update(posted=True, name=name)
    hub.announce(ranking_topic(daily))


def _postable(daily: models.Daily, player: PlayerRef | None) -> models.Attempt:
    attempt = result_of_day(daily, player)
    if attempt is None or not attempt.ended:
        raise Declined(_("Finish this day’s game first."))
    if problem := why_unranked(attempt):
        raise Declined(problem)
    return attempt


def withdraw(daily: models.Daily, caller: Caller) -> None:
    """Even once the ranking has closed."""
    with holding_player(caller.token_hash) as player:
        _take_off("withdrawn entry", attempts_of(player).filter(daily=daily))
    hub.announce(ranking_topic(daily))


def remove_entry(attempt_id: int) -> int:
    """For the host. Returns how many it took off their ranking."""
    with in_order():
        return _take_off("removed entry", models.Attempt.objects.filter(pk=attempt_id))


def _take_off(kind: str, attempts: QuerySet[models.Attempt]) -> int:
    entries = attempts.filter(posted=True)
    for entry in entries:
        _note(kind, entry)
    return entries.update(**_REVOCATIONS[kind])


def _note(kind: str, entry: models.Attempt) -> None:
    revocations.note(kind, entry.player_id, _mark_of(entry))


def _mark_of(attempt: models.Attempt) -> str:
    return revocations.mark_of(attempt.daily.slug, attempt.daily.day)


def revoke_again(kind: str, player_ids: Sequence[int], marks: set[str]) -> None:
    if kind in _REVOCATIONS:
        theirs = models.Attempt.objects.filter(player_id__in=player_ids)
        meant = [each.pk for each in theirs.select_related("daily") if _mark_of(each) in marks]
        theirs.filter(pk__in=meant).update(**_REVOCATIONS[kind])


def entries_of(daily: models.Daily) -> QuerySet[models.Attempt]:
    """The best first; of equal scores, the earlier."""
    return daily.attempts.filter(posted=True).order_by("-score", "ended", "id")


def days_before(slug: str, day: date, player: PlayerRef | None) -> list[tuple[date, int | None, int | None]]:
    """Each earlier day with its top score and the player's own."""
    top = (
        models.Attempt.objects.filter(daily=OuterRef("pk"), posted=True)
        .order_by("-score")
        .values("score")[:1]
    )
    dealt = deals.own_dailies().filter(slug=slug, day__lt=day).order_by("-day")
    tops = dict(dealt.values_list("day", Subquery(top))[:DAYS_LISTED])
    ended = attempts_of(player).filter(daily__slug=slug, daily__day__lt=day, ended__gt=0)
    latest = standing_by_day(ended.order_by("-daily__day", "ended")[: 3 * DAYS_LISTED])
    own = {attempt.daily.day: attempt.score for attempt in latest}
    return [(each, tops.get(each), own.get(each)) for each in sorted(tops | own, reverse=True)[:DAYS_LISTED]]

"""Making, finding and revoking links."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from game import clock, models
from game.caller import Caller
from game.errors import Declined
from game.live import hub
from game.players.bars import refuse_if_barred
from game.players.devices import holding_own_player
from game.store.database.steps import in_order
from game.store.players import PlayerRef, holding, lock_players
from game.store.records import has_finished
from game.store.site import revocations
from game.store.storage import check_runs
from game.store.tasks import State
from game.together.daily.deals import daily_on_deal
from game.together.share import answers, scores

CHALLENGE, WATCH = KINDS = ("challenge", "watch")
REVOKED, RENAMED = "revoked link", "renamed link"


def find_share(kind: str, token: str) -> models.Share | None:
    return (
        models.Share.objects.filter(kind=kind, token=token, run__player__bar=None)
        .exclude(run__player__task__state=State.DELETING)
        .select_related("run__player", "run__edition")
        .first()
    )


def hides_score(run: models.Run) -> bool:
    return run.mode == "zen"


def can_challenge(run: models.Run) -> bool:
    """A run with a goal has no score to beat, and nor has Zen."""
    return not run.has_goal and not hides_score(run) and not _is_live_daily(run)


def _is_live_daily(run: models.Run) -> bool:
    """Whether anyone can still play its deal for that date."""
    daily = daily_on_deal(run)
    return daily is not None and daily.is_under_way


def share_run(run: models.Run, kind: str, name: str, *, renames: bool = False) -> None:
    """Makes the link if there is none. A challenge takes the run's score as it is now."""
    if kind == CHALLENGE and run.has_goal:
        raise Declined(_("A puzzle has no score to beat. Send the puzzle’s own link instead."))
    if kind == CHALLENGE and hides_score(run):
        raise Declined(_("A Zen game has no score to beat."))
    if kind == CHALLENGE and not can_challenge(run):
        raise Declined(_("Today’s game has no challenge link. Share your result instead."))
    score = scores.columns_of(scores.score_of(run)) if kind == CHALLENGE else {"score": run.score}
    named = score | {"name": name}
    with holding(partial(lock_players, [run.player_id])):
        refuse_if_barred(run.player_id)
        if renames:
            _note_renaming(run, name, [kind])
        share, _is_new = models.Share.objects.update_or_create(
            run=run, kind=kind, defaults=named if renames else score, create_defaults=named
        )
    hub.announce(share_topic(share))


def name_to_offer(run: models.Run) -> str:
    """That of the run's newest link. With no link, the one that any name field suggests."""
    newest = run.shares.order_by("-id").first()
    return newest.name if newest else run.player.name


def rename_links(run: models.Run, name: str) -> None:
    with in_order():
        _note_renaming(run, name, KINDS)
        run.shares.update(name=name)
    for share in run.shares.filter(kind=WATCH):
        hub.announce(share_topic(share))


def revoke(run: models.Run, kind: str) -> None:
    for share in run.shares.filter(kind=kind):
        topic = share_topic(share)
        with in_order():
            revocations.note(REVOKED, run.player_id, *marks_of(share))
            share.delete()
        hub.announce(topic)


def _note_renaming(run: models.Run, name: str, kinds: Sequence[str]) -> None:
    for share in run.shares.filter(kind__in=kinds).exclude(name__in=("", name)):
        revocations.note(RENAMED, run.player_id, *marks_of(share))


def marks_of(share: models.Share) -> tuple[str, str]:
    """The first also fits the run's earlier links, and the second survives a merge that renames the run."""
    return revocations.mark_of(share.run.uuid, share.kind), revocations.mark_of(share.token)


def share_topic(share: models.Share) -> str:
    return f"share:{share.pk}"


def spoiled_daily(run: models.Run, viewer: PlayerRef | None) -> models.Daily | None:
    """The daily deal that this viewer must finish before seeing the run, if any."""
    if viewer and viewer.id == run.player_id:
        return None
    daily = daily_on_deal(run)
    return None if daily is None or (viewer and has_finished((viewer.id, daily.slug), daily.seed)) else daily


def find_watchable(token: str, viewer: PlayerRef | None) -> models.Share | None:
    share = find_share(WATCH, token)
    return None if share is None or spoiled_daily(share.run, viewer) else share


def find_challenge(token: str) -> models.Share | None:
    """One that was once made on a Zen game still gives its pieces, but no score."""
    share = find_share(CHALLENGE, token)
    return share if share and not share.run.has_goal and not _is_live_daily(share.run) else None


def take_challenge(share: models.Share, caller: Caller, *, is_told: bool) -> None:
    """Remembers the score to beat, for when the run is opened at another address.

    The result goes back to the sender only if the page has told the player that it will.
    """
    if hides_score(share.run):
        return
    deal: dict[str, Any] = {"slug": share.run.edition.slug, "seed": share.run.seed}
    with holding_own_player(caller) as player:
        if is_told:
            answers.begin(share, player.id)
        taken = models.TakenChallenge.objects.filter(player_id=player.id)
        held = taken.filter(**deal).first()
        is_decided = held and has_finished((player.id, held.slug), held.seed)
        if player.id == share.run.player_id or (held and is_decided and not may_replace(share, held)):
            return
        check_runs(taken.count() + (held is None))
        terms = answers.terms_of(share, player.id)
        latest = scores.columns_of(share) | {"share": share, "created": clock.now(), "hands": terms["hands"]}
        if terms["hands"]:
            latest["score"] = terms["target"]
        taken.update_or_create(player_id=player.id, **deal, defaults=latest)
        share.answers.filter(player_id=player.id, ended=0).update(**terms)


def may_replace(new: models.Share, held: models.TakenChallenge) -> bool:
    """A result against a first try is never undone by practice, unless that brings the same first score."""
    standing = held.score if scores.is_first_try(held) else held.first_score
    return scores.is_first_try(new) or standing in (None, new.first_score)

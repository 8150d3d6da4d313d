"""Starting, playing and declining a duel, and keeping its sides with their members."""

import secrets
from collections.abc import Sequence

from django.utils.translation import gettext as _

from game import clock, models
from game.errors import Declined, OverLimit
from game.formats import counted, isolated
from game.groups.challenges import duels
from game.groups.roster.locks import announce, holding_place
from game.limits import challenges as limits
from game.matches.opponents.roster import MATCH_HANDS
from game.players.membership import may_see_results_of_others, present_members, shown_name
from game.players.new_runs import create_run_of_kind
from game.rules.match import Match, Rival
from game.store.database.steps import in_groups
from game.store.editions import edition_at, find_edition, slug_at
from game.store.matches import MATCH_KIND, match_columns
from game.store.players import PlayerRef
from game.store.setups import IS_GAME
from game.store.site import revocations
from game.store.tasks import HeldTask
from game.together.share import first_results

_DECLINED = "declined duel"


def challenge(member: models.Member, number: int) -> duels.Pairing:
    """Two members have one open duel at most, so a second tap, by either of them, leads to the same one."""
    with holding_place(member, [number]) as own:
        other = present_members(own.group_id).filter(number=number).first()
        if other is None or not duels.can_meet(own, other):
            raise Declined(_("You cannot challenge this player."))
        recent = duels.recent_between(own, other)
        if pairing := next((each for each in recent if each.is_open), None):
            return pairing
        if is_resting(recent):
            advice = _("%(name)s said no to your last challenge. Try again tomorrow.")
            raise Declined(advice % {"name": isolated(shown_name(other))})
        sent = own.duel_sides.filter(is_challenger=True, duel__created__gt=clock.now() - clock.DAY)
        if sent.count() >= limits.SENT_PER_DAY:
            raise OverLimit(counted(limits.TOO_MANY_SENT, limits.SENT_PER_DAY))
        edition = find_edition(own.group.slug)
        if edition is None:
            raise Declined(_("This site no longer has this group’s game."))
        duel = own.group.duels.create(created=clock.now())
        deal = {"edition_id": edition.revision, "seed": secrets.randbits(32), "hands": MATCH_HANDS}
        sides = [
            duel.sides.create(member=each, player_id=each.player_id, is_challenger=each is own, **deal)
            for each in (own, other)
        ]
        pairing = duels.Pairing(*sides)
        _run_for(pairing)  # A player with no room for another game sends no challenge.
        return pairing


def is_resting(recent: Sequence[duels.Pairing]) -> bool:
    since = clock.now() - limits.REST_AFTER_DECLINING_MS
    return any(each.own.is_challenger and each.duel.declined > since for each in recent)


def game_of(pairing: duels.Pairing) -> models.Run | None:
    """Begins it if need be. None if it was played on a device that the place has since left."""
    side = pairing.own
    if side.ended:
        return models.Run.objects.filter(pk=side.run_id or 0, player_id=side.member.player_id or 0).first()
    if (run := _begun(side)) or pairing.duel.declined:
        return run
    with holding_place(side.member):
        return _run_for(pairing)


def _run_for(pairing: duels.Pairing) -> models.Run:
    """Against the other's game, if they have finished it. Otherwise this side goes first."""
    side = pairing.own
    if run := _begun(side):
        return run
    moves = first_results.moves_of(pairing.rival) if may_see_results_of_others(side.member) else None
    match = Match(side.hands, None if moves is None else Rival("friend", moves))
    stored = match_columns(edition_at(side.edition_id), side.seed, match)["match"]
    player = models.Player.objects.get(pk=side.member.player_id or 0)
    ref = PlayerRef(player.pk, player.key)
    return create_run_of_kind(ref, MATCH_KIND, side.edition_id, "standard", side.seed, match=stored)


def _begun(side: models.DuelSide) -> models.Run | None:
    """The furthest, which is the one that can still be a first try."""
    deal = {"seed": side.seed, "edition__slug": slug_at(side.edition_id)}
    runs = models.Run.objects.filter(IS_GAME, player_id=side.player_id or 0, **deal)
    return runs.order_by("practice", "-reach", "pk").first()


def decline(pairing: duels.Pairing) -> None:
    """Too late once they have begun, as they then see how the other is doing."""
    with holding_place(pairing.own.member) as own:
        waiting = own.duel_sides.filter(pk=pairing.own.pk, is_challenger=False, ended=0, duel__declined=0)
        if waiting.exclude(duels.has_begun()).exists():
            models.Duel.objects.filter(pk=pairing.duel.pk).update(declined=clock.now())
            revocations.note(_DECLINED, own.player_id or 0, revocations.mark_of(pairing.duel.token))


def decline_again(kind: str, player_ids: Sequence[int], marks: set[str]) -> None:
    if kind == _DECLINED:
        theirs = models.Duel.objects.filter(sides__member__player_id__in=player_ids, declined=0)
        meant = [each.pk for each in theirs if revocations.mark_of(each.token) in marks]
        models.Duel.objects.filter(pk__in=meant).update(declined=clock.now())


def follow_place(member: models.Member) -> None:
    """Its unfinished sides pass to the player who has it now."""
    for side in member.duel_sides.filter(ended=0).exclude(player_id=member.player_id or 0):
        begun = _begun(side)
        side.was_seen |= bool(begun and begun.started)
        side.player_id = member.player_id
        side.save(update_fields=["was_seen", "player"])
        first_results.catch_up(side)


def merge_members(kept: models.Member, dropped: models.Member) -> None:
    against_self = list(duels.sides_against(kept, dropped).values_list("duel_id", flat=True))
    models.Duel.objects.filter(pk__in=against_self).delete()
    dropped.duel_sides.update(member=kept)


def merge_players(task: HeldTask, target_id: int) -> None:
    sides = models.DuelSide.objects
    for some in in_groups(list(sides.filter(player_id=task.player_id).values_list("pk", flat=True))):
        with task.step():
            sides.filter(pk__in=some).update(player_id=target_id)
    for some_open in in_groups(list(sides.filter(player_id=target_id, ended=0).select_related("duel")), 20):
        with task.step():
            for side in some_open:
                first_results.catch_up(side)
                announce(side.duel.group_id)

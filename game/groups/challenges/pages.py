"""What a duel shows: at its game's ending, in the news, and on a member's page."""

from typing import Any

from django.db.models import Count, F, OuterRef, Q, Subquery
from django.urls import reverse
from django.utils.translation import gettext as _

from game import clock, models
from game.formats import figure, isolated
from game.groups.challenges import duels, service
from game.groups.challenges.duels import Pairing, result_of
from game.groups.roster.locks import group_topic
from game.limits import challenges as limits
from game.players.membership import shown_name
from game.store.editions import slug_at
from game.store.news import MOST_NEWS, Action, NewsItem, NewsReader, Record
from game.store.players import PlayerRef
from game.together.feeds.updates import Feed, Update
from game.together.share.first_results import moves_of, their_help, your_help
from game.together.share.recordings import may_be_challenge


class _DuelFeed(Feed):
    name = "duel"

    def render(self, subject: str, viewer: PlayerRef | None) -> Update:
        pairing = duels.find_pairing(subject, viewer.id if viewer else None)
        if pairing is None:
            return Update({}, is_last=True)
        return Update({}, _state(pairing), {group_topic(pairing.duel.group_id)})


duel_feed = _DuelFeed()


def _state(pairing: Pairing) -> dict[str, Any]:
    own, rival = pairing.own, pairing.rival
    can_meet = duels.can_meet(own.member, rival.member)
    is_off = pairing.duel.declined or not can_meet
    return {
        "rival": shown_name(rival.member),
        "feed": reverse("feed", args=[duel_feed.name, pairing.duel.token]),
        "group": reverse("group", args=[own.member.group.token]),
        "rematch": pairing.address("duel-rematch") if can_meet else "",
        "isOff": bool(is_off) and not pairing.shows_result,
        "own": _shown_result(own) if own.ended else None,
        "theirs": _shown_result(rival) | {"moves": _moves(rival)} if pairing.shows_result else None,
    }


def _moves(side: models.DuelSide) -> list[list[int]]:
    """For the side that went first, whose match has no rival in it."""
    return [[move.slot, move.row, move.col] for move in moves_of(side) or ()]


def _shown_result(side: models.DuelSide) -> dict[str, Any]:
    score, practice, assisted = result_of(side)
    return {"score": score, "isPractice": practice, "isAssisted": assisted}


def extras(run: models.Run) -> dict[str, Any]:
    """Every try at the deal has them. It is a challenge whose score to beat is not known."""
    if not may_be_challenge(run):
        return {}
    on_deal = models.DuelSide.objects.filter(
        seed=run.seed, edition__slug=slug_at(run.revision), member__player_id=run.player_id
    )
    found = duels.pairings(on_deal)
    return {"target": None, "duel": _state(found[0])} if found else {}


def news(reader: NewsReader) -> list[NewsItem]:
    if not reader.places:
        return []
    is_recent = Q(duel__created__gt=clock.now() - limits.WAITS_MS) | Q(duel__declined__gte=reader.since)
    own = models.DuelSide.objects.filter(
        is_recent | Q(duel__sides__heard__gte=reader.since), member__in=reader.places
    )
    items = [item for each in duels.pairings(own) if (item := _news_of(each))]
    wanted = [item for item in items if item.answer or item.at >= reader.since]
    return sorted(wanted, key=lambda item: (not item.answer, -item.at))[:MOST_NEWS]


def _news_of(pairing: Pairing) -> NewsItem | None:
    own, rival, duel = pairing.own, pairing.rival, pairing.duel
    named = {"name": isolated(shown_name(rival.member))}
    if rival.member.player_id is None:
        return None
    if pairing.shows_result:
        icon = "crown" if pairing.lead > 0 else "together"
        return NewsItem(rival.heard, _result_words(pairing), icon, duel.group_id, pairing.address())
    if duel.declined and own.is_challenger:
        words = _("%(name)s said no to your challenge.") % named
        return NewsItem(duel.declined, words, "close", duel.group_id)
    if own.ended or not pairing.is_open or (own.is_challenger and not rival.ended):
        return None
    play = Action(_("Play"), pairing.address())
    if own.is_challenger:
        words = _("%(name)s has played your challenge. Your turn.") % named
        return NewsItem(rival.heard, words, "play", duel.group_id, answer=play)
    refusal = None if vars(own)["has_begun"] else Action(_("No thanks"), pairing.address("duel-decline"), {})
    words = _("%(name)s challenges you.") % named
    return NewsItem(duel.created, words, "play", duel.group_id, answer=play, refusal=refusal)


def _result_words(pairing: Pairing) -> str:
    own, rival = result_of(pairing.own), result_of(pairing.rival)
    if pairing.lead > 0:
        verdict = _("You beat %(name)s, %(yours)s to %(theirs)s.")
    elif pairing.lead < 0:
        verdict = _("%(name)s beat you, %(theirs)s to %(yours)s.")
    else:
        verdict = _("You and %(name)s tied at %(yours)s.")
    name = isolated(shown_name(pairing.rival.member))
    verdict %= {"name": name, "yours": figure(own.score), "theirs": figure(rival.score)}
    return " ".join(filter(None, (verdict, your_help(own), their_help(rival))))


def records_between(viewer: models.Member, other: models.Member) -> list[Record]:
    """Those in which either side had help are counted apart."""
    if viewer.pk == other.pk:
        return []
    theirs = models.DuelSide.objects.filter(duel=OuterRef("duel"), member=other, ended__gt=0)
    unaided = {"practice": False, "assisted": False, "was_seen": False}
    decided = viewer.duel_sides.filter(ended__gt=0, duel__declined=0).annotate(
        against=Subquery(theirs.values("score")),
        against_unaided=Subquery(theirs.filter(**unaided).values("score")),
    )
    is_fair = Q(against_unaided__isnull=False, **unaided)
    outcomes = (Q(score__gt=F("against")), Q(score__lt=F("against")), Q(score=F("against")))
    counts = decided.aggregate(
        **{f"all_{index}": Count("pk", filter=each) for index, each in enumerate(outcomes)},
        **{f"fair_{index}": Count("pk", filter=each & is_fair) for index, each in enumerate(outcomes)},
    )
    fair = [counts[f"fair_{index}"] for index in range(3)]
    aided = [counts[f"all_{index}"] - fair[index] for index in range(3)]
    between = duels.sides_against(viewer, other).values("duel_id")
    for leaver in duels.given_up_sides().filter(duel_id__in=between).values_list("member_id", flat=True):
        fair[1 if leaver == viewer.pk else 0] += 1
    records = ((_("Challenges"), fair), (_("Challenges with undo, hints or practice"), aided))
    return [Record(title, *tally) for title, tally in records if any(tally)]


def member_actions(viewer: models.Member, other: models.Member) -> list[Action]:
    if not duels.can_meet(viewer, other):
        return []
    recent = duels.recent_between(viewer, other)
    if pairing := next((each for each in recent if each.is_open), None):
        words = _("See your challenge") if pairing.own.ended else _("Play the challenge")
        return [Action(words, pairing.address())]
    if service.is_resting(recent):
        return []
    words = _("Challenge %(name)s") % {"name": isolated(shown_name(other))}
    return [Action(words, reverse("duels", args=[viewer.group.token]), {"member": str(other.number)})]

"""What one member of a group may see of another."""

import copy
from datetime import date
from typing import Any, NamedTuple

import msgspec
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from game import models
from game.adventure.map_page import worlds_begun
from game.groups.seasons.results import record_between
from game.groups.seasons.sight import Sight, sights_of
from game.pages.edition_words import shown_rules, title_of
from game.players.membership import may_see_results_of_others, present_members, shown_name
from game.skill.rating.standing import Standing, standings_of
from game.store.editions import edition_at, offered_editions
from game.store.kinds import offered_features
from game.store.news import Record
from game.together.share.first_results import first_ending_in
from game.together.share.pages import replay_log

DAYS_LISTED = 31


class ListedDay(NamedTuple):
    day: date
    is_today: bool
    score: int | None
    """None until the viewer has finished their own."""
    is_clean: bool
    replay: str


def find_member(viewer: models.Member, number: int) -> models.Member | None:
    if number == viewer.number:
        return viewer
    other = present_members(viewer.group_id).filter(number=number).first()
    if other:
        other.group = viewer.group
    return other


def member_page(viewer: models.Member, other: models.Member, page: str | None) -> dict[str, Any]:
    is_own, features = viewer.pk == other.pk, offered_features()
    context = {
        "title": shown_name(other),
        "group": viewer.group,
        "viewer": viewer,
        "member": other,
        "is_own": is_own,
        "is_hidden": not _may_see(viewer, other),
        "actions": [action for feature in features for action in feature.member_actions(viewer, other)],
    }
    if context["is_hidden"]:
        return context
    records = []
    if not is_own:
        records = [Record(_("Daily games"), *record_between(viewer, other))]
        records += [record for feature in features for record in feature.records_between(viewer, other)]
    sight = sights_of([viewer])[viewer.pk]
    results = Paginator(_results_of(other).order_by("-day"), DAYS_LISTED).get_page(page)
    return context | {
        "records": [record for record in records if record.won or record.lost or record.drawn],
        "ratings": _ratings_of(other),
        "worlds": worlds_begun(other.player_id),
        "page": results,
        "days": [_listed(result, other, sight, is_own=is_own) for result in results],
    }


def _ratings_of(member: models.Member) -> list[tuple[str, Standing]]:
    """Only in the site's own editions, since one that came in a file has a title of its player's choosing."""
    standings = standings_of(member.player_id)
    return [
        (title_of(shown_rules(edition)), standings[edition.id])
        for edition in offered_editions()
        if edition.id in standings and standings[edition.id].rating
    ]


def _listed(result: models.DailyResult, member: models.Member, sight: Sight, *, is_own: bool) -> ListedDay:
    shows_score = is_own or sight.shows(result.day)
    has_replay = result.run_id and (is_own or sight.shows_boards(result.day))
    address = reverse("member-replay", args=[member.group.token, member.number, result.day.isoformat()])
    return ListedDay(
        result.day,
        result.day == sight.today,
        result.score if shows_score else None,
        result.is_clean,
        address if has_replay else "",
    )


def find_result(viewer: models.Member, other: models.Member, day: date) -> models.DailyResult | None:
    """One whose game is still there to be replayed."""
    results = _results_of(other).filter(day=day, run__isnull=False).select_related("run")
    return results.first() if _may_see(viewer, other) else None


def is_spoiler(viewer: models.Member, result: models.DailyResult) -> bool:
    return result.member_id != viewer.pk and not sights_of([viewer])[viewer.pk].shows_boards(result.day)


def replay_boot(row: models.Run) -> dict[str, Any]:
    """It leaves out whatever came after the first ending, and the ids of the run and its moves."""
    first_try = copy.copy(row)
    ending = first_ending_in(row)
    first_try.seq = ending.seq if ending else 0
    rules = msgspec.to_builtins(edition_at(row.revision).rules)
    return {"rules": rules, **msgspec.json.decode(replay_log(first_try))}


def _results_of(member: models.Member) -> QuerySet[models.DailyResult]:
    return models.DailyResult.objects.filter(member=member)


def _may_see(viewer: models.Member, other: models.Member) -> bool:
    return viewer.pk == other.pk or may_see_results_of_others(viewer)

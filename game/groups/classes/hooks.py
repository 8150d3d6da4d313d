"""What the core and the roster ask of a group's rooms."""

from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver
from django.urls import reverse
from django.utils.translation import gettext as _

from game import models
from game.groups.classes import following, pages, results
from game.groups.classes.news import news_of_rooms, race_record
from game.groups.roster.locks import announce
from game.groups.roster.parts import GroupPart
from game.groups.sections import OnGroupPage
from game.players.membership import may_see_results_of_others
from game.store.news import Action
from game.together.race.store.members import group_room_changed


class GroupRooms(GroupPart, OnGroupPage):
    urls = "game.groups.classes.urls"

    group_sections = staticmethod(pages.group_sections)
    news = staticmethod(news_of_rooms)
    note_joining = staticmethod(following.give_seats)
    note_leaving = staticmethod(following.take_out)
    note_leading = staticmethod(following.follow_leader)
    merge_members = staticmethod(following.merge)
    audit = staticmethod(results.problems)
    records_between = staticmethod(race_record)

    def member_actions(self, viewer: models.Member, other: models.Member) -> list[Action]:
        if viewer.group.is_class or viewer == other:
            return []
        return [Action(_("Call a race"), reverse("group-rooms", args=[viewer.group.token]), {})]

    def revoke_again(self, kind: str, player_ids: Sequence[int], marks: set[str]) -> None:
        following.follow_removals(player_ids)

    def export(self, player_id: int) -> dict[str, Any]:
        own = models.RoomResult.objects.filter(member__player_id=player_id).order_by("room_id")
        saved = [
            {"group": result.member.group.title, "title": result.room.race.title, "term": result.room.term}
            | {"ended": result.room.ended, "score": result.score}
            | (
                {"place": result.place, "points": result.points}
                if may_see_results_of_others(result.member)
                else {}
            )
            for result in own.select_related("room__race", "member__group")
        ]
        return {"group_rooms": saved} if saved else {}


@receiver(group_room_changed)
def _follow_room(race: models.Race, **_others: Any) -> None:
    if race.phase != "lobby":
        results.record(race)
    if race.group_id:
        announce(race.group_id)

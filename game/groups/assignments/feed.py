"""The leader's live results of one set. To anyone else it is like that of no set at all."""

import re

from game import models
from game.groups.assignments.pages import leader_parts
from game.groups.assignments.tries import set_topic
from game.groups.roster.locks import group_topic
from game.players.membership import member_at
from game.store.players import PlayerRef
from game.together.feeds.updates import Feed, Update


def subject_of(group: models.Group, puzzle_set: models.PuzzleSet) -> str:
    return f"{group.token}-{puzzle_set.number}"


class _ResultsFeed(Feed):
    name = "set"

    def render(self, subject: str, viewer: PlayerRef | None) -> Update:
        named = re.fullmatch(r"(.+)-([0-9]{1,9})", subject)
        leader = member_at(named[1], viewer) if named else None
        if named and leader and leader.is_leader:
            for puzzle_set in leader.group.puzzle_sets.filter(number=int(named[2])):
                parts = leader_parts(leader, puzzle_set)
                topics = {set_topic(puzzle_set.pk), group_topic(leader.group_id)}
                return Update(parts, {"page": "table" if parts["rows-0"] else "empty"}, topics)
        return Update({"results": ""}, is_last=True)


results_feed = _ResultsFeed()

"""Groups, made and joined through their forms."""

import re
from itertools import compress

from game.together.race.rules.equal_names import numbered

NAMES = ("Ann", "Ben", "Cai", "Dev", "Eva", "Fay")


class Group:
    """`path` is its page. `members` are `Friend`s, the leader first, and the nth has the number n."""

    def __init__(self, server, leader, name="Ann", title="The Parks", **fields):
        made = leader.post("/groups/", title=title, name=name, **fields)
        assert made.status_code == 302, made.text
        self.server, self.leader, self.members = server, leader, [leader]
        self.path = made.headers["location"]
        self.token = self.path.split("/")[-2]
        self._invitations = {}
        assert self.invitation  # Later, nobody may be left to see it.

    @property
    def invitation(self):
        """Its path, which only a page can tell."""
        ((seed,),) = self.server.sql(f"SELECT invitation FROM game_group WHERE token='{self.token}'")
        for member in self.members:
            if seed not in self._invitations:
                page = member.http.get(f"{self.path}settings/?invitation=1").text
                if shown := re.search(r"/join-group/\w+/", page):
                    self._invitations[seed] = shown[0]
        return self._invitations[seed]

    def rows(self, column):
        """That column of each place, by number."""
        places = f"game_member WHERE group_id IN (SELECT id FROM game_group WHERE token='{self.token}')"
        return [value for (value,) in self.server.sql(f"SELECT {column} FROM {places} ORDER BY number")]

    @property
    def names(self):
        """Of those who are in it now, as its pages show them."""
        columns = map(self.rows, ("player_id", "number", "name", "namesakes"))
        return [
            numbered(name or f"Player {number}", namesakes)
            for player, number, name, namesakes in zip(*columns, strict=True)
            if player
        ]

    @property
    def leader_name(self):
        return next(compress(self.rows("name"), self.rows("is_leader")), None)

    def add(self, player, name):
        joined = player.post(self.invitation, action="join", name=name)
        assert joined.status_code == 302, joined.text
        self.members.append(player)
        return player

    def change(self, action, by=None, **fields):
        """Posts to the settings, as the leader unless `by` is given. `member` is a number."""
        return (by or self.leader).post(f"{self.path}settings/", action=action, **fields)

    def leave(self, player):
        assert self.change("leave", by=player).status_code == 302


def make_group(server, friend, size=3, **fields):
    """`friend` is the fixture. With `kind="class"`, the leader counts in `size` and does not play."""
    group = Group(server, friend(), **fields)
    for index in range(1, size):
        group.add(friend(), NAMES[index] if index < len(NAMES) else f"Member {index + 1}")
    return group

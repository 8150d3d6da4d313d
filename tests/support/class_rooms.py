"""A class's rooms and terms, as its leader and members use them."""

import csv
import io
import re

from tests.support.room_actions import act, begin_round, score


def class_room(group, *players, **options):
    race = act(group.leader, f"{group.path}rooms/", "", **{"rounds": 1} | options)
    for player in players:
        act(player, race, "join")
    return race


def play_room(site, group, moves, **options):
    """Takes a number of moves for each player. More moves score more."""
    race = class_room(group, *moves, **options)
    begin_round(site, group.leader, race)
    for player, count in moves.items():
        score(player, race, count)
    site.skip(minutes=3)
    group.leader.http.get(race).raise_for_status()
    return race


def term_rows(viewer, group, term=1):
    """Each name in the table, with its points."""
    page = viewer.http.get(f"{group.path}terms/{term}/").raise_for_status().text
    rows = re.findall(r'data-term-points="(\d+)".*?<bdi>(.*?)</bdi>', page, re.DOTALL)
    return [(name, int(points)) for points, name in rows]


def term_sheet(group, term=1):
    file = group.leader.http.get(f"{group.path}terms/{term}/results.csv").raise_for_status()
    return list(csv.reader(io.StringIO(file.content.decode("utf-8-sig"))))

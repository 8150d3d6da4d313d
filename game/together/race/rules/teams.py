"""Teams. They are numbered from 1, and a racer in a room without any has team 0."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from math import floor
from random import Random

from game.together.race.rules.hosting import racer_to_change, require_unfinished
from game.together.race.rules.refusals import Refused
from game.together.race.rules.room import AnyRoom, Racer, RoomState

TEAMS = range(2, 7)


@dataclass(frozen=True)
class Team:
    number: int
    size: int
    score: int


def split(room: AnyRoom, count: int, seed: int) -> AnyRoom:
    """Even in size, and in strength as far as the scores so far tell. A count of 0 ends the teams."""
    require_unfinished(room)
    if count and count not in TEAMS:
        raise Refused("no such teams")
    if count == room.race.teams and _is_even(room):
        return room
    present = [entrant for entrant in room.entrants if entrant.is_present]
    Random(seed).shuffle(present)
    present.sort(key=lambda entrant: -entrant.score)
    # There and back again, so that the team with the first pick has the last of the next turn.
    turns = [*range(1, count + 1), *range(count, 0, -1)] or [0]
    picked = {entrant.id: turns[at % len(turns)] for at, entrant in enumerate(present)}
    racers = [replace(racer, team=picked.get(racer.id, 0)) for racer in room.racers]
    return replace(room.with_race(teams=count), racers=racers)


def move(room: AnyRoom, racer_id: int, team: int) -> AnyRoom:
    """Their points go with them."""
    racer = racer_to_change(room, racer_id)
    if not 1 <= team <= room.race.teams:
        raise Refused("no such team")
    return room.with_racer(racer.id, team=team)


def scored(room: RoomState[Racer]) -> list[Team]:
    """Each round gives a team the average of those who were in it, so its size is no advantage."""
    teams = []
    for number in range(1, room.race.teams + 1):
        if members := [entrant for entrant in room.entrants if entrant.team == number]:
            total = sum(_average(room, members, each) for each in range(1, room.race.round + 1))
            size = sum(member.is_present for member in members)
            teams.append(Team(number, size, floor(total + Fraction(1, 2))))
    return teams


def _average(room: RoomState[Racer], members: list[Racer], number: int) -> Fraction:
    points = [
        (member, member.round_score if number == room.race.round else member.past_scores.get(number, 0))
        for member in members
        if member.first_round <= number
    ]
    # One who is here and scores nothing counts, or a team would gain by its weakest sitting out.
    counted = [score for member, score in points if score or member.is_present]
    return Fraction(sum(counted), len(counted) or 1)


def _is_even(room: RoomState[Racer]) -> bool:
    sizes = Counter(entrant.team for entrant in room.entrants if entrant.is_present)
    counts = [sizes[number] for number in range(1, room.race.teams + 1)] or [0]
    return max(counts) - min(counts) <= 1

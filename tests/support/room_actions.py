"""A room as its host and players use it."""

import csv
import io

from game.together.race.store.lookup import find_race
from game.together.race.store.room import read_room


def open_room(host, *players, **options):
    race = host.post("/races/", **{"edition": "classic", "hosted": "on"} | options).headers["location"]
    for player in players:
        act(player, race, "join")
    return race


def act(player, race, action, **fields):
    """For what must succeed."""
    response = player.post(race, action=action, **fields)
    assert response.status_code == 302, response.text
    return response.headers["location"]


def room_at(race):
    return read_room(find_race(race.split("/")[2]))


def labels(race):
    return [entrant.label for entrant in room_at(race).entrants]


def racer(race, label):
    return next(entrant.id for entrant in room_at(race).entrants if entrant.label == label)


def begin_round(site, host, race):
    act(host, race, "start")
    site.skip(seconds=5)


def score(player, race, moves):
    """Makes that many moves, and returns their points."""
    bot = player.sit(race)
    player.play(bot.careful(moves))
    return bot.state["score"]


def play_round(site, host, race, moves):
    """Takes a number of moves for each player, and returns their points."""
    begin_round(site, host, race)
    scores = [score(player, race, count) for player, count in moves.items()]
    site.skip(minutes=room_at(race).race.minutes)
    return scores


def results(viewer, race):
    """The file's rows below its header, with numbers as numbers."""
    text = viewer.http.get(f"{race}results.csv").raise_for_status().content.decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text.partition("\r\n")[2]), quoting=csv.QUOTE_NONNUMERIC))

"""The journey as its files give it, and a player's way through its pages."""

import json
import re

from game.puzzles.codes import encode_setup
from game.rules.setup import setup_from
from tests.support.editions import EDITIONS, ROOT
from tests.support.setups import play_setup, two_gaps

PUZZLES = [
    puzzle
    for path in sorted((ROOT / "seeds" / "puzzles").glob("*.json"))
    for puzzle in json.loads(path.read_bytes())["puzzles"]
]


def address_of(puzzle):
    return f"/puzzles/{puzzle['id']}/"


def solution_of(puzzle):
    return [tuple(placement) for placement in puzzle["solution"]]


def code_of(setup, edition=EDITIONS["classic"]):
    return encode_setup(edition, setup_from(edition, setup))


def numbered_setup(number):
    """One of 512 different setups, all with the solution of `two_gaps`."""
    last_row = f"{number:010b}".replace("0", ".").replace("1", "#")
    return two_gaps(board=[*two_gaps()["board"][:-1], last_row])


def data_in(client, path, name="boot"):
    page = client.http.get(path).raise_for_status().text
    return json.loads(re.search(rf'<script id="{name}"[^>]*>(.*?)</script>', page, re.DOTALL)[1])


def play_at(client, path, commands):
    """Opens the run on a puzzle's page, as a browser would, and plays in it."""
    session = data_in(client, path)["session"]
    client.open(session["run"], **{key: session[key] for key in ("edition", "revision", "seed", "setup")})
    client.play(commands)


def marks_on_map(client, path="/puzzles/"):
    """Each puzzle's `data-solved`, in the map's order."""
    tiles = re.findall(
        r'<a [^>]*data-puzzle="([^"]+)"(?: data-solved="([^"]+)")?', client.http.get(path).text
    )
    return dict(tiles)


def keep_own(client, code, action="add"):
    return client.http.post("/puzzles/own/", data={"code": code, "action": action})


def own_codes(client):
    return [puzzle["code"] for puzzle in data_in(client, "/puzzles/", "progress")["own"]]


def endless_standing(client):
    """The level, the first tries in a row and the best."""
    standing = client.http.get("/puzzles/endless/standing/").raise_for_status().json()
    return standing["level"], standing["first_tries"], standing["best"]


def play_endless(client, number, commands, start=None):
    """Plays a puzzle made at `start`, or else where the player stands. Returns where they stand after it."""
    level, first_tries = start or endless_standing(client)[:2]
    play_setup(client, commands, numbered_setup(number), level=level, first_tries=first_tries)
    return endless_standing(client)

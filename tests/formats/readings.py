"""What the site of format 3 and later shows. It is read once as the files are written, and again in tests."""

import json
import re
from contextlib import ExitStack
from types import SimpleNamespace

from tests.server.forms import export
from tests.support.client import Client
from tests.support.puzzles import data_in, endless_standing, marks_on_map
from tests.support.room_actions import results
from tests.support.set_puzzles import table

ROOMS = {"teams": "teacher", "computers": "ann", "class room": "teacher", "puzzle room": "teacher"}
ENDED = ("replaced invitation", "revoked watch")
STANDING = ("family's invitation", "challenge sent", "watch")


def _page(client, path):
    return client.http.get(path).raise_for_status().text


def _hooks(client, path, name):
    return re.findall(rf'data-{name}="([^"]*)"', _page(client, path))


def games_of(client):
    """Each played run, as its log replays."""
    runs = [run["run"] for run in export(client).json()["runs"] if run["commands"]]
    sessions = {run: client.open(run) for run in runs}
    return {run: {key: session[key] for key in ("seq", "last", "state")} for run, session in sessions.items()}


def progress_of(client, paths):
    """What follows from a player's own runs, and so goes wherever they do."""
    marks = {puzzle: mark for puzzle, mark in marks_on_map(client).items() if mark}
    return {
        "games": games_of(client),
        "rating": client.http.get(paths["rating"]).raise_for_status().json(),
        "puzzles": marks,
        "endless": list(endless_standing(client)),
        "stars": data_in(client, "/adventure/apple/")["puzzle"]["stars"],
        "records": {
            edition: data_in(client, f"/play/{edition}/")["session"]["record"]
            for edition in ("classic", "burst", "boxes")
        },
    }


class Site(ExitStack):
    """`expected` has the `cookies`, `paths` and `secrets` of `expected.json`."""

    def __init__(self, server, expected):
        super().__init__()
        self.server, self.paths, self.secrets = server, expected["paths"], expected["secrets"]
        self.people = {name: self.browser(cookie) for name, cookie in expected["cookies"].items()}
        self.ann = self.people["ann"]

    def browser(self, cookie=None):
        return self.enter_context(Client(self.server.url, "http", cookie=cookie))

    def lasting(self):
        """What is the same on any later day."""
        stranger, others = self.browser(), {name: one for name, one in self.people.items() if name != "ann"}
        found = {
            "progress": progress_of(self.ann, self.paths),
            "others": {
                name: {run: game["last"] for run, game in games_of(one).items()}
                for name, one in others.items()
            },
            "tables": self.tables_of_groups(),
            "rooms": {name: results(self.people[role], self.paths[name]) for name, role in ROOMS.items()},
            "device": _hooks(self.people["fox"], "/players/", "name"),
            "links": {name: stranger.http.get(self.paths[name]).status_code for name in (*ENDED, *STANDING)},
            "revoked": {
                name: self.browser(self.secrets[name]).http.get("/data/afresh/state/").json()["revoked"]
                for name in ("tablet", "unlinked", "deleted")
            },
            "together": {
                name: _unpruned(export(one).json()["together"]) for name, one in self.people.items()
            },
        }
        return json.loads(json.dumps(found))

    def tables_of_groups(self):
        teacher, family, school = self.people["teacher"], self.paths["family"], self.paths["class"]
        return {
            "months": [_hooks(self.people["ben"], f"{family}seasons/2026-0{n}/", "points") for n in (1, 2)],
            "terms": [_hooks(teacher, f"{school}terms/{number}/", "term-points") for number in (1, 2)],
            "set": table(SimpleNamespace(leader=teacher), self.paths["set"]),
        }

    def passing(self):
        """What holds only at the moment of writing, and only with the data folder's own secret."""
        projector = self.browser(f"blockfit_projector={self.secrets['projector']}")
        screen = f"/projector/rooms/{self.paths['class room'].split('/')[2]}/"
        return {
            "owner": self.browser(self.secrets["owner"]).http.get("/owner/").status_code,
            "projector": projector.http.get(screen).status_code,
            "device link": self.browser().http.get(self.paths["device link"]).status_code,
            "lobby": self.ann.http.get(f"/feed{self.paths['lobby']}").json()["data"].get("phase"),
        }


def _unpruned(together):
    """Pruning takes a room that never starts, and a challenge that nobody played."""
    kept = {name: part for name, part in together.items() if name not in ("seats", "hosted")}
    return kept | {"group_challenges": [each for each in kept.get("group_challenges", []) if "score" in each]}

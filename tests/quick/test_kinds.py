"""The core calls a feature that it has never heard of, and showing a page or a feed stores nothing."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.store import kinds
from game.store.players import PlayerRef
from game.together.feeds.urls import FEEDS
from tests.server.forms import export, link, submit, upload
from tests.support.bot import Bot
from tests.support.friend import Friend, start_race
from tests.support.groups import Group
from tests.support.projector import Computer, code_of


class Spy(kinds.RunKind):
    name, title, may_restart = "spy", "Spying", False

    def __init__(self):
        self.heard = []

    def note_placement(self, run_id, command, run):
        self.heard.append(("placement", run.position.placements))

    def check_result(self, run_id):
        return kinds.ListedScoreCheck(7)

    def export(self, player_id):
        return {"spy": "report"}

    def stage_import(self, saved, *staging):
        self.heard.append(("import", saved["spy"]))

    def merge(self, *players):
        self.heard.append("merge")

    def note_deletion(self, player_id):
        self.heard.append("deletion")

    def leftovers(self, now, old):
        self.heard.append("pruning")
        return {}

    def page_extras(self, run):
        return {"spy": run.kind}


@pytest.fixture
def spy(monkeypatch):
    monkeypatch.setattr(kinds, "features", list(kinds.features))
    monkeypatch.setattr(kinds, "_kinds", dict(kinds._kinds))
    kinds.register(kind := Spy())
    return kind


def test_a_new_kind_of_run_needs_only_to_be_registered(server, spy):
    with Friend(server) as player, Friend(server, "Other") as other:
        player.open()
        server.sql("UPDATE game_run SET kind='spy' WHERE uuid=%s", [player.run])
        player.play(Bot().careful(2))
        assert player.command("restart")["code"] == "not_allowed"
        boot = player.boot("/")
        assert boot["extras"]["spy"] == "spy"
        assert boot["session"]["allows"] == {"restart": False, "local_resume": True, "free_help": True}
        assert "Spying" in player.reads("/runs/")
        assert "its listed score is 7, but the log gives 0" in server.manage("verify", check=False).stdout
        upload(other, export(player).content).raise_for_status()
        link(player, other)
        submit(player, "/data/delete/")
        server.manage("prune")
    assert spy.heard == [
        *(("placement", 1), ("placement", 2)),
        *(("import", "report"), "merge", "merge", "deletion", "pruning"),
    ]


def test_rendering_a_feed_writes_nothing(server, today):
    with Friend(server) as player, Friend(server, "Watcher") as watcher:
        group = Group(server, player)
        group.add(watcher, "Ben")
        watcher.post(f"{group.path}challenges/", member=1)
        player.post(f"{group.path}sets/new/", chapter="finish-a-line", when="week")
        player.finish_daily()
        player.open()
        subjects = {
            "watch": player.share("watch").split("/")[2],
            "watchers": player.run,
            "race": start_race(server, player, watcher).split("/")[2],
            "daily": str(server.sql("SELECT max(id) FROM game_daily")[0][0]),
            "friends": "0",
            "group": group.token,
            "duel": server.sql("SELECT token FROM game_duel")[0][0],
            "set": f"{group.token}-1",
        }
        subjects |= dict.fromkeys(("rivals", "room-screen"), subjects["race"])
        room = group.leader.post(f"{group.path}rooms/").headers["location"].split("/")[2]
        held = Computer(watcher, code_of(group)).held
        subjects |= {"projector": held, "projector-room": f"{held}-{room}"}
        assert subjects.keys() == FEEDS.keys()
        viewers = [PlayerRef(*row) for row in server.sql("SELECT id,key FROM game_player")]
    with CaptureQueriesContext(connection) as queries:
        for name, subject in subjects.items():
            updates = [FEEDS[name].render(subject, viewer) for viewer in viewers]
            assert any(update.data if name == "duel" else update.parts for update in updates), name
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_a_session_says_what_its_kind_allows(server, today):
    def withheld(player, path):
        return {name for name, is_allowed in player.boot(path)["session"]["allows"].items() if not is_allowed}

    with Friend(server) as player, Friend(server, "Rival") as rival:
        assert withheld(player, "/daily/classic/") == {"free_help"}
        assert withheld(player, "/play/") == set()
        race = start_race(server, player, rival)
        assert withheld(player, race) == {"restart", "local_resume"}

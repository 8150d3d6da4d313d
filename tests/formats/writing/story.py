"""A few days on one site, through its addresses alone. Ann does everything that a player can."""

import json
import re

from game.adventure.stages.worlds import adventure
from tests.formats.checks import FORMAT_2
from tests.formats.writing.games import finish, play_computers, play_stage
from tests.server.forms import link, make_link, other_devices, upload
from tests.support import projector
from tests.support.bot import Bot
from tests.support.class_rooms import class_room, play_room
from tests.support.friend import BOARD, Friend
from tests.support.groups import Group
from tests.support.habits import model_games
from tests.support.owner import SiteOwner
from tests.support.process import wait_until
from tests.support.puzzles import (
    PUZZLES,
    address_of,
    code_of,
    keep_own,
    numbered_setup,
    play_at,
    play_endless,
    solution_of,
)
from tests.support.rated_matches import play_match
from tests.support.room_actions import act, begin_round, open_room, score
from tests.support.seasons import play_daily
from tests.support.set_puzzles import set_puzzles
from tests.support.setups import FAILURE, SOLUTION

NAMES = {"ann": "Annika", "ben": "Ben", "cai": "李雷", "teacher": "Ms Oak", "barred": "Rex", "leaver": "Lea"}
THINGS = ("gems", "ice", "gem_percent", "rocks", "fireworks", "locks")


class Story:
    """`people`, `paths` and `secrets` are what a test needs to find everything again."""

    def __init__(self, server):
        self.server, self.paths, self.secrets = server, {}, {}
        self.people = {role: Friend(server) for role in NAMES}
        self.ann, self.ben, self.cai, self.teacher = list(self.people.values())[:4]

    def tell(self):
        self.come_in()
        self.play_alone()
        self.go_on_the_adventure()
        self.play_a_season()
        self.challenge()
        self.race()
        self.go_to_class()
        self.keep_devices()
        self.moderate()

    def come_in(self):
        owner = SiteOwner(self.server)
        for name, label in (("invitation", "Family"), ("withdrawn invitation", "Neighbours")):
            page = owner.confirm("/owner/invitations/", label=label).headers["location"]
            self.paths[name] = re.search(
                r'data-invitation="[^"]*?(/invitation/\w+/)', owner.http.get(page).text
            )[1]
        assert owner.confirm(f"{page}off/").status_code == 302
        for role, person in self.people.items():
            act(person, self.paths["invitation"], "")
            person.post("/together/", name=NAMES[role]).raise_for_status()
        self.server.stop()
        del self.server.env["BLOCKFIT_ACCESS"]
        self.server.start()

    def play_alone(self):
        ann = self.ann
        for edition, careful in (("burst", 101), ("boxes", 15)):
            ann.open(edition=edition, seed=3)
            finish(ann, Bot(edition, 3), careful)
        (game,) = model_games("classic", 1, 1, 6, "holes")["holes"]
        bot = Bot(seed=game["seed"])
        ann.open(seed=game["seed"])
        ann.play(bot.play(*map(tuple, game["moves"])) + bot.careless())
        ann.http.post("/reports/", json={"run": ann.run, "seq": ann.seq, **game["report"]}).raise_for_status()
        ann.open(fork={"run": ann.run, "seq": 4})
        ann.play(["hint", "undo", "redo", "restart"])
        for deal, outcome in enumerate(("won", "lost", "won", "tied", "won")):
            play_match(ann, deal, outcome)
        self.paths["rating"] = f"/runs/{ann.run}/rating/"
        play_at(ann, address_of(PUZZLES[0]), solution_of(PUZZLES[0]))
        for number, commands in enumerate((SOLUTION, [*FAILURE, "restart", *SOLUTION], SOLUTION), 20):
            play_endless(ann, number, commands)
        keep_own(ann, code_of(numbered_setup(30))).raise_for_status()
        for action in ("add", "dismiss"):
            keep_own(ann, code_of(numbered_setup(31)), action).raise_for_status()

    def go_on_the_adventure(self):
        """The first stage with each thing. Some are won, and some left under way."""
        for thing in THINGS:
            play_stage(self.ann, next(stage for stage in adventure().stages if getattr(stage, thing)), 40)

    def play_a_season(self):
        family = self.family = Group(self.server, self.ann, "Mum Annika")
        others = ("ben", "barred", "leaver")
        for role in others:
            family.add(self.people[role], NAMES[role])
        self.paths |= {"family": family.path, "replaced invitation": family.invitation}
        family.change("new-invitation")
        self.paths["family's invitation"] = family.invitation
        for day, levels in enumerate(((5, 2, 1, 3), (1, 4), (3, 3))):
            if day:
                self.server.next_day()
            for role, level in zip(("ann", *others), levels, strict=False):
                member = self.people[role]
                play_daily(member, level, first=["hint"] if level == 4 else [])
                member.post(BOARD, name=NAMES[role])
        family.leave(self.people["leaver"])
        self.server.next_day()

    def challenge(self):
        ann, ben = self.ann, self.ben
        for seed, (name, sender, taker) in enumerate((("sent", ann, ben), ("taken", ben, ann)), 11):
            sender.open(seed=seed)
            finish(sender, Bot(seed=seed))
            path = self.paths[f"challenge {name}"] = sender.share("challenge")
            take = taker.boot(path)["extras"]["take"]
            bot = taker.sit(path)
            taker.http.post(take).raise_for_status()
            finish(taker, bot, 6)
            taker.http.post(f"{path}answer/", data={"name": f"Taker {seed}"}).raise_for_status()
        self.paths["watch"] = ann.share("watch")
        self.paths["revoked watch"] = ben.share("watch")
        ben.revoke("watch")
        duel = self.paths["duel"] = act(ann, f"{self.family.path}challenges/", "", member=2)
        for careful, member in enumerate((ann, ben)):
            finish(member, member.sit(member.http.get(duel).headers["location"]), 6 * careful)
        act(ann, f"{act(ben, f'{self.family.path}challenges/', '', member=1)}decline/", "")

    def race(self):
        ann, ben, cai = self.ann, self.ben, self.cai
        race = self.paths["teams"] = open_room(self.teacher, ann, ben, cai, title="Friday cup", rounds=2)
        act(self.teacher, race, "teams", teams=2)
        for moves in (3, 5):
            begin_round(self.server, self.teacher, race)
            finish(ann, ann.sit(race))
            act(ann, race, "again")
            for count, racer in enumerate((ann, ben, cai), moves):
                score(racer, race, count)
            act(self.teacher, race, "pause")
            act(self.teacher, race, "go-on")
            self.end_round(race)
        race = self.paths["computers"] = ann.open_lobby()
        act(ann, race, "add-computer", opponent="crab")
        begin_round(self.server, ann, race)
        score(ann, race, 6)
        play_computers(ann, race)
        self.end_round(race)

    def end_round(self, race):
        self.server.skip(minutes=4)
        self.ann.http.get(race).raise_for_status()

    def go_to_class(self):
        ann, cai, teacher = self.ann, self.cai, self.teacher
        school = self.school = Group(self.server, teacher, "Ms Oak", "Class 4b", kind="class")
        for pupil, name in ((ann, "Annika K"), (cai, "李雷"), (self.ben, "Ben")):
            school.add(pupil, name)
        play_room(self.server, school, {ann: 6, cai: 3, self.ben: 1}, title="Warm-up")
        school.change("remove", member=4)
        act(teacher, f"{school.path}terms/1/", "rename", title="Winter")
        act(teacher, f"{school.path}terms/1/", "begin", title="Spring")
        self.server.skip(minutes=1)
        race = self.paths["class room"] = class_room(school, ann, cai)
        begin_round(self.server, teacher, race)
        finish(ann, ann.sit(race))
        act(ann, race, "again")
        for pupil, moves in ((ann, 2), (cai, 4)):
            score(pupil, race, moves)
        self.end_round(race)
        week = self.paths["set"] = set_puzzles(school, 2)
        play_at(ann, f"{week}1/", [*FAILURE, "restart", *SOLUTION])
        play_at(cai, f"{week}1/", ["hint", *SOLUTION])
        play_at(ann, f"{week}2/", FAILURE)
        race = set_puzzles(school, when="room", links=code_of(numbered_setup(3)))
        for pupil in (ann, cai):
            act(pupil, race, "join")
        begin_round(self.server, teacher, race)
        play_at(ann, race, SOLUTION)
        play_at(cai, race, [*FAILURE, "restart", *SOLUTION])
        self.end_round(race)
        self.paths |= {"class": school.path, "puzzle room": race}

    def keep_devices(self):
        for name in ("replaced key", "key"):
            self.secrets[name] = re.search(r'data-key="([^"]+)"', self.ann.post("/data/key/").text)[1]
        lost = Friend(self.server)
        link(self.ann, lost)
        (device,) = other_devices(self.ann)
        self.ann.post("/data/unlink/", device=device)
        tablet = Friend(self.server)
        act(tablet, "/recover/", "", key=self.secrets["key"])
        gone = self.people.pop("leaver")
        gone.post("/data/delete/")
        self.secrets |= {"tablet": tablet.cookie, "unlinked": lost.cookie, "deleted": gone.cookie}
        mover = self.people["mover"] = Friend(self.server)
        file = json.loads((FORMAT_2 / "full-export.json").read_bytes())
        file["together"]["days"].append("2026-01-04")  # A day with no game has a table of its own.
        upload(mover, json.dumps(file).encode()).raise_for_status()

    def moderate(self):
        owner = self.owner = SiteOwner(self.server)
        (rex,), (ann,) = owner.found("Rex"), owner.found("Annika")
        for path in ("/owner/words/add/?word=rude", f"{rex}bar/"):
            assert owner.confirm(path).status_code == 302
        owner.confirm(f"{ann}lost-device/").raise_for_status()

    def leave_a_room_open(self):
        self.paths["lobby"] = open_room(self.ann, self.ben, title="Tonight")
        self.paths["seat"] = open_room(self.ben)
        act(self.ann, self.paths["seat"], "join", name="Nika")

    def close_the_day(self):
        """What soon runs out comes last, so that it still works at the moment of writing."""
        self.ann.reads("/together/")
        self.cai.poll(self.paths["watch"])
        # As from behind a proxy that is set up wrongly, which the owner is told of.
        self.ann.http.post("/api/play/", json=[], headers={"Origin": "http://blockfit.test"})
        self.paths["device link"] = make_link(self.ann)
        self.secrets["projector"] = projector.Computer(self.cai, projector.code_of(self.school)).held
        owner = self.owner
        self.secrets["owner"] = "; ".join(f"{name}={value}" for name, value in owner.http.cookies.items())
        assert owner.confirm("/owner/backups/on/").status_code == 302
        wait_until(lambda: self.server.sql("SELECT name FROM game_backupfile"), "the day's backup")

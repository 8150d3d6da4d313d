"""A protocol client that also uses the forms and feeds for playing together."""

import html
import json
import re

from tests.server.forms import export, new_cookie, submit
from tests.support.bot import Bot
from tests.support.client import Client
from tests.support.process import PATIENCE

DAILY = "/daily/classic/"
BOARD = "/daily/classic/board/"


def words(markup):
    """What a page or part says, on one line."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def ranking(part):
    return [words(row) for row in re.findall(r"<li.*?</li>", part, re.DOTALL)]


class Feed:
    """Follows a live page's socket. `parts` and `data` are what the page would now show."""

    def __init__(self, socket):
        self.socket, self.parts, self.data, self.is_over, self.heard = socket, {}, {}, False, ""
        self._take()

    def until(self, condition, frames=12):
        for _ in range(frames):
            if condition(self):
                return self
            self._take()
        raise AssertionError(f"The feed never got there: {self.data}, {self.parts}")

    def until_it_says(self, part, text):
        return self.until(lambda feed: text in words(feed.parts[part]))

    def _take(self):
        text = self.socket.recv(PATIENCE)
        frame = json.loads(text)
        self.parts |= frame["parts"]
        self.data, self.is_over, self.heard = frame["data"], frame["last"], self.heard + text


class Friend(Client):
    def __init__(self, server, name=None):
        super().__init__(server.url, "http", cookie=new_cookie())
        if name:
            self.post("/together/", name=name).raise_for_status()

    def post(self, path, **fields):
        return submit(self, path, **fields)

    def reads(self, path):
        return words(self.http.get(path).text)

    def boot(self, path):
        page = self.http.get(path).raise_for_status().text
        return json.loads(re.search(r'<script id="boot"[^>]*>(.*?)</script>', page, re.DOTALL)[1])

    def everything(self):
        """What a merge or an import carries over."""
        file = export(self).json()
        logs = {run["run"]: [command[0] for command in run["commands"]] for run in file["runs"]}
        record = self.boot("/play/classic/")["session"]["record"]
        return {"logs": logs, **record, **{key: file["together"][key] for key in ("name", "days")}}

    def sit(self, path):
        """Opens the run on a game page, as a browser would, and returns a bot at that deal's start."""
        session = self.boot(path)["session"]
        named = session.keys() & {"edition", "revision", "mode", "seed", "match"}
        self.open(session["run"], **{key: session[key] for key in named})
        return Bot(session["edition"], session["seed"], session["mode"], session["live"].get("hands", 0))

    def finish_daily(self):
        bot = self.sit(DAILY)
        self.play(bot.careless())
        return bot

    def board(self, day=""):
        page = self.http.get(BOARD, params={"day": day}).raise_for_status().text
        return ranking(page.partition('data-part="entries"')[2])

    def share(self, kind, **fields):
        """The path of a new "watch" or "challenge" link to the open run."""
        page = self.post(f"/runs/{self.run}/share/", action=f"make {kind}", **fields).raise_for_status().text
        return re.search(rf"/{kind}/[\w-]{{22}}/", page)[0]

    def revoke(self, kind):
        self.post(f"/runs/{self.run}/share/", action=f"revoke {kind}").raise_for_status()

    def open_lobby(self, *others):
        race = self.post("/races/", edition="classic").headers["location"]
        for other in others:
            assert other.post(race, action="join").status_code == 302
        return race

    def poll(self, path):
        return self.http.get(f"/feed{path}").raise_for_status().json()

    def follow(self, path, **options):
        return Feed(self.open_socket(f"/ws/feed{path}", **options))


def start_race(server, host, *others):
    """Returns the path of a race whose countdown has just ended."""
    race = host.open_lobby(*others)
    assert host.post(race, action="start").status_code == 302
    server.skip(seconds=5)
    return race

"""Small things that several of the server tests need."""

import functools
import json
import re
import uuid

from game.live.cache import session_key
from game.rules.run import UNDO_WINDOW
from tests.support.bot import Bot

OFF_THE_BOARD = (0, 50, 50)
LONG_SEED = 30

_TABLES = ("player", "device", "run", "command", "checkpoint", "record", "ending")
_SUMS = {"run": ("seq", "ms", "touched", "score"), "record": ("best", "finished")}


def new_id():
    return str(uuid.uuid4())


def opening(run=None, **fields):
    return {"type": "open", "run": run or new_id(), "edition": "classic", "seed": 7, **fields}


def heartbeat(client, **fields):
    return client.send({"type": "heartbeat", "run": client.run, **fields})


def verdicts(replies):
    """Each reply's refusal code, or else its type."""
    return [reply.get("code", reply["type"]) for reply in replies]


def page_session(client, path="/"):
    """The session in a page's first response, less its age."""
    page = client.http.get(path).raise_for_status().text
    session = json.loads(re.search(r'<script id="boot"[^>]*>(.*?)</script>', page, re.DOTALL)[1])["session"]
    session.pop("age", None)
    return session


def redis_key(session):
    return session_key(session["player"], session["run"])


def row_id(server, run):
    ((found,),) = server.sql("SELECT id FROM game_run WHERE uuid=%s", [run])
    return found


def fingerprint(server):
    """Changes whenever play stores anything."""
    counts = [f"(SELECT count(*) FROM game_{table})" for table in _TABLES]
    sums = [f"(SELECT sum({name}) FROM game_{table})" for table, names in _SUMS.items() for name in names]
    return server.sql(f"SELECT {','.join(counts + sums)}")


@functools.cache
def long_game():
    """Commands for LONG_SEED that overflow the undo window and end with something to redo."""
    bot = Bot(seed=LONG_SEED)
    bot.careful(240)
    assert bot.state["placements"] > UNDO_WINDOW, "choose a seed on which the bot lasts longer"
    while bot.state["undoable"] + bot.state["redoable"] < UNDO_WINDOW:
        bot.careful(1)
    bot.play("undo", "undo", "hint")
    return bot.commands


def state_after(commands, seed=7):
    bot = Bot(seed=seed)
    bot.play(*commands)
    return bot.state


def differences(server, session):
    """What `blockfit verify` says about this session's player. Other tests tamper with their own."""
    ((player_id,),) = server.sql("SELECT id FROM game_player WHERE key=%s", [session["player"]])
    result = server.manage("verify", check=False)
    assert "Traceback" not in result.stderr
    return [line for line in result.stdout.splitlines() if line.startswith(f"player {player_id},")]


def good_game(seed):
    """An unassisted game that ends above 100 points."""
    bot = Bot(seed=seed)
    bot.careful(24)
    bot.careless()
    assert bot.state["score"] >= 100 and not bot.run.assisted
    return bot.commands

"""What the server sends."""

from typing import Any

import msgspec

from game.play.messages import Command, Message
from game.rules.record import CLEAN_RUNS_FOR_STAR
from game.rules.run import Refused, Run, public_state
from game.store.head import Head
from game.store.log import Entry
from game.store.records import Standing

Reply = dict[str, Any]
Tip = tuple[int, str]
"""A log's `seq` and `last`."""

_encoder = msgspec.json.Encoder()


def encode(reply: Reply) -> str:
    return _encoder.encode(reply).decode()


def farewell(code: str, message: str) -> str:
    """A refusal of the socket itself. It answers no message, so it is a push."""
    return encode({"type": "refused", "push": True, "code": code, "message": message})


REVOKED = "This device was unlinked, or its player's data was deleted."
REVOKED_PUSH = farewell("revoked", REVOKED)


def device_topic(token_hash: str) -> str:
    return f"device:{token_hash}"


def session(head: Head, run: Run, standing: Standing, *, player_key: str, seed_finished: bool) -> Reply:
    edition = head.edition
    return {
        "type": "session",
        "run": head.uuid,
        "edition": edition.id,
        "revision": edition.revision,
        "mode": head.mode,
        "seed": head.seed,
        "seq": head.seq,
        "last": head.last,
        "ms": head.ms,
        "state": public_state(edition, run),
        "record": record(standing),
        "rules": edition.spec,
        "live": run,
        "kind": head.kind,
        "born_practice": bool(head.born_practice),
        "seed_finished": seed_finished,
        "player": player_key,
    }


def record(standing: Standing) -> Reply:
    held = standing.record
    return {
        "best": held.best,
        "finished": standing.finished,
        "stars": sorted(held.stars),
        "best_fresh": held.best_fresh,
        "mode_bests": held.mode_bests,
        "clean": sorted(held.clean)[:CLEAN_RUNS_FOR_STAR],
    }


def logged(entry: Entry) -> Reply:
    command = {"seq": entry.seq, "id": entry.command_id, "op": entry.op, "ms": entry.ms}
    return (
        command | {"slot": entry.slot, "row": entry.row, "col": entry.col} if entry.op == "place" else command
    )


def accepted_again(command: Command) -> Reply:
    return {"type": "accepted", "run": command.run, "seq": command.seq, "id": command.id}


def accepted(command: Command, head: Head, run: Run, standing: Standing) -> Reply:
    return accepted_again(command) | {"state": public_state(head.edition, run), "record": record(standing)}


def pushed(reply: Reply, command: Command, head: Head) -> Reply:
    push = reply | {"push": True, "prev": command.prev, "op": command.op, "ms": head.ms}
    return (
        push | {"slot": command.slot, "row": command.row, "col": command.col}
        if command.op == "place"
        else push
    )


def heartbeat(head: Head) -> Reply:
    return {"type": "heartbeat", "run": head.uuid, "seq": head.seq, "last": head.last, "ms": head.ms}


def refused(message: Message, refusal: Refused, tip: Tip | None) -> Reply:
    seq, last = tip or (0, "")
    return {
        "type": "refused",
        "run": message.run or None,
        "id": getattr(message, "id", None) or None,
        "seq": seq,
        "last": last,
        "code": refusal.code,
        "message": refusal.message,
    }

"""What the server sends."""

from typing import Any

import msgspec

from game.play.messages import Command, Message
from game.rules.record import CLEAN_RUNS_FOR_STAR
from game.rules.run import Refused, Run, public_state
from game.store.kinds import kind_named
from game.store.log import LoggedCommand
from game.store.matches import read_match
from game.store.records import BriefRecord
from game.store.summaries import Summary

Reply = dict[str, Any]
LogEnd = tuple[int, str]
"""A log's `seq` and `last`."""

_encoder = msgspec.json.Encoder()


def encode(reply: Reply) -> str:
    return _encoder.encode(reply).decode()


def farewell(code: str, message: str) -> str:
    """A refusal of the socket itself. It answers no message, so it is a push."""
    return encode({"type": "refused", "push": True, "code": code, "message": message})


REVOKED = "This device was unlinked, or its player's data was deleted."
REVOKED_PUSH = farewell("revoked", REVOKED)


def session(
    summary: Summary,
    run: Run,
    brief: BriefRecord,
    *,
    player_key: str,
    seed_finished: bool,
    furthest_elsewhere: int = 0,
) -> Reply:
    edition, kind = summary.edition, kind_named(summary.kind)
    return {
        "type": "session",
        "run": summary.uuid,
        "edition": edition.id,
        "revision": edition.revision,
        "mode": summary.mode,
        "seed": summary.seed,
        "setup": run.setup,
        "level": summary.level,
        "first_tries": summary.first_tries,
        **({"match": read_match(summary.match).as_sent} if summary.match else {}),
        "seq": summary.seq,
        "last": summary.last,
        "ms": summary.ms,
        "state": public_state(edition, run),
        "record": record(brief),
        "rules": edition.rules,
        "live": run,
        "kind": summary.kind,
        "allows": {
            "restart": kind.may_restart,
            "local_resume": kind.may_resume_locally,
            "free_help": kind.has_free_help,
        },
        "born_practice": bool(summary.born_practice),
        "seed_finished": seed_finished and run.counts_for_record,
        "rehearsed": not run.practice and furthest_elsewhere > summary.reach,
        "player": player_key,
    }


def record(brief: BriefRecord) -> Reply:
    held = brief.record
    return {
        "best": held.best,
        "finished": brief.finished,
        "stars": sorted(held.stars),
        "best_fresh": held.best_fresh,
        "mode_bests": held.mode_bests,
        "clean": sorted(held.clean)[:CLEAN_RUNS_FOR_STAR],
    }


def logged(command: LoggedCommand) -> Reply:
    fields = {"seq": command.seq, "id": command.command_id, "op": command.op, "ms": command.ms}
    if command.made_practice:
        fields["seen"] = True
    return (
        fields | {"slot": command.slot, "row": command.row, "col": command.col}
        if command.op == "place"
        else fields
    )


def accepted_again(command: Command) -> Reply:
    return {"type": "accepted", "run": command.run, "seq": command.seq, "id": command.id}


def accepted(command: Command, summary: Summary, run: Run, brief: BriefRecord) -> Reply:
    return accepted_again(command) | {"state": public_state(summary.edition, run), "record": record(brief)}


def pushed(reply: Reply, command: Command, summary: Summary) -> Reply:
    push = reply | {"push": True, "prev": command.prev, "op": command.op, "ms": summary.ms}
    return (
        push | {"slot": command.slot, "row": command.row, "col": command.col}
        if command.op == "place"
        else push
    )


def heartbeat(summary: Summary) -> Reply:
    return {
        "type": "heartbeat",
        "run": summary.uuid,
        "seq": summary.seq,
        "last": summary.last,
        "ms": summary.ms,
    }


def refused(message: Message, refusal: Refused, log_end: LogEnd | None) -> Reply:
    seq, last = log_end or (0, "")
    return {
        "type": "refused",
        "run": message.run or None,
        "id": getattr(message, "id", None) or None,
        "seq": seq,
        "last": last,
        "code": refusal.code,
        "message": refusal.message,
    }

"""Judges messages. It knows nothing of sockets, and believes nothing that it has not worked out itself."""

import secrets
from typing import NamedTuple

from game import limits
from game.play import replies
from game.play.messages import Command, Fork, Heartbeat, Malformed, Message, Open
from game.play.replies import Reply, Tip
from game.rules.edition import Edition
from game.rules.run import Refused
from game.store.batch import Batch, committing
from game.store.editions import find_edition
from game.store.head import Head
from game.store.records import has_finished
from game.store.seats import Seat, create_seat, is_revoked

COMMANDS_PER_PAGE = 1_000


class Caller(NamedTuple):
    token_hash: str
    """Empty if the request had no cookie."""
    device_label: str
    address: str


class Answer(NamedTuple):
    reply: str
    topic: str = ""
    """Set if the caller has shown interest in this run, so should get its pushes."""
    push: str = ""
    tip: Tip | None = None
    """Where the log stood after this message."""
    refused_as: str = ""


Job = tuple[Caller, list[Message]]


def run_topic(player_key: str, uuid: str) -> str:
    return f"run:{player_key}:{uuid}"


def commit_jobs(jobs: list[Job]) -> list[list[Answer]]:
    """Answers every message in one transaction, and returns once it is committed."""
    wanted = {
        (caller.token_hash, uuid)
        for caller, messages in jobs
        for message in messages
        for uuid in _runs_in(message)
    }
    with committing(wanted) as batch:
        return [[_answer(batch, caller, message) for message in messages] for caller, messages in jobs]


def _runs_in(message: Message) -> tuple[str, ...]:
    if isinstance(message, Open) and message.fork:
        return (message.run, message.fork.run.lower())
    return (message.run,)


def _answer(batch: Batch, caller: Caller, message: Message) -> Answer:
    seat = batch.seats.get(caller.token_hash)
    head = batch.head(seat, message.run) if seat else None
    try:
        if isinstance(message, Malformed):
            raise Refused(message.code, message.problem)
        if isinstance(message, Open):
            return _open(batch, caller, message, seat, head)
        if seat is None:
            _check_newcomer(caller)
        if seat is None or head is None:
            raise _unknown_run()
        if isinstance(message, Heartbeat):
            batch.touch(head, ms=message.ms)
            return _about(seat, head, replies.heartbeat(head))
        return _command(batch, message, seat, head)
    except Refused as refusal:
        return Answer(
            replies.encode(replies.refused(message, refusal, _tip(head) if head else None)),
            refused_as=refusal.code,
        )


def answer_uncommitted(caller: Caller, message: Message, tip: Tip | None) -> Answer:
    """For a message whose transaction failed. The checks that need no database still come first."""
    if isinstance(message, Malformed):
        refusal = Refused(message.code, message.problem)
    elif not caller.token_hash:
        refusal = _no_player()
    else:
        refusal = Refused("unavailable", "The database could not save that just now. Send it again later.")
    return Answer(replies.encode(replies.refused(message, refusal, tip)), refused_as=refusal.code)


def _about(seat: Seat, head: Head, reply: Reply, push: Reply | None = None) -> Answer:
    topic = run_topic(seat.player_key, head.uuid)
    return Answer(replies.encode(reply), topic, replies.encode(push) if push else "", _tip(head))


def _tip(head: Head) -> Tip:
    return (head.seq, head.last)


def _no_player() -> Refused:
    return Refused("no_player", "This request has no player cookie. Load any page of the game to get one.")


def _check_newcomer(caller: Caller) -> None:
    if not caller.token_hash:
        raise _no_player()
    if is_revoked(caller.token_hash):
        raise Refused("revoked", replies.REVOKED)


def _unknown_run() -> Refused:
    return Refused("unknown_run", "You have no run with that id.")


def _command(batch: Batch, command: Command, seat: Seat, head: Head) -> Answer:
    if _is_logged(batch, head, command):
        return _about(seat, head, replies.accepted_again(command))
    if command.seq != head.seq + 1 or command.prev != head.last:
        raise Refused("out_of_sync", "That command does not continue the log. Open the run again.")
    if head.seq >= limits.COMMANDS_PER_RUN:
        raise Refused(
            "limit", f"The limit is {limits.COMMANDS_PER_RUN:,} commands in a run. Start a new game."
        )
    run = batch.apply(seat, head, command.id, command.op, command.placement, command.ms or 0)
    batch.touch(head, age=command.age)
    reply = replies.accepted(command, head, run, batch.standing(head))
    return _about(seat, head, reply, replies.pushed(reply, command, head))


def _is_logged(batch: Batch, head: Head, command: Command) -> bool:
    if not 1 <= command.seq <= head.seq:
        return False
    return batch.entries(head, command.seq - 1, command.seq)[0].command_id == command.id


def _open(batch: Batch, caller: Caller, message: Open, seat: Seat | None, head: Head | None) -> Answer:
    edition = _named_edition(message, head)
    if seat is None:
        _check_newcomer(caller)
    if seat is None or head is None:
        seat, head = _create(batch, caller, message, seat, edition)
        batch.touch(head, age=message.age or 0)
    else:
        batch.touch(head, age=message.age)
    reply = replies.session(
        head,
        batch.run(seat, head),
        batch.standing(head),
        player_key=seat.player_key,
        seed_finished=has_finished((seat.player_id, head.edition.id), head.seed),
    )
    if message.since is not None:
        reply |= _page(batch, head, message.since)
    return _about(seat, head, reply)


def _named_edition(message: Open, head: Head | None) -> Edition | None:
    if message.edition is None and message.revision is None:
        return None
    if head and message.edition == head.edition.id and message.revision in (None, head.edition_id):
        return head.edition  # Its file may have been removed since.
    edition = find_edition(message.edition, message.revision)
    if edition is None:
        name = " at revision ".join(filter(None, (message.edition, message.revision)))
        raise Refused("bad_message", f"This server has no edition {name}.")
    return edition


def _create(
    batch: Batch, caller: Caller, message: Open, seat: Seat | None, edition: Edition | None
) -> tuple[Seat, Head]:
    if seat and message.fork:
        return seat, _fork(batch, seat, message.run, message.fork)
    if edition is None or message.fork:
        raise _unknown_run()
    if seat is None:
        _spend(limits.new_players, caller.address)
        seat = batch.seats[caller.token_hash] = create_seat(caller.token_hash, caller.device_label)
    _spend(limits.new_runs, seat.player_key)
    seed = secrets.randbits(32) if message.seed is None else message.seed
    practice = message.practice
    return seat, batch.create(
        seat, message.run, edition, message.mode, seed, born_practice=practice, practice=practice
    )


def _fork(batch: Batch, seat: Seat, uuid: str, fork: Fork) -> Head:
    source = batch.head(seat, fork.run.lower())
    if source is None:
        raise _unknown_run()
    if fork.seq > source.seq:
        raise Refused("out_of_sync", f"The run to fork has only {source.seq} commands.")
    _spend(limits.new_runs, seat.player_key)
    _spend(limits.forked_commands, seat.player_key, fork.seq)
    return batch.fork(seat, uuid, source, fork.seq)


def _spend(allowance: limits.Allowance, key: str, cost: int = 1) -> None:
    if not allowance.take(key, cost):
        raise Refused("limit", allowance.message)


def _page(batch: Batch, head: Head, since: int) -> Reply:
    until = min(head.seq, since + COMMANDS_PER_PAGE)
    entries = batch.entries(head, since, until) if since < until else []
    return {"commands": [replies.logged(entry) for entry in entries], "more": until < head.seq}

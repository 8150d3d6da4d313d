"""Judges messages. It knows nothing of sockets, and believes nothing that it has not worked out itself."""

import time
from typing import NamedTuple

from game.caller import Caller
from game.errors import OverLimit
from game.formats import counted, plural_lazy
from game.limits import sizes
from game.live.topics import run_topic
from game.play import replies
from game.play.batch import Batch, committing
from game.play.forks import LongFork
from game.play.messages import Command, Heartbeat, Malformed, Message, Open
from game.play.new_runs import NeedsLongFork, create_run, named_edition, named_setup, unknown_run
from game.play.replies import LogEnd, Reply
from game.rules.run import Refused
from game.store import device_marks, storage
from game.store.database import disk
from game.store.players import PlayerBusy, PlayerRef, is_revoked
from game.store.records import has_finished
from game.store.summaries import Summary

COMMANDS_PER_PAGE = 1_000
_JOB_SECONDS = 0.02


class Answer(NamedTuple):
    reply: str
    topic: str = ""
    """Set if the caller has shown interest in this run, so should get its pushes."""
    push: str = ""
    log_end: LogEnd | None = None
    """Where the log stood after this message."""
    refused_as: str = ""


Job = tuple[Caller, list[Message]]


class Answered(NamedTuple):
    answers: list[Answer]
    """For the job's first messages. The rest are to be sent again; with none, after a wait."""
    long_fork: LongFork | None = None
    """What the next message is waiting for."""


def commit_jobs(jobs: list[Job]) -> list[Answered]:
    """Answers messages in one transaction, and returns once it is committed."""
    wanted = {
        (caller.token_hash, uuid)
        for caller, messages in jobs
        for message in messages
        for uuid in _runs_in(message)
    }
    with committing(wanted) as batch:
        return [_answer_job(batch, caller, messages) for caller, messages in jobs]


def _answer_job(batch: Batch, caller: Caller, messages: list[Message]) -> Answered:
    """Stops when its time is up, so that no mix of costly messages can hold the writer."""
    answers: list[Answer] = []
    if caller.token_hash in batch.busy:
        return Answered(answers)
    deadline = time.monotonic() + _JOB_SECONDS
    try:
        for message in messages:
            answers.append(_answer(batch, caller, message))
            if time.monotonic() > deadline:
                break
    except NeedsLongFork as needed:
        return Answered(answers, needed.fork)
    except PlayerBusy:
        pass
    return Answered(answers)


def _runs_in(message: Message) -> tuple[str, ...]:
    if isinstance(message, Open) and message.fork:
        return (message.run, message.fork.run.lower())
    return (message.run,)


def _answer(batch: Batch, caller: Caller, message: Message) -> Answer:
    player = batch.players.get(caller.token_hash)
    summary = batch.summary(player, message.run) if player else None
    try:
        if isinstance(message, Malformed):
            raise Refused(message.code, message.problem)
        if isinstance(message, Open):
            return _open(batch, caller, message, player, summary)
        if player is None:
            _check_newcomer(caller)
        if player is None or summary is None:
            raise unknown_run()
        if isinstance(message, Heartbeat):
            batch.touch(summary, ms=message.ms)
            asked_for = {"record": replies.record(batch.brief(summary))} if message.record else {}
            return _about(player, summary, replies.heartbeat(summary) | asked_for)
        return _command(batch, message, player, summary)
    except (OverLimit, storage.StorageFull) as declined:
        return _refusal(
            message, Refused("limit", caller.reads(declined)), _log_end(summary) if summary else None
        )
    except Refused as refusal:
        return _refusal(message, refusal, _log_end(summary) if summary else None)


def answer_uncommitted(caller: Caller, message: Message, log_end: LogEnd | None) -> Answer:
    """For a message whose transaction failed. The checks that need no database still come first."""
    if isinstance(message, Malformed):
        refusal = Refused(message.code, message.problem)
    elif not caller.token_hash:
        refusal = _no_player()
    elif disk.was_just_full():
        refusal = Refused("unavailable", f"{disk.NO_ROOM} of the server. Send it again later.")
    else:
        refusal = Refused("unavailable", "The database could not save that just now. Send it again later.")
    return _refusal(message, refusal, log_end)


def _refusal(message: Message, refusal: Refused, log_end: LogEnd | None) -> Answer:
    return Answer(replies.encode(replies.refused(message, refusal, log_end)), refused_as=refusal.code)


def _about(player: PlayerRef, summary: Summary, reply: Reply, push: Reply | None = None) -> Answer:
    topic = run_topic(player.key, summary.uuid)
    return Answer(replies.encode(reply), topic, replies.encode(push) if push else "", _log_end(summary))


def _log_end(summary: Summary) -> LogEnd:
    return (summary.seq, summary.last)


def _no_player() -> Refused:
    return Refused("no_player", "This request has no player cookie. Load any page of the game to get one.")


def _check_newcomer(caller: Caller) -> None:
    if not caller.token_hash:
        raise _no_player()
    if is_revoked(caller.token_hash):
        raise Refused("revoked", replies.REVOKED)


def _command(batch: Batch, command: Command, player: PlayerRef, summary: Summary) -> Answer:
    if _is_logged(batch, summary, command):
        return _about(player, summary, replies.accepted_again(command))
    if command.seq != summary.seq + 1 or command.prev != summary.last:
        raise Refused("out_of_sync", "That command does not continue the log. Open the run again.")
    if summary.seq >= sizes.COMMANDS_PER_RUN:
        problem = plural_lazy(
            "The limit is %(count)s move in one game. Start a new game.",
            "The limit is %(count)s moves in one game. Start a new game.",
        )
        raise storage.StorageFull(counted(problem, sizes.COMMANDS_PER_RUN))
    run = batch.apply(player, summary, command)
    batch.touch(summary, age=command.age)
    reply = replies.accepted(command, summary, run, batch.brief(summary))
    return _about(player, summary, reply, replies.pushed(reply, command, summary))


def _is_logged(batch: Batch, summary: Summary, command: Command) -> bool:
    if not 1 <= command.seq <= summary.seq:
        return False
    return batch.commands(summary, command.seq - 1, command.seq)[0].command_id == command.id


def _open(
    batch: Batch, caller: Caller, message: Open, player: PlayerRef | None, summary: Summary | None
) -> Answer:
    edition = named_edition(message, summary)
    setup = named_setup(message, edition or (summary.edition if summary else None))
    if player is None:
        _check_newcomer(caller)
    device = device_marks.mark_of(caller.token_hash)
    if message.device and message.device != device and device_marks.is_revoked_mark(message.device):
        raise Refused("revoked", replies.REVOKED)
    if player is None or summary is None:
        player, summary = create_run(batch, caller, message, player, edition, setup)
        batch.touch(summary, age=message.age or 0)
    else:
        is_new_fork = message.fork and not summary.touched  # A long one, copied a moment ago.
        batch.touch(summary, age=(message.age or 0) if is_new_fork else message.age)
    reply = replies.session(
        summary,
        batch.run(player, summary),
        batch.brief(summary),
        player_key=player.key,
        seed_finished=has_finished((player.id, summary.slug), summary.seed),
        furthest_elsewhere=batch.furthest_elsewhere(summary),
    )
    if message.device is not None:
        reply["device"] = device
    if message.since is not None:
        reply |= _page(batch, summary, message.since)
    return _about(player, summary, reply)


def _page(batch: Batch, summary: Summary, since: int) -> Reply:
    until = min(summary.seq, since + COMMANDS_PER_PAGE)
    commands = batch.commands(summary, since, until) if since < until else []
    return {"commands": [replies.logged(command) for command in commands], "more": until < summary.seq}

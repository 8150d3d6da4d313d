"""Judges messages. It knows nothing of sockets, and believes nothing that it has not worked out itself."""

import secrets
import time
from typing import NamedTuple

from django.utils.translation import ngettext_lazy

from game.caller import Caller
from game.errors import OverLimit
from game.formats import counted
from game.limits import allowances, sizes
from game.live.topics import run_topic
from game.play import replies
from game.play.batch import Batch, committing
from game.play.forks import LongFork
from game.play.messages import Command, Fork, Heartbeat, Malformed, Message, Open
from game.play.replies import LogEnd, Reply
from game.rules.edition import Edition
from game.rules.run import Refused
from game.rules.setup import FaultySetup, Setup, setup_from
from game.store import device_marks, disk, storage
from game.store.editions import edition_at, find_edition, slug_at
from game.store.endless_start import endless_start
from game.store.kinds import Claim, claim_for
from game.store.players import PlayerBusy, PlayerRef, create_player, is_revoked
from game.store.records import has_finished
from game.store.setups import stored_setup
from game.store.steps import COMMANDS_PER_STEP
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


class _NeedsLongFork(Exception):
    def __init__(self, fork: LongFork) -> None:
        self.fork = fork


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
    except _NeedsLongFork as needed:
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
            raise _unknown_run()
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


def _unknown_run() -> Refused:
    return Refused("unknown_run", "You have no run with that id.")


def _command(batch: Batch, command: Command, player: PlayerRef, summary: Summary) -> Answer:
    if _is_logged(batch, summary, command):
        return _about(player, summary, replies.accepted_again(command))
    if command.seq != summary.seq + 1 or command.prev != summary.last:
        raise Refused("out_of_sync", "That command does not continue the log. Open the run again.")
    if summary.seq >= sizes.COMMANDS_PER_RUN:
        problem = ngettext_lazy(
            "The limit is %(count)s move in one game. Start a new game.",
            "The limit is %(count)s moves in one game. Start a new game.",
            "count",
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
    edition = _named_edition(message, summary)
    setup = _named_setup(message, edition or (summary.edition if summary else None))
    if player is None:
        _check_newcomer(caller)
    device = device_marks.mark_of(caller.token_hash)
    if message.device and message.device != device and device_marks.is_revoked_mark(message.device):
        raise Refused("revoked", replies.REVOKED)
    if player is None or summary is None:
        player, summary = _create(batch, caller, message, player, edition, setup)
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


def _named_edition(message: Open, summary: Summary | None) -> Edition | None:
    if message.edition is None and message.revision is None:
        return None
    if summary and message.edition == summary.slug and message.revision in (None, summary.revision):
        return summary.edition  # Its file may have been removed since.
    edition = find_edition(message.edition, message.revision)
    if edition is None:
        name = " at revision ".join(filter(None, (message.edition, message.revision)))
        raise Refused("bad_message", f"This server has no edition {name}.")
    return edition


def _named_setup(message: Open, edition: Edition | None) -> Setup | None:
    if message.setup is None:
        if message.level:
            raise Refused("bad_message", "A `level` needs a `setup` beside it.")
        return None
    if edition is None:
        raise Refused("bad_message", "A setup needs an `edition` beside it.")
    try:
        return setup_from(edition, message.setup)
    except FaultySetup as fault:
        raise Refused("bad_message", str(fault)) from None


def _create(
    batch: Batch,
    caller: Caller,
    message: Open,
    player: PlayerRef | None,
    edition: Edition | None,
    setup: Setup | None,
) -> tuple[PlayerRef, Summary]:
    if player and message.fork:
        return player, _fork(batch, caller, player, message, message.fork)
    claim = claim_for(message.run)
    if claim and _agrees(message, claim):
        edition = edition_at(claim.revision)
    else:
        claim = None
    if edition is None or message.fork:
        raise _unknown_run()
    if player is None:
        allowances.new_players.spend(caller.address)
        player = batch.players[caller.token_hash] = create_player(caller.token_hash, caller.device_label)
    storage.check_new_run(player.id, edition.revision)
    allowances.new_runs.spend(player.key)
    more: dict[str, object] = {"created": batch.time_of(message.age) or batch.now}
    if claim:
        summary = batch.create(player, message.run, edition, "standard", claim.seed, kind=claim.kind, **more)
        claim.on_created(caller, player.id, summary.id)
        return player, summary
    # Beside a setup, a seed deals nothing. It is only kept.
    seed = secrets.randbits(32) if message.seed is None and not setup else message.seed or 0
    more |= {"born_practice": message.practice, "practice": message.practice}
    more["rewound"] = message.mode == "pure" and bool(message.rewound)
    more["setup"], more["setup_id"] = stored_setup(edition.id, setup)
    more |= endless_start(message.level, message.first_tries, seed, has_setup=bool(setup))._asdict()
    return player, batch.create(player, message.run, edition, message.mode, seed, **more)


def _agrees(message: Open, claim: Claim) -> bool:
    """Moves that were made on any other deal would not replay on the claimed one."""
    is_plain = message.mode == "standard" and message.setup is None and not message.practice
    is_same_game = message.edition in (None, slug_at(claim.revision))
    return (
        is_plain
        and is_same_game
        and message.seed in (None, claim.seed)
        and message.revision in (None, claim.revision)
    )


def _fork(batch: Batch, caller: Caller, player: PlayerRef, message: Open, fork: Fork) -> Summary:
    source = batch.summary(player, fork.run.lower())
    if source is None:
        raise _unknown_run()
    if fork.seq > source.seq:
        raise Refused("out_of_sync", f"The run to fork has only {source.seq} commands.")
    storage.check_new_run(player.id, source.revision)
    storage.check_commands(batch.totals(player.id).commands + fork.seq)
    allowances.new_runs.spend(player.key)
    allowances.forked_commands.spend(player.key, fork.seq)
    allowances.forked_from_address.spend(caller.address, fork.seq)
    # A browser says that it took nothing back when it only rescues moves that lost a conflict.
    takes_back = source.mode == "pure" and fork.seq > 0 and message.rewound is not False
    rewound = bool(source.rewound) or takes_back
    if fork.seq > COMMANDS_PER_STEP:
        raise _NeedsLongFork(LongFork(caller.token_hash, message.run, source, fork.seq, rewound))
    return batch.fork(player, message.run, source, fork.seq, rewound=rewound)


def _page(batch: Batch, summary: Summary, since: int) -> Reply:
    until = min(summary.seq, since + COMMANDS_PER_PAGE)
    commands = batch.commands(summary, since, until) if since < until else []
    return {"commands": [replies.logged(command) for command in commands], "more": until < summary.seq}
